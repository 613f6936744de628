"""What keeps a position from being played."""

from collections import Counter
from collections.abc import Iterator

from ..base.words import counted, listing
from . import placing, sliding
from .colours import COLOUR_NAMES, COLOURS, TILES_PER_COLOUR
from .state import State


def problems(state: State) -> list[str]:
    """List the reasons, each as a sentence. A position that can be played has none."""
    return [*_with_seats(state), *_with_tiles(state), *_with_placing(state), *_with_ban(state)]


def _with_seats(state: State) -> Iterator[str]:
    if not 2 <= len(state.seats) <= 4:
        yield f"A game needs 2 to 4 seats, and this has {len(state.seats)}."
    if state.seats and not 1 <= state.turn <= len(state.seats):
        yield f"Seat {state.turn} is to move, but there is no such seat."
    for seat, colours in enumerate(state.seats, 1):
        if not 1 <= len(colours) <= 2:
            yield f"Seat {seat} has {len(colours)} colours: a seat has one or two."
        if len(set(colours)) < len(colours):
            yield f"Seat {seat} has the same colour twice."
    for colour in COLOURS:
        if sum(colour in colours for colours in state.seats) > 1:
            yield f"{COLOUR_NAMES[colour].title()} belongs to more than one seat."


def _with_tiles(state: State) -> Iterator[str]:
    counts = Counter([*state.tiles.values(), *state.hand])
    for colour in COLOURS:
        if counts[colour] > TILES_PER_COLOUR:
            yield f"There are {counts[colour]} {COLOUR_NAMES[colour]} tiles: a colour has four."
    only_the_first = state.hand and len(state.tiles) == 1
    alone = sorted(sliding.isolated(state.tiles))
    if alone and not only_the_first:
        verb = "stands" if len(alone) == 1 else "stand"
        yield f"{listing(alone)} {verb} alone: a tile must share a side with another."


def _with_placing(state: State) -> Iterator[str]:
    if not state.hand:
        return
    empty = len(state.grid.cells) - len(state.tiles)
    if len(state.hand) > empty:
        yield f"A hand of {len(state.hand)} does not fit on {counted(empty, 'empty cell')}."
    if 1 <= state.turn <= len(state.seats) and not placing.placeable_colours(state, state.turn):
        yield f"Seat {state.turn} is to move, but has no tile to place."
    if state.ban:
        yield "There can be no ban while tiles are being placed."
    if state.quiet:
        yield "The count of quiet moves must be 0 while tiles are being placed."


def _with_ban(state: State) -> Iterator[str]:
    ends = ((lane.start, lane.direction) for lane in sliding.row_ends(state))
    if state.ban and state.ban not in ends:
        yield f"The ban {state.ban} must name the end tile of a row and the way into that row."
