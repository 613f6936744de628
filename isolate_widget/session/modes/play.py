"""Playing a game, and looking through it."""

from __future__ import annotations

from collections.abc import Callable, Set
from typing import TYPE_CHECKING

from ...base.errors import IllegalMoveError, IsolateError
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
from ..protocol import Intent, View
from ..saving.keeper import Keeper
from ..views.game import game_view
from .hosting import NO_SEAT, HostingMode

if TYPE_CHECKING:
    from ..session import Session

_AT_THE_CURSOR = {"move", "explain", "resign", "takeback", "draw", "place"}
_LOOKING_BACK = "The host is looking at an earlier move."
_MUST_ASK = "That would change a guest's move. To ask them, press Play on from here."
_CHANGES_OF_LINE = {
    "play_on": Snapshot.playing_on,
    "delete": Snapshot.pruned,
    "promote": Snapshot.promoted,
}


class PlayMode(HostingMode):
    where = "while a game is being played"
    lets_computers_move = True
    open_to_guests = frozenset(
        {"move", "explain", "resign", "takeback", "draw", "name", "rematch", "accept", "decline"}
    )

    def __init__(self, session: Session, keeper: Keeper, is_analysing: bool = False) -> None:
        super().__init__(session, keeper)
        self.coach = Coach(self.new_jobs(), session.changed, is_analysing)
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
        self.coach.follow(game.history)
        self.keeper.follow()
        if self.coach.is_wanted or any(isinstance(c.player, str) for c in game.computers.values()):
            self.need_the_engine()

    def view(self) -> View:
        game = self.shown
        state = self.seats.state(game)
        can_move = not (state or self.waiting(self.company.owner))
        if self._has_left_the_guests(game):
            can_move = False
            state = state and "back"
        view = self.game_view(game, can_move=can_move)
        view["computer"], view["notice"] = state, self.seats.trouble(game)
        self.coach.add_to(view, game)
        return view

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        return game_view(game, can_move=not self.waiting(guest))

    def is_held_up(self, game: Snapshot) -> bool:
        """Guests wait while the owner looks back, as computers do."""
        return bool(self.company.guest_seats(game)) and self._is_looking_back(game)

    def _is_looking_back(self, game: Snapshot) -> bool:
        return game.is_looking_back or self._has_left_the_guests(game)

    def _has_left_the_guests(self, game: Snapshot) -> bool:
        """Say whether a move at the cursor would change what the guests have played."""
        return not game.is_playing_on and self.company.overrules(game, Snapshot.playing_on)

    def needs_consent(self, intent: Intent) -> bool:
        if change := _CHANGES_OF_LINE.get(intent["type"]):
            return self.company.overrules(self.shown, change)
        return super().needs_consent(intent)

    def waiting(self, actor: Actor) -> str:
        game, is_guest = self.shown, isinstance(actor, Guest)
        turn = game.history.position.turn
        name = name_for_guests(turn, game) if is_guest else game.names[turn]
        if isinstance(actor, Guest) and actor.seat and not self.company.seats_of(actor, game):
            return NO_SEAT
        if is_guest and self._is_looking_back(game):
            return _LOOKING_BACK
        if game.history.outcome or turn in self.company.seats_of(actor, game):
            return ""
        return (
            f"{name} waits while you look back." if self.is_held_up(game) else f"{name} is to move."
        )

    def permit(self, intent: Intent, actor: Actor) -> None:
        super().permit(intent, actor)
        self._permitted_in = game = self.shown
        company = self.company
        if intent["type"] in _AT_THE_CURSOR:
            if isinstance(actor, Guest) and self._is_looking_back(game):
                raise IsolateError(_LOOKING_BACK)
            if self._has_left_the_guests(game):
                raise IsolateError(_MUST_ASK)
        if intent["type"] in ("move", "explain", "hint") and (waiting := self.waiting(actor)):
            raise IllegalMoveError(f"It is not your turn: {waiting}")
        if intent["type"] in ("draw", "place", "takeback") and game.history.outcome:
            raise IllegalMoveError(game_over(game.history.outcome))
        if intent["type"] == "takeback" and intent["number"] != company.last_move_of(actor, game):
            raise IsolateError("Only your own last move can be taken back.")
        if intent["type"] == "resign" and peoples_seats(game):
            seat = intent["number"]
            if seat in game.names and seat not in company.seats_of(actor, game):
                raise IsolateError(f"{game.names[seat]} does not resign.")

    def _play(self, seen: Snapshot, event: Event) -> None:
        self._go_on_from(seen, lambda now: now.played_on_a_board(event))

    def _go_on_from(self, seen: Snapshot, play: Callable[[Snapshot], Snapshot]) -> None:
        def played(now: Snapshot) -> Snapshot:
            if now.node.serial != seen.node.serial:
                raise IsolateError("The game had moved on, so nothing was done.")
            return play(now)

        self.by_a_person(played)
        self.keeper.offer = None

    def on_move(self, text: str) -> None:
        self._play(self._permitted_in, Move.parse(text))

    def on_explain(self, text: str) -> None:
        self.explain(text)

    def on_place(self) -> None:
        game = self.shown
        self._go_on_from(game, placing_the_rest(game.history.position))

    def on_draw(self) -> None:
        game = self.shown
        is_watched = len(game.computers) == len(game.names)
        if seat := not (is_watched or self.coach.is_dead(game.history)) and winning_computer(game):
            raise IsolateError(f"{game.names[seat]} declines the draw, because it is ahead.")
        self._play(game, Outcome(None, "agreed"))

    def on_resign(self, number: int) -> None:
        game = self.shown
        self._play(game, game.resignation(number))

    def on_takeback(self, number: int) -> None:
        """Go back to before the move of this number, and play on from there."""

        def taken_back(now: Snapshot) -> Snapshot:
            steps = sum(node.history.number >= number for node in now.path())
            return now.taken_back(steps).cut_short()

        update(self.game, taken_back)

    def on_undo(self) -> None:
        """Go back to where the owner had the move, or else by one move.

        In a game that guests have played this only looks back, so that its ending stands.
        """
        seats = self.company.seats_of(self.company.owner, self.shown)

        def undone(now: Snapshot) -> Snapshot:
            steps = _steps_to(seats, now, -1)
            return now.stepped(-steps) if self.company.guests_moves(now) else now.taken_back(steps)

        update(self.game, undone)

    def on_redo(self) -> None:
        seats = self.company.seats_of(self.company.owner, self.shown)
        update(self.game, lambda now: now.stepped(_steps_to(seats, now, 1)))

    def on_goto(self, number: int) -> None:
        self.game.goto(number)

    def on_visit(self, number: int) -> None:
        update(self.game, lambda now: now.visiting(number))

    def on_branch(self, text: str) -> None:
        update(self.game, lambda now: now.branched(Move.parse(text)))

    def on_promote(self) -> None:
        self.by_a_person(Snapshot.promoted)

    def on_delete(self) -> None:
        self.by_a_person(Snapshot.pruned)

    def on_pause(self, on: bool) -> None:
        self.seats.pause(on)

    def on_play_on(self) -> None:
        """Let the computers and the guests move from the cursor, wherever it is."""
        is_agreed = self._has_left_the_guests(self.shown)
        update(self.game, Snapshot.cut_short if is_agreed else Snapshot.playing_on)
        self.seats.pause(False)

    def on_hint(self) -> None:
        self.coach.hint()

    def on_analyse(self, on: bool) -> None:
        self.coach.analyse(on)

    def on_review(self, on: bool) -> None:
        if on:
            self.session.review(self.keeper, self.coach.is_analysing)


def _steps_to(seats: Set[int], game: Snapshot, way: int) -> int:
    """How far it is to a turn of these seats or the end of the line. With neither, one step."""
    nodes = list(game.ahead()) if way > 0 else game.path()[-2::-1]
    for steps, node in enumerate(nodes if seats else [], 1):
        if node.history.position.turn in seats or (way > 0 and steps == len(nodes)):
            return steps
    return 1
