"""Intents, Python calls, computers, guests, the editor, lessons, a full disk and restarts.

They come in any order.
"""

import base64
import json
import random
import tempfile
from functools import partial
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from isolate_widget import Game, IsolateWidget, Lesson, Position, Step, goals
from isolate_widget.base import scheduler
from isolate_widget.engine.jit.builds import backend_for
from isolate_widget.game.game import snapshot_of
from isolate_widget.session import coach, computers
from isolate_widget.session.modes import review
from isolate_widget.session.protocol import View
from isolate_widget.session.saving import recent, retries
from isolate_widget.widget import throttle
from tests.browserless import (
    SETUP,
    Clock,
    Disk,
    FakeKernel,
    Visitor,
    first_move,
    message,
    message_on,
    view,
)
from tests.examples import GUEST_INTENTS, ONE_FROM_A_WIN, TWO_AT_ONCE
from tests.session.test_guests import GUESTS_EXTRAS
from tests.session.test_intents import FIELDS

CELLS = st.sampled_from(["a3", "a4", "c3", "e1", "f6"])
LABELS = st.sampled_from(["person", "beginner", "mine"])
EDITS = st.sampled_from([{}, {"text": str(ONE_FROM_A_WIN)}, {"text": "?"}, {"turn": 2}])
VALUES = {
    "on": st.booleans(),
    "number": st.integers(0, 3),
    "seat": st.integers(1, 3),
    "player": LABELS,
    "cell": CELLS,
    "fields": EDITS,
    "players": st.lists(LABELS, min_size=3, max_size=3),
    "placed": st.booleans(),
    "lan": st.just(False),
    "named": st.sampled_from(["", "north"]),
    "before": st.just(""),
}
FILES = (b"R@c3 (Y@c3) B@d3", b'[Event "1"] R@c3 [Event "2"] Y@c3', b"?")
WRITING = {"move", "place", "draw", "resign", "promote", "delete", "comment", "point", "glyph"}
WRITING |= {"accept", "keep", "keep_review"}
STEPS = [
    Step("", ONE_FROM_A_WIN, goals.win(), id="win"),
    Step("", TWO_AT_ONCE, goals.cells("a3"), id="ask"),
    Step("", TWO_AT_ONCE, goals.finish(), id="game", opponent="beginner"),
]


SEED = random.Random.seed


def seed_always(rng, seed=None):
    """So that the computers' moves and the layouts repeat, as Hypothesis needs."""
    SEED(rng, 0 if seed is None else seed)


def one_of(options):
    """It draws alike however many there are, since a search that is timed may change that."""
    return st.integers(0, 59).map(lambda index: options[index % len(options)])


def last_move(position):
    return position.legal_moves()[-1]


def notes_by_line(game):
    """Every node of the game as its events from the start, with its comment."""
    found, waiting = {}, [((), snapshot_of(game).tree.at_start().cursor)]
    while waiting:
        line, node = waiting.pop()
        found[line] = node.annotation.comment
        waiting += [((*line, child.history.event), child) for child in node.children]
    return found


class Notebook(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.clock, self.kernel = Clock(), FakeKernel(self.patch)
        self.disk = Disk(self.patch)
        self.patch.setenv("ISOLATE_RECENT_GAMES", f"{self.folder.name}/recent")
        self.patch.setattr(scheduler, "shared", lambda: self.clock)
        self.patch.setattr(throttle, "shared", throttle.Throttle())
        self.patch.setattr(coach, "_SECONDS", (0.001, 0.001))
        self.patch.setattr(review, "NODES_PER_MOVE", 1000)
        self.patch.setattr(random.Random, "seed", seed_always)
        self.kernel.restart()
        backend_for((6, 6))
        self.played = {}
        """For each game that a person has played in this kernel, what it must still hold."""
        self.earlier = []
        """The same for earlier kernels."""
        self.painted = {}
        """For each game that waits behind an editor, the position that a person painted there."""
        self.comments, self.visitors = 0, []
        self.boards, self.screens, self.announced, self.stale = [], {}, {}, []

    def teardown(self):
        self.disk.is_full = False
        self.kernel.restart()
        self.patch.undo()
        self.folder.cleanup()

    def add(self, board):
        """Keep what a browser would have been sent, and what an observer would have been told."""
        self.screens[board], self.announced[board] = view(board), board.position
        board.comm.kernel = True
        board.send_state = lambda _=None: self.screens.update({board: view(board)})
        board.observe(lambda change: self.announced.update({board: change.new}), "position")
        board._session.inviter = lambda seat, lan: {}  # No server is wanted here.
        self.screens[board] = view(board)
        self.boards.append(board)

    def run_cell(self):
        saved = {"autosave": Path(self.folder.name, "game.isolate")} if self.autosaves else {}
        options = {"bots": {"mine": last_move}, "computer": self.computer, **saved}
        self.main = self.kernel.run(lambda: IsolateWidget(self.start, **options))
        self.add(self.main)

    @initialize(
        start=st.sampled_from([None, TWO_AT_ONCE, ONE_FROM_A_WIN]),
        computer=st.sampled_from([None, {2: first_move}, {2: "beginner"}]),
        autosaves=st.booleans(),
    )
    def open_notebook(self, start, computer, autosaves):
        self.start, self.computer, self.autosaves = start, computer, autosaves
        self.run_cell()

    def fields_for(self, kind, board, data, now):
        participants = now.get("participants", {})
        if kind in ("accept", "decline") and participants.get("request"):
            return {"number": participants["request"]["number"]}
        if kind == "takeback" and participants.get("lastOwnMove"):
            return {"number": participants["lastOwnMove"]}
        if kind == "comment":
            self.comments += 1
            return {"game": now["game"], "node": now["node"], "text": f"Note {self.comments}"}
        if kind == "tab":  # The other tabs are sessions of their own: see test_tabs.py.
            return {"tab": board._tabs._home}
        if kind == "glyph":
            return {"game": now["game"], "node": now["node"], "text": "!?"}
        if kind == "visit" and now["history"]["moves"]:
            return {"number": data.draw(one_of(now["history"]["moves"]))[0]}
        texts = {
            "move": list(map(str, board.position.legal_moves()[:3])),
            "keep": list(map(str, board.position.legal_moves()[:3])),
            "resume": [entry.name for entry in recent.shared.newest()] if kind == "resume" else [],
            "forget": [entry.name for entry in recent.shared.newest()] if kind == "forget" else [],
            "download": ["isolate", "html"],
            "load": [base64.b64encode(text).decode() for text in FILES],
            "open": [step.id for step in STEPS],
        }
        values = VALUES | {
            "text": one_of(texts[kind]) if texts.get(kind) else CELLS,
            "to": (st.sampled_from("RB") if kind == "paint" else CELLS) | st.just(""),
        }
        return {f: data.draw(values[f]) if f in values else SETUP[f] for f in FIELDS[kind]}

    def deliver(self, board, content, guest=None):
        self.follow_games_taken_up_again()
        game, kind = board.game, content["intent"]["type"]
        before = notes_by_line(game)
        turn, kept, content = (
            board.position.turn,
            snapshot_of(game),
            json.loads(json.dumps(content)),
        )
        seated = {v.guest.seat for v in self.guests_of(board)} - kept.computers.keys()
        if kind == "forget" and hasattr(board._session.mode, "on_forget"):
            self.release(content["intent"]["text"])
        saver, position = board._session.mode.saver, board.position
        behind = saver.game if view(board)["mode"] == "edit" else None
        tries = self.tries(board)
        request = view(board).get("participants", {}).get("request")
        agrees_to_delete = kind == "accept" and request and "to delete" in request["words"]
        if guest:
            assert board._session.handle(content, guest) is None
        else:
            board._handle_custom_msg(content, [])
        if kind == "move" and snapshot_of(game).node.history.number > kept.history.number:
            is_played = view(board)["mode"] == "play"
            assert not is_played or (guest.seat == turn if guest else turn not in seated)
        notice, after = view(board)["notice"], notes_by_line(game)
        assert not notice or notice["kind"] != "error", notice["traceback"]
        assert self.tries(board) <= tries + 1
        if behind and view(board)["mode"] == "edit" and saver.game is behind:
            if board.position != position:
                self.painted[behind] = board.position
        elif kind in ("cancel", "finish", "finish_to_analyse"):
            self.painted.pop(behind, None)
        if kind != "delete" and not agrees_to_delete:
            assert before.keys() <= after.keys()
        if kind != "comment":
            assert all(after.get(line, text) == text for line, text in before.items())
        if before != after and not snapshot_of(game).is_blank and isinstance(board, IsolateWidget):
            assert kind in WRITING
            self.played[game] = None

    def follow_games_taken_up_again(self):
        """Follow a game of an earlier kernel as the object that a board now has."""
        for entry in list(recent.shared._by_game.values()):
            whole = entry.game.start, notes_by_line(entry.game)
            if entry.whose == "person" and entry.game not in self.played and whole in self.earlier:
                self.earlier.remove(whole)
                self.played[entry.game] = None

    def tries(self, board):
        return sum(r.tries for r in board.progress.values()) if isinstance(board, Lesson) else 0

    def release(self, key):
        """Stop expecting a game that a person is about to delete."""
        for entry in recent.shared.newest():
            if entry.name.endswith(key[-20:]):
                self.played.pop(entry.game, None)
                self.painted.pop(entry.game, None)
                if (whole := (entry.game.start, notes_by_line(entry.game))) in self.earlier:
                    self.earlier.remove(whole)

    def send(self, data, kinds):
        board = data.draw(st.sampled_from(self.boards[::-1]))
        kind = data.draw(st.sampled_from(kinds(board)))
        content = message(board, kind, **self.fields_for(kind, board, data, view(board)))
        self.deliver(board, content)
        self.stale.append((board, content))

    @rule(data=st.data())
    def any_intent(self, data):
        self.send(data, lambda _: sorted(FIELDS))

    @rule(data=st.data(), times=st.integers(1, 4))
    def intents_that_the_mode_owns(self, data, times):
        for _ in range(times):
            self.send(data, lambda b: [k for k in FIELDS if hasattr(b._session.mode, f"on_{k}")])

    @rule(data=st.data(), times=st.integers(1, 4))
    def play(self, data, times):
        for _ in range(times):
            self.send(data, lambda _: ["move", "move", "comment", "undo"])

    @rule(data=st.data(), ending=st.sampled_from(["paint", "finish", "cancel"]))
    def edit(self, data, ending):
        for kind in ("edit", "paint", "carry", "fields", ending):
            fields = self.fields_for(kind, self.main, data, view(self.main))
            self.deliver(self.main, message(self.main, kind, **fields))

    @rule(is_full=st.booleans())
    def disk_fills_or_empties(self, is_full):
        self.disk.is_full = is_full
        if not is_full:
            self.clock.advance(3)
            assert not any("saved yet" in (view(b).get("warning") or "") for b in self.boards)

    def guests_of(self, board):
        return [v for v in self.visitors if v.session is board._session and not v.guest.has_left]

    @precondition(lambda self: len(self.guests_of(self.main)) < 3)
    @rule(seat=st.sampled_from([1, 2, 2, None]))
    def invite(self, seat):
        self.visitors.append(Visitor(self.main, seat))

    @precondition(lambda self: self.guests_of(self.main))
    @rule(
        data=st.data(), kinds=st.sampled_from([sorted(FIELDS), GUEST_INTENTS, ["move", "accept"]])
    )
    def guests_act(self, data, kinds):
        board = self.main
        for _ in range(3):
            visitor, kind = data.draw(one_of(self.guests_of(board))), data.draw(one_of(kinds))
            fields, before = self.fields_for(kind, board, data, visitor.view()), view(board)
            self.deliver(board, message_on(visitor.view(), kind, **fields), visitor.guest)
            if kind not in GUEST_INTENTS or not visitor.guest.seat:
                assert view(board) == before

    @precondition(lambda self: self.guests_of(self.main))
    @rule(data=st.data())
    def owner_deals_with_guests(self, data):
        self.send(data, lambda _: ["accept", "accept", "decline", "takeback", "draw", "rematch"])

    @precondition(lambda self: self.guests_of(self.main))
    @rule(data=st.data())
    def move_is_taken_back_by_agreement(self, data):
        board, visitor = self.main, data.draw(one_of(self.guests_of(self.main)))
        for actor in (None, visitor.guest):
            now = visitor.view() if actor else view(board)
            fields = self.fields_for("move", board, data, now)
            self.deliver(board, message_on(now, "move", **fields), actor)
        number = visitor.view()["participants"]["lastOwnMove"]
        if not number or visitor.send("takeback", number=number) or not visitor.guest.seat:
            return
        for other in self.guests_of(board):
            if request := other.view()["participants"]["request"]:
                other.send("accept", number=request["number"])
        if request := view(board)["participants"]["request"]:
            self.deliver(board, message(board, "accept", number=request["number"]))
        if board.cursor < number:
            self.deliver(board, message(board, "redo"))
            self.deliver(board, message(board, "goto", number=board.length))
            assert board.cursor == board.length == number - 1

    @precondition(lambda self: self.stale)
    @rule(data=st.data())
    def intent_arrives_late(self, data):
        self.deliver(*data.draw(st.sampled_from(self.stale)))

    @rule(seconds=st.sampled_from([0.1, 1, 3]))
    def time_passes(self, seconds):
        self.clock.advance(seconds)

    @rule(data=st.data())
    def python_calls(self, data):
        board = data.draw(st.sampled_from(self.boards))
        game, moves = board.game, board.game.position.legal_moves()
        calls = [
            lambda: game.outcome or game.play(moves[-1:]),
            game.undo,
            game.redo,
            game.promote,
            lambda: game.annotate(marks="a1"),
            lambda: game.tags.update(Round=self.comments),
            lambda: setattr(game, "names", ["East"]),
            lambda: setattr(board, "pace", 0.2),
        ]
        if isinstance(board, IsolateWidget):
            calls += [
                lambda: setattr(board, "position", TWO_AT_ONCE),
                lambda: setattr(board, "game", Game(Position.start(3))),
                lambda: setattr(board, "computer", {1: "beginner"}),
                lambda: board.position.problems() or self.toggle_the_editor(board),
            ]
        call = calls[data.draw(st.integers(0, len(calls) - 1))]
        if data.draw(st.booleans()):
            with board.hold_trait_notifications():
                call()
        else:
            call()

    def toggle_the_editor(self, board):
        if board.editing:
            self.painted.pop(board._saver.game, None)
        board.editing = not board.editing

    @precondition(lambda self: len(self.boards) < 3 and not self.main.editing)
    @rule(is_lesson=st.booleans())
    def second_view(self, is_lesson):
        # Its own title, since a copy would show the other's work only when redrawn.
        make = (
            (lambda: Lesson(f"Machine {self.clock.now} {len(self.kernel.widgets)}", STEPS))
            if is_lesson
            else (lambda: IsolateWidget(self.main.game, bots={"mine": last_move}))
        )
        self.add(self.kernel.run(make, cell=f"cell {len(self.kernel.widgets)}"))

    @precondition(lambda self: len(self.boards) > 1)
    @rule()
    def close_another_view(self):
        board = next(board for board in self.boards if board is not self.main)
        self.boards.remove(board)
        board.close()

    @rule(restart=st.booleans())
    def rerun(self, restart):
        kept = self.main._saver.game
        moves, seats = notes_by_line(kept), dict(self.main.computer)
        draft = self.main._saver.draft
        if restart:
            self.disk.is_full = False  # Closing the boards is what saves the rest.
            lessons = {b.title: dict(b.progress) for b in self.boards if isinstance(b, Lesson)}
            self.earlier += [(game.start, notes_by_line(game)) for game in self.played]
            self.kernel.restart()
            self.played, self.painted, self.boards, self.stale = {}, {}, [], []
            for title, progress in lessons.items():
                assert self.kernel.run(partial(Lesson, title, STEPS), title).progress == progress
        self.run_cell()
        if not self.autosaves:
            return
        resumed = self.main._saver.game
        assert (notes_by_line(resumed), self.main.computer) == (moves, seats)
        assert self.main._saver.draft == draft
        if recent.shared.is_persons(resumed):  # The copy takes the place of the game.
            for game in list(self.played):
                if game is kept or game.record() == resumed.record():
                    self.played[resumed] = self.played.pop(game)
            if kept in self.painted:
                self.painted[resumed] = self.painted.pop(kept)

    @invariant()
    def each_view_matches_its_game(self):
        if throttle.shared._waiting:
            throttle.shared._flush()
        for board in self.boards:
            screen, position = self.screens[board], board.position
            assert (screen["tiles"], screen["turn"]) == (position.tiles, position.turn)
            assert screen == view(board)
            assert self.announced[board] == position
            if screen["mode"] != "review":
                assert position == board.game.position
                assert screen["comment"] == board.game.annotation.comment
                assert screen["history"]["cursor"] == len(board.game.moves)
            if screen["mode"] == "play":
                listed = [move[0] for move in screen["history"]["moves"]]
                assert len(listed) == len(list(board.game.walk())) - 1
                assert screen["parent"] is None or screen["node"] in listed
                for seat, card in enumerate(screen["seats"], 1):
                    you = ["You"] if seat == screen["you"] else []
                    assert card["name"] in [board.game.names[seat], *you]

    @invariant()
    def each_guest_sees_the_board_and_nothing_of_the_owners(self):
        for visitor in self.guests_of(self.main):
            screen, owners = visitor.screen, view(self.main)
            assert screen == visitor.view()
            assert (screen["tiles"], screen["node"]) == (owners["tiles"], owners["node"])
            assert screen.keys() - View.__required_keys__ <= GUESTS_EXTRAS
            assert not (screen["notice"] and screen["notice"]["traceback"])
            shown = screen["history"]
            assert (shown["length"], shown["canRedo"]) == (shown["cursor"], False)
            assert all(move[1] <= shown["cursor"] for move in shown["moves"])
            assert not any(move[3] or move[7] for move in shown["moves"])
            if screen["slides"] or screen["open"]:
                assert screen["turn"] == visitor.guest.seat
                assert owners["slides"] == owners["open"] == []
        assert [v for v in self.visitors if not v.guest.has_left] == self.guests_of(self.main)

    @invariant()
    def no_job_belongs_to_a_mode_that_has_ended(self):
        current = {board._session.mode for board in self.boards}
        in_play = {mode.game for mode in current if getattr(mode, "lets_computers_move", False)}
        live = [jobs.cancelled for mode in current for jobs in mode.all_jobs]
        live += [computers.seats_of(game).jobs.cancelled for game in in_play]
        for timer in self.clock.timers:
            is_for_all = timer.task.__name__ in ("_flush", "_time_is_up")
            assert timer.cancelled.is_set() or timer.cancelled in live or is_for_all

    @invariant()
    def every_game_that_a_person_played_can_be_reached_with_its_notes(self):
        """A new kernel finds it on the disk, unless the board warns that a save is waiting."""
        is_waiting = retries.shared.warning(recent.shared)
        assert not is_waiting or "saved yet" in self.main._session.view()["warning"]
        entries = list((recent.shared if is_waiting else recent.RecentGames()).newest())
        kept = [(entry.game.start, notes_by_line(entry.game)) for entry in entries]
        self.follow_games_taken_up_again()
        for game in self.played:
            assert (game.start, notes_by_line(game)) in kept
        for whole in self.earlier:
            assert whole in kept
        for position in self.painted.values():
            assert position in [snapshot_of(entry.game).draft for entry in entries]


TestNotebook = Notebook.TestCase
# Shrinking a long session takes minutes, and its steps are printed anyway.
TestNotebook.settings = settings(max_examples=150, stateful_step_count=40, phases=[Phase.generate])
