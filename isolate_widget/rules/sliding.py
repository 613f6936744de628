"""The second phase: pushing rows and isolating tiles."""

from collections.abc import Iterable

from .cells import OPPOSITE, Cell, Direction, in_board_order
from .grid import Lane
from .move import PASS, Move
from .state import Ban, State, Tiles

_FORWARDS: tuple[Direction, ...] = ("right", "up")


def row_from(state: State, cell: Cell, direction: Direction) -> list[Cell]:
    """Return the tile on this cell and the unbroken line of tiles ahead of it."""
    lane = state.grid.lanes[cell].get(direction)
    return _row(state.tiles, lane) if lane else [cell]


def _row(tiles: Tiles, lane: Lane) -> list[Cell]:
    row = [lane.start]
    for cell in lane.ahead:
        if cell not in tiles:
            break
        row.append(cell)
    return row


def room(tiles: Tiles, lane: Lane, contact: str) -> int:
    """Count the cells that a row could move along its lane, before any `max_slide`."""
    empty = 0
    for cell in lane.ahead:
        if cell not in tiles:
            empty += 1
        elif empty and contact == "stop":
            break
    return empty


def row_ends(state: State) -> list[Lane]:
    """List the lanes that lead from the end tile of a row into that row."""
    tiles = state.tiles
    lanes = state.grid.lanes
    return [
        lane
        for cell in sorted(tiles)
        for lane in lanes[cell].values()
        if lane.next in tiles and lane.behind not in tiles
    ]


def rows(state: State) -> tuple[tuple[Cell, ...], ...]:
    """List each row once, from its left or bottom end: the horizontal ones, then the vertical."""
    ends = row_ends(state)
    return tuple(
        tuple(row_from(state, cell, direction))
        for direction in _FORWARDS
        for cell in in_board_order(lane.start for lane in ends if lane.direction == direction)
    )


def is_blocked(state: State) -> bool:
    """Say whether no row could slide, even without the ban."""
    tiles = state.tiles
    lanes = state.grid.lanes
    for cell in tiles:
        for lane in lanes[cell].values():
            is_row_end = lane.next in tiles and lane.behind not in tiles
            if is_row_end and room(tiles, lane, state.rules.contact):
                return False
    return True


def slides(state: State) -> list[Move]:
    """List the legal slides, or a pass if only banned ones are left. A blocked board has none."""
    tiles = state.tiles
    contact = state.rules.contact
    limit = state.rules.max_slide
    banned = state.grid.lanes[state.ban.cell][state.ban.direction] if state.ban else None
    moves: list[Move] = []
    for lane in row_ends(state):
        if lane is not banned:
            cells = room(tiles, lane, contact)
            moves += lane.slides[: min(cells, limit) if limit else cells]
    if not moves and not is_blocked(state):
        return [PASS]
    return moves


def shifts(tiles: Tiles, lane: Lane, distance: int) -> dict[Cell, Cell]:
    """Find where each tile that moves comes to rest. They close up ahead of the pushed one."""
    moved = {lane.start: lane.ahead[distance - 1]}
    rest = distance
    for index, cell in enumerate(lane.ahead):
        if index >= rest:
            break
        if cell in tiles:
            moved[cell] = lane.ahead[rest]
            rest += 1
    return moved


def isolated(tiles: Tiles) -> list[Cell]:
    """List the tiles that share no side with another."""
    occupied = tiles.keys()
    return [cell for cell in tiles if occupied.isdisjoint(cell.neighbours)]


def leaves_a_tile_alone(tiles: Tiles, starts: Iterable[Cell]) -> bool:
    """Say whether a slide from these cells isolated a tile. Only one beside them can be."""
    for start in starts:
        if start not in tiles:
            for cell in start.neighbours:
                if cell in tiles and tiles.keys().isdisjoint(cell.neighbours):
                    return True
    return False


def ban_after(tiles: Tiles, lane: Lane) -> Ban:
    """Ban the row that has just slid, and now starts this lane, from being pushed back."""
    return Ban(_row(tiles, lane)[-1], OPPOSITE[lane.direction])
