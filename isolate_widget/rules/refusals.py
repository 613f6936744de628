"""Why a move is illegal, in a player's words. Each function gives None for a legal one."""

from __future__ import annotations

from ..base.words import counted, listing
from . import placing, sliding
from .cells import OPPOSITE, STEPS, Cell, Direction
from .colours import COLOUR_NAMES, named
from .move import PASS, Move
from .state import Outcome, State

_DRAWS = {
    "blocked": "no row can slide",
    "quiet": "too many moves isolated no tile",
    "repetition": "the same position came up three times",
    "agreed": "the players agreed",
}


Cause = tuple[Cell, Direction | None]
"""A cell, or one side of a cell."""


class Refusal(str):
    """A reason that can point at its cause."""

    cause: Cause | None = None

    def at(self, cell: Cell, side: Direction | None = None) -> Refusal:
        self.cause = cell, side
        return self


def cause_of(error: Exception) -> Cause | None:
    """Return the cell that an illegal move's error points at, if it points at one."""
    return getattr(error.args[0], "cause", None) if error.args else None


def game_over(outcome: Outcome) -> str:
    if outcome.winner:
        return f"The game is over: seat {outcome.winner} has won."
    return f"The game is over: it was drawn because {_DRAWS[outcome.reason]}."


def refusal(state: State, move: Move) -> str | None:
    """Say why a move cannot be played in a game that is not over. Any move it advises is legal."""
    reason = _refusal(state, move)
    return _with_the_way_out(state, reason, reason) if reason else None


def _with_the_way_out(state: State, words: str, first: str) -> Refusal:
    """Point the words at the first reason's cause, and add that the seat must pass if it must."""
    must_pass = not state.hand and sliding.slides(state) == [PASS]
    whole = Refusal(f"{words} You must pass: Pass is your only move." if must_pass else words)
    whole.cause = getattr(first, "cause", None)
    return whole


def _refusal(state: State, move: Move) -> str | None:
    for cell in (move.origin, move.target):
        if cell and cell not in state.grid.cells:
            return off_the_board(state, cell)
    if move.colour and move.target:
        return _placement_refusal(state, move.colour, move.target)
    if state.hand:
        action = "slide" if move.origin else "pass"
        return f"You cannot {action} until every tile is placed: {len(state.hand)} to go."
    if move.origin and move.target:
        return _slide_refusal(state, move.origin, move.target)
    if sliding.slides(state) != [PASS]:
        return "You may pass only when you have no slide, and you have one."
    return None


def off_the_board(state: State, cell: Cell) -> str | None:
    if cell in state.grid.cells:
        return None
    return f"{cell} is off the board, which runs from a1 to {state.grid.lines[0][-1]}."


def why_stuck(state: State, cell: Cell) -> str:
    """Say why no slide starts from this cell."""
    if cell not in state.tiles:
        return _with_the_way_out(state, _no_tile(cell), "")
    ways = [way for way in STEPS if len(sliding.row_from(state, cell, way)) > 1]
    ends = [way for way in ways if OPPOSITE[way] not in ways]
    refusals = (_push_refusal(state, cell, way) for way in ends or ways[:1])
    reasons = [reason for reason in refusals if reason]
    return _with_the_way_out(state, " ".join(reasons), reasons[0]) if reasons else ""


def _no_tile(cell: Cell) -> str:
    return f"There is no tile on {cell} to push."


def _can_push(state: State, cell: Cell, direction: Direction) -> bool:
    return any((move.origin, move.direction) == (cell, direction) for move in sliding.slides(state))


def _placement_refusal(state: State, colour: str, cell: Cell) -> str | None:
    if not state.hand:
        return "Every tile has been placed, so sliding has begun."
    allowed = placing.placeable_colours(state, state.turn)
    if colour not in allowed:
        name = COLOUR_NAMES[colour]
        advice = f"place {named(allowed, 'or')}"
        if colour not in state.own_colours and colour in "".join(state.seats):
            return f"{name.title()} is not your colour: {advice}."
        if colour not in state.hand:
            return f"No {name} tile is left to place: {advice}."
        return f"{name.title()} is neutral, and your own tiles come first: {advice}."
    if cell in state.tiles:
        return Refusal(f"{cell} already has a tile: choose an empty cell beside one.").at(cell)
    if state.tiles and state.tiles.keys().isdisjoint(cell.neighbours):
        why = f"{cell} is not touching a tile: it must share a side with one, not just a corner."
        return Refusal(why).at(cell)
    return None


def _slide_refusal(state: State, origin: Cell, target: Cell) -> str | None:
    if origin not in state.tiles:
        return _no_tile(origin)
    if origin == target:
        return f"{origin} must move at least one cell."
    route = state.grid.routes[origin].get(target)
    if route is None:
        return f"{origin} and {target} are not on one line: rows slide straight, never diagonally."
    lane, distance = route
    return _push_refusal(state, origin, lane.direction, distance)


def _push_refusal(state: State, cell: Cell, direction: Direction, distance: int = 1) -> str | None:
    lane = state.grid.lanes[cell].get(direction)
    if not lane or lane.next not in state.tiles or lane.behind in state.tiles:
        return _not_a_row_end(state, cell, direction)
    if (cell, direction) == state.ban:
        return Refusal(
            f"That row was just pushed the other way: {cell} cannot push it back "
            f"{direction} on this move."
        ).at(cell)
    room = sliding.room(state.tiles, lane, state.rules.contact)
    if distance > room:
        return _no_room(state, cell, direction, room)
    limit = state.rules.max_slide
    if limit and distance > limit:
        return f"That is too far: in this game a row moves {counted(limit, 'cell')} at the most."
    return None


def _not_a_row_end(state: State, cell: Cell, direction: Direction) -> str:
    front = sliding.row_from(state, cell, direction)[-1]
    back = sliding.row_from(state, cell, OPPOSITE[direction])[-1]
    if cell not in (front, back):
        ends = {back: direction, front: OPPOSITE[direction]}
        free = sorted(end for end, way in ends.items() if _can_push(state, end, way))
        advice = ", and that row cannot slide on this move"
        if free:
            advice = f": push {listing(free, 'or')}"
        return Refusal(f"{cell} is in the middle of its row{advice}.").at(cell)
    if back != cell and _can_push(state, back, direction):
        return Refusal(
            f"A row is pushed, never pulled: to move this one {direction}, push {back}."
        ).at(cell)
    if back != cell:
        return Refusal("A row is pushed, never pulled, and this one cannot go that way.").at(cell)
    line = "horizontal" if direction in ("left", "right") else "vertical"
    return Refusal(
        f"{cell} alone is not a row: it has no {line} neighbour to push, "
        "and a row never moves sideways."
    ).at(cell)


def _no_room(state: State, cell: Cell, direction: Direction, room: int) -> str:
    lane = state.grid.lanes[cell][direction]
    beyond = lane.ahead[len(sliding.row_from(state, cell, direction)) - 1 :]
    obstacle = next((ahead for ahead in beyond if ahead in state.tiles), None)
    room = min(room, state.rules.max_slide or room)
    advice = f"{cell} can go as far as {lane.ahead[room - 1]}" if room else "it is at the edge"
    if obstacle and state.rules.contact == "stop":
        return Refusal(f"The row is blocked by the tile on {obstacle}: {advice}.").at(obstacle)
    why = f"Pushing {cell} {direction} would take its row off the board: {advice}."
    return Refusal(why).at(lane.ahead[-1], direction)
