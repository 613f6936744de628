"""The people at one board: which seats are whose, and what they are called."""

from __future__ import annotations

from collections.abc import Callable

from ...base.errors import IsolateError
from ...base.words import quoted
from ...drawing.captions import YOU
from ...game.names import default_name, is_default
from ...game.snapshot import Snapshot
from ...game.tree import Node
from .actors import Actor, Guest

MAX_GUEST_NAME = 40
HOST = "Host"
_JOINERS = dict.fromkeys([0x200C, 0x200D])
"""Unprintable, and yet part of some names and emoji."""


def peoples_seats(game: Snapshot) -> set[int]:
    return game.names.keys() - game.computers.keys()


def as_guests_see(game: Snapshot) -> Snapshot:
    """Make the game that a guest is shown, which holds only what leads to the position on show."""
    return Snapshot(
        game.tree.up_to_cursor(), game.start, _public_names(game), {}, serial=game.serial
    )


def name_for_guests(seat: int, game: Snapshot) -> str:
    """Give a seat's name as a guest reads it."""
    return _public_names(game)[seat - 1] or default_name(seat)


def _public_names(game: Snapshot) -> tuple[str, ...]:
    return tuple(HOST if name == YOU else name for name in game.given_names)


def _mover(node: Node) -> int | None:
    """Give the seat that chose the move to this node. None chose a tile that the board placed."""
    effect = node.history.effect
    return effect.seat if effect and not node.is_automatic else None


class Participants:
    def __init__(self, owner: Actor) -> None:
        self.owner = owner
        self._guests: list[Guest] = []
        self._cursor: Node | None = None
        """Where the game stood when it was last followed."""

    @property
    def guests(self) -> list[Guest]:
        return [guest for guest in self._guests if not guest.has_left]

    @property
    def everyone(self) -> list[Actor]:
        return [self.owner, *self.guests]

    def admit(self, guest: Guest) -> None:
        self._guests = [*self.guests, guest]

    def guests_in(self, seat: int | None) -> list[Guest]:
        return [guest for guest in self.guests if guest.seat == seat]

    def guest_seats(self, game: Snapshot) -> set[int]:
        """Give the seats that guests play. One whose seat is missing or a computer's watches."""
        return {seat for seat in peoples_seats(game) if self.guests_in(seat)}

    def seats_of(self, actor: Actor, game: Snapshot) -> set[int]:
        if isinstance(actor, Guest):
            return {seat for seat in peoples_seats(game) if seat == actor.seat}
        return peoples_seats(game) - self.guest_seats(game)

    def only_seat_of(self, actor: Actor, game: Snapshot) -> int | None:
        """Give the seat that a board calls "You": this person's, if they play just one."""
        seats = self.seats_of(actor, game)
        return seats.pop() if len(seats) == 1 else None

    def screens(self, actor: Actor) -> list[tuple[int, int | None]]:
        """Count the open pages by seat, with 0 for watchers, which only the owner is told of."""
        found = []
        for seat in {guest.seat for guest in self.guests if guest.seat or actor is self.owner}:
            counts = [guest.screens for guest in self.guests_in(seat) if guest.screens is not None]
            found.append((seat or 0, sum(counts) if counts else None))
        return sorted(found)

    def last_move_of(self, actor: Actor, game: Snapshot) -> int | None:
        """Give the number of the last move that this person made, on the way to the cursor."""
        seats = self.seats_of(actor, game)
        for node in reversed(game.path() if seats else []):
            is_theirs = not isinstance(actor, Guest) or node.serial in actor.moves
            if is_theirs and _mover(node) in seats:
                return node.history.number
        return None

    def follow(self, game: Snapshot) -> None:
        """Note which of the moves that have just been played are the guests'."""
        before = self._cursor
        self._cursor = game.node
        players = self._players(game)
        if not (before and players and game.is_playing_on):
            return
        path = game.path()
        serials = [node.serial for node in path]
        if before.serial not in serials:
            return
        for node in path[serials.index(before.serial) + 1 :]:
            for guest in players:
                if node.history.outcome or _mover(node) == guest.seat:
                    guest.moves.add(node.serial)

    def _players(self, game: Snapshot) -> list[Guest]:
        return [guest for guest in self.guests if self.seats_of(guest, game)]

    def guests_moves(self, game: Snapshot) -> set[int]:
        """Give the serials of the guests' moves, and of any ending, that stand in the game.

        They are those on the way to where play has reached. Once the guests' game has ended they
        are those of its main line, whatever is tried afterwards.
        """
        theirs = {serial for guest in self._players(game) for serial in guest.moves}
        if not (theirs and game.reached):
            return set()
        main = game.tree.at_start().at_main_end()
        has_ended = main.cursor.history.outcome and main.cursor.serial in theirs
        line = main if has_ended else game.reached
        return theirs & {node.serial for node in line.path()}

    def overrules(self, game: Snapshot, change: Callable[[Snapshot], Snapshot]) -> bool:
        """Say whether the change would undo a guest's move, or bring back one that was undone."""
        if not self._players(game):
            return False
        return self.guests_moves(change(game)) != self.guests_moves(game)

    def move_up(self, seats: int) -> None:
        """Move each guest up a seat, as for a rematch."""
        for guest in self.guests:
            if guest.seat and guest.seat <= seats:
                guest.seat = guest.seat - 1 or seats

    def take_places(self, game: Snapshot) -> None:
        """Move a guest who is named in this game to that seat, and whoever had it to theirs."""
        seats = {name: seat for seat, name in game.names.items()}
        for guest in self.guests:
            if guest.name in seats:
                swap = {guest.seat: seats[guest.name], seats[guest.name]: guest.seat}
                for other in self.guests:
                    other.seat = swap.get(other.seat, other.seat)

    def name(self, seat: int, text: str, game: Snapshot) -> Snapshot:
        """Give a guest a name, in this game unless it is over, and in later ones."""
        name = " ".join(text.split())
        names = game.names
        if not (0 < len(name) <= MAX_GUEST_NAME and name.translate(_JOINERS).isprintable()):
            raise IsolateError(f"A name has 1 to {MAX_GUEST_NAME} characters that can be seen.")
        taken = [YOU, HOST, *(names[other] for other in names if other != seat)]
        if name.casefold() in map(str.casefold, taken):
            raise IsolateError(f"The name {quoted(name)} is taken: choose another.")
        for guest in self.guests_in(seat):
            guest.name = name
        given = dict(enumerate(game.given_names, 1))
        return game if game.is_over else game.renamed(given | {seat: name})

    def introduced(self, game: Snapshot) -> Snapshot:
        """Put the guests' names in those of their seats that have none, in a game under way."""
        given = dict(enumerate(game.given_names, 1))
        seats = self.guest_seats(game)
        names = dict(given)
        for seat in seats:
            name = self.guests_in(seat)[0].name
            if given[seat] == YOU or (name and is_default(given[seat])):
                names[seat] = name
        is_left = names == given or game.is_over or game.use == "studying"
        return game if is_left else game.renamed(names)
