"""Who sits where, and the start of a game."""

from collections.abc import Iterable, Mapping

from ..base.arguments import whole_number
from ..base.errors import InvalidPositionError, IsolateError, NotationError
from ..base.words import counted, quoted
from .cells import MAX_SIDE
from .colours import ALL_TILES, COLOURS, read_colours
from .grid import grid_of
from .house import Rules, as_rules
from .state import State

SeatsLike = str | Iterable[str] | Mapping[int, str]
Size = int | tuple[int, int]

DEFAULT_SEATS = {2: ("RY", "BG"), 3: ("R", "Y", "B"), 4: ("R", "Y", "B", "G")}
DEFAULT_SIDE = 6
MIN_START_SIDE = 5


def read_seats(seats: SeatsLike) -> tuple[str, ...]:
    """Read seats given as "RY,BG", as ("RY", "BG") or as another position's `seats`."""
    if isinstance(seats, str):
        seats = [] if seats.strip() == "-" else seats.split(",")
    elif isinstance(seats, Mapping):
        if set(seats) != set(range(1, len(seats) + 1)):
            raise NotationError(f"Seats are numbered from 1, unlike {quoted(list(seats))}.")
        seats = [seats[seat] for seat in sorted(seats)]
    elif not isinstance(seats, Iterable):
        raise NotationError(f"seats must be like ('RY', 'BG'), not {quoted(seats)}.")
    read = tuple(read_colours(colours, "The seat") for colours in seats)
    if "" in read:
        raise NotationError(f"Seat {read.index('') + 1} has no colour.")
    return read


def remaining(state: State, seat: int) -> dict[str, int]:
    """Count the tiles that each of a seat's colours has on the board and in hand."""
    if not state.seats:
        raise IsolateError("This position has no seats.")
    colours = state.seats[whole_number(seat, "seat", least=1, most=len(state.seats)) - 1]
    left = [*state.tiles.values(), *state.hand]
    return {colour: left.count(colour) for colour in colours}


def seats_for(colours: Iterable[str]) -> tuple[str, ...]:
    """Choose a diagram's seats: two for all four colours, and otherwise one for each."""
    shown = set(colours)
    if len(shown) == len(COLOURS):
        return DEFAULT_SEATS[2]
    return tuple(colour for colour in COLOURS if colour in shown)


def sides_of(size: Size) -> tuple[object, object]:
    """Return the width and the height, not yet checked."""
    return (size[0], size[1]) if isinstance(size, tuple | list) and len(size) == 2 else (size, size)


def start(players: int | None, size: Size, seats: SeatsLike | None, rules: Rules | None) -> State:
    """Return a new game's empty board, with every tile in hand."""
    try:
        width, height = (
            whole_number(side, "A side of the board", least=MIN_START_SIDE, most=MAX_SIDE)
            for side in sides_of(size)
        )
        count = whole_number(2 if players is None else players, "players", least=2, most=4)
    except IsolateError as error:
        raise InvalidPositionError(str(error)) from None
    colours = DEFAULT_SEATS[count] if seats is None else read_seats(seats)
    if players is not None and len(colours) != count:
        raise InvalidPositionError(f"{count} players cannot fill {counted(len(colours), 'seat')}.")
    return State(grid_of(width, height), {}, colours, 1, ALL_TILES, None, 0, as_rules(rules))
