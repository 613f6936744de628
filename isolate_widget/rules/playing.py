"""What a legal move does."""

from typing import NamedTuple

from . import placing, sliding
from .cells import Cell
from .endings import winner
from .move import Move
from .state import State, Tiles


class MoveResult(NamedTuple):
    """The state after a move, where each tile of its row went, and the tiles that it isolated."""

    state: State
    moved: dict[Cell, Cell]
    isolated: Tiles


def moves(state: State) -> list[Move]:
    """List the legal moves of a game that is not over."""
    return placing.placements(state) if state.hand else sliding.slides(state)


def play(state: State, move: Move) -> MoveResult:
    """Make a move that is known to be legal."""
    if move.colour and move.target:
        return MoveResult(placing.place(state, move.colour, move.target), {}, {})
    if move.origin and move.target:
        return _slide(state, move.origin, move.target)
    return MoveResult(state._replace(turn=state.next_seat, ban=None, quiet=state.quiet + 1), {}, {})


def _slide(state: State, origin: Cell, target: Cell) -> MoveResult:
    grid, before, seats, turn, hand, _, quiet, rules = state
    lane, distance = grid.routes[origin][target]
    moved = sliding.shifts(before, lane, distance)
    tiles = before.copy()
    for cell in moved:
        del tiles[cell]
    for cell, rest in moved.items():
        tiles[rest] = before[cell]

    isolated = {}
    if sliding.leaves_a_tile_alone(tiles, moved):
        isolated = {cell: tiles.pop(cell) for cell in sliding.isolated(tiles)}
        again = State(grid, tiles, seats, turn, hand, None, 0, rules)
        if _earns_another_move(state, isolated) or winner(again):
            return MoveResult(again, moved, isolated)

    ban = sliding.ban_after(tiles, grid.lanes[target][lane.direction])
    quiet = 0 if isolated else quiet + 1
    after = State(grid, tiles, seats, state.next_seat, hand, ban, quiet, rules)
    return MoveResult(after, moved, isolated)


def _earns_another_move(state: State, isolated: Tiles) -> bool:
    if state.rules.extra_turn == "any":
        return True
    return any(colour in state.own_colours for colour in isolated.values())
