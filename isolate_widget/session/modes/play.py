"""Playing a game, and looking through it."""

from __future__ import annotations

from collections.abc import Callable, Set
from functools import partial
from typing import TYPE_CHECKING

from ...base.errors import IllegalMoveError, IsolateError
from ...base.locks import Steps
from ...engine.levels import GENTLE, LEVELS
from ...game.game import update
from ...game.layout import placing_the_rest
from ...game.snapshot import Snapshot
from ...rules.history import Event
from ...rules.move import Move
from ...rules.refusals import game_over
from ...rules.state import Outcome
from ..coach import Coach
from ..computers import winning_computer
from ..guests.actors import Actor, Guest
from ..guests.participants import name_for_guests, peoples_seats
from ..protocol import Intent, NumberIntent, StandingView, View
from ..saving.board import GameSaver
from ..standing import standing
from ..views.game import game_view
from .hosting import NO_SEAT, HostingMode
from .mode import Policy

if TYPE_CHECKING:
    from ..session import Session

Change = Callable[[Snapshot], Snapshot]

_LOOKING_BACK = "The host is looking at an earlier move."
_MUST_ASK = "That would change a guest's move. To ask them, press Play on from here."


def _overrules_a_guest(change: Change) -> Callable[[PlayMode], bool]:
    """Make the test of whether a change would undo a guest's move, or bring one back."""
    return lambda mode: mode.participants.overrules(mode.shown, change)


class PlayMode(HostingMode):
    where = "while a game is being played"
    lets_computers_move = True

    def __init__(self, session: Session, saver: GameSaver, is_analysing: bool = False) -> None:
        super().__init__(session, saver)
        self.coach = Coach(self.new_jobs(), session.changed, is_analysing)
        self._standing_jobs = self.new_jobs()
        self._ending: int | None = None
        self._standing: StandingView | None = None
        self._permitted_in = self.shown
        """The game as it was when the last intent was permitted. Python may have moved since."""

    def follow(self) -> None:
        super().follow()
        game = self.shown
        # A computer that moved in another line would take the game there.
        lets_computers_move = not self._has_left_the_guests(game)
        if lets_computers_move != self.lets_computers_move:
            self.lets_computers_move = lets_computers_move
            self.seats.join(self.session, lets_computers_move)
        turn = game.history.position.turn
        warns = bool(self._warns) and turn == self.you
        self.coach.follow(game.history, self.voice(turn), warns=warns)
        self._follow_the_standing(game)
        self.saver.follow()
        has_a_level = any(isinstance(player, str) for player in self.computers.values())
        if self.coach.is_wanted or has_a_level:
            self.need_the_engine(game.start.size)

    @property
    def _warns(self) -> bool | None:
        """Say whether threats are pointed out, or None unless one person plays gentle levels."""
        is_gentle = self.computers and all(player in GENTLE for player in self.computers.values())
        has_hints = "hint" in self.session.presentation.controls
        return self.session.warns_of_threats if is_gentle and has_hints and self.you else None

    def _follow_the_standing(self, game: Snapshot) -> None:
        """Work out the score against the level, when one person's game with it has ended."""
        ending = game.node.serial if game.history.outcome else None
        if ending == self._ending:
            return
        self._ending = ending
        self._standing = None
        self._standing_jobs.cancel()
        levels = [(seat, c.player) for seat, c in game.computers.items() if c.label in LEVELS]
        if ending and self.you and len(game.names) == 2 and levels:
            seat, level = levels[0]
            self._standing_jobs.start(lambda _: standing(self.game, seat, str(level)), self._stand)

    def _stand(self, found: StandingView) -> None:
        self._standing = found
        self.session.changed()

    def view(self) -> View:
        game = self.shown
        computer = self.seats.state(game)
        can_move = not (computer or self.waiting(self.participants.owner))
        if self._has_left_the_guests(game):
            can_move = False
            computer = "back" if computer else None
        view = self.game_view(game, can_move=can_move)
        view["computer"] = computer
        view["warns"] = self._warns
        view["standing"] = self._standing
        view["notice"] = self.seats.trouble(game)
        self.coach.add_to(view, game.history, self.spoken_names)
        return view

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        you = self.participants.only_seat_of(guest, self.shown)
        return game_view(game, can_move=not self.waiting(guest), you=you)

    def is_held_up(self, game: Snapshot) -> bool:
        return bool(self.participants.guest_seats(game)) and self._is_looking_back(game)

    def _is_looking_back(self, game: Snapshot) -> bool:
        return game.is_looking_back or self._has_left_the_guests(game)

    def _has_left_the_guests(self, game: Snapshot) -> bool:
        """Say whether a move at the cursor would change what the guests have played."""
        return not game.is_playing_on and self.participants.overrules(game, Snapshot.playing_on)

    def waiting(self, actor: Actor) -> str:
        game = self.shown
        turn = game.history.position.turn
        seats = self.participants.seats_of(actor, game)
        name = game.names[turn]
        if isinstance(actor, Guest):
            name = name_for_guests(turn, game)
            if actor.seat and not seats:
                return NO_SEAT
            if self._is_looking_back(game):
                return _LOOKING_BACK
        if game.history.outcome or turn in seats:
            return ""
        if self.is_held_up(game):
            return f"{name} waits while you look back."
        return f"{name} is to move."

    def permit(self, intent: Intent, actor: Actor, policy: Policy) -> None:
        self._permitted_in = self.shown
        super().permit(intent, actor, policy)

    # The checks that the policies below name.

    def _where_play_is(self, intent: Intent, actor: Actor) -> None:
        if isinstance(actor, Guest) and self._is_looking_back(self.shown):
            raise IsolateError(_LOOKING_BACK)
        if self._has_left_the_guests(self.shown):
            raise IsolateError(_MUST_ASK)

    def _their_turn(self, intent: Intent, actor: Actor) -> None:
        if waiting := self.waiting(actor):
            raise IllegalMoveError(f"It is not your turn: {waiting}")

    def _not_over(self, intent: Intent, actor: Actor) -> None:
        if outcome := self.shown.history.outcome:
            raise IllegalMoveError(game_over(outcome))

    def _their_last_move(self, intent: NumberIntent, actor: Actor) -> None:
        if intent["number"] != self.participants.last_move_of(actor, self.shown):
            raise IsolateError("Only your own last move can be taken back.")

    def _their_seat(self, intent: NumberIntent, actor: Actor) -> None:
        game = self.shown
        others = game.names.keys() - self.participants.seats_of(actor, game)
        if peoples_seats(game) and intent["number"] in others:
            raise IsolateError(f"{game.names[intent['number']]} does not resign.")

    def _play(self, seen: Snapshot, event: Event) -> None:
        self._go_on_from(seen, lambda now: now.played_on_a_board(event))

    def _go_on_from(self, seen: Snapshot, play: Change) -> None:
        """Play for a person, unless the game has left the node at which they saw it."""

        def played(now: Snapshot) -> Snapshot:
            if now.node.serial != seen.node.serial:
                raise IsolateError("The game had moved on, so nothing was done.")
            return play(now)

        self.by_a_person(played)
        self.saver.offer = None

    @Policy(
        sender="player", about="node", is_on_the_grid=True, checks=(_where_play_is, _their_turn)
    )
    def on_move(self, text: str) -> None:
        self._play(self._permitted_in, Move.parse(text))

    @Policy(sender="player", about="node", checks=(_where_play_is, _their_turn))
    def on_explain(self, text: str) -> None:
        self.explain(text)

    @Policy(
        about="game",
        asks="to have all the tiles placed",
        is_on_the_grid=True,
        checks=(_where_play_is, _not_over),
    )
    def on_place(self) -> Steps[None]:
        game = self.shown
        self._go_on_from(game, (yield partial(placing_the_rest, game.history.position)))

    @Policy(sender="player", about="game", asks="for a draw", checks=(_where_play_is, _not_over))
    def on_draw(self) -> Steps[None]:
        """Agree a draw, unless a computer that plays a person is winning."""
        game = self.shown
        if game.computers and peoples_seats(game) and not self.coach.is_dead(game.history):
            seat = yield partial(winning_computer, game)
            if seat:
                raise IsolateError(f"{game.names[seat]} declines the draw, because it is ahead.")
        self._play(game, Outcome(None, "agreed"))

    @Policy(sender="player", about="game", checks=(_where_play_is, _their_seat))
    def on_resign(self, number: int) -> None:
        game = self.shown
        self._play(game, game.resignation(number))

    @Policy(
        sender="player",
        about="node",
        asks="to take back move {number}",
        checks=(_where_play_is, _not_over, _their_last_move),
    )
    def on_takeback(self, number: int) -> None:
        """Go back to before the move of this number, and play on from there."""

        def taken_back(now: Snapshot) -> Snapshot:
            steps = sum(node.history.number >= number for node in now.path())
            return now.taken_back(steps).cut_short()

        update(self.game, taken_back)

    @Policy()
    def on_undo(self) -> None:
        """Go back to where the owner had the move, or else by one move.

        In a game that guests have played this only looks back, so that its ending stands.
        """
        seats = self.participants.seats_of(self.participants.owner, self.shown)

        def undone(now: Snapshot) -> Snapshot:
            steps = _steps_to(seats, now, -1)
            if self.participants.guests_moves(now):
                return now.stepped(-steps)
            return now.taken_back(steps)

        update(self.game, undone)

    @Policy(about="game")
    def on_redo(self) -> None:
        seats = self.participants.seats_of(self.participants.owner, self.shown)
        update(self.game, lambda now: now.stepped(_steps_to(seats, now, 1)))

    @Policy(about="game")
    def on_goto(self, number: int) -> None:
        self.game.goto(number)

    set_cursor = on_goto

    @Policy(about="game")
    def on_visit(self, number: int) -> None:
        update(self.game, lambda now: now.visiting(number))

    @Policy(about="game")
    def on_step(self, number: int) -> None:
        """Look so many moves on or, if negative, back."""
        update(self.game, lambda now: now.stepped(number))

    @Policy(
        about="node",
        asks="to make this line the game",
        asks_if=_overrules_a_guest(Snapshot.promoted),
    )
    def on_promote(self) -> None:
        self.by_a_person(Snapshot.promoted)

    @Policy(
        about="node",
        asks="to delete this move and all after it",
        asks_if=_overrules_a_guest(Snapshot.pruned),
    )
    def on_delete(self) -> None:
        self.by_a_person(Snapshot.pruned)

    @Policy()
    def on_pause(self, on: bool) -> None:
        self.seats.pause(on)

    @Policy(
        about="node",
        asks="to play on from this position, which takes back the moves after it",
        asks_if=_overrules_a_guest(Snapshot.playing_on),
    )
    def on_play_on(self) -> None:
        """Let the computers and the guests move from the cursor, wherever it is."""
        is_agreed = self._has_left_the_guests(self.shown)
        update(self.game, Snapshot.cut_short if is_agreed else Snapshot.playing_on)
        self.seats.pause(False)

    @Policy(about="node", checks=(_their_turn,))
    def on_hint(self) -> None:
        self.coach.hint()

    @Policy()
    def on_analyse(self, on: bool) -> None:
        self.coach.is_analysing = on

    @Policy()
    def on_warn(self, on: bool) -> None:
        self.session.warns_of_threats = on

    @Policy(about="game")
    def on_review(self, on: bool) -> None:
        if on:
            self.session.review(self.saver, self.coach.is_analysing)


def _steps_to(seats: Set[int], game: Snapshot, way: int) -> int:
    """Count the steps to a turn of these seats, or to the line's end. With neither, it is one."""
    if not seats:
        return 1
    nodes = list(game.ahead()) if way > 0 else game.path()[-2::-1]
    for steps, node in enumerate(nodes, 1):
        if node.history.position.turn in seats or (way > 0 and steps == len(nodes)):
            return steps
    return 1
