"""The rules' positions and moves as the numbers of `core.layout`."""

from collections import Counter

from ...rules.cells import STEPS, Cell, Direction, cell_at
from ...rules.colours import COLOURS
from ...rules.move import PASS, Move
from ...rules.position import Position
from ..core import layout

WAYS: tuple[Direction, ...] = ("right", "up", "left", "down")
FAR = 10_000
"""A quiet limit that no search can reach."""


def rule_settings(position: Position) -> dict[int, int]:
    """By address."""
    rules = position.rules
    owns = [sum(1 << COLOURS.index(c) for c in colours) for colours in position.seats.values()]
    return {
        layout.SEATS: len(owns),
        layout.OWNED: sum(owns),
        layout.PUSHES: int(rules.contact == "push"),
        layout.OWN_ONLY: int(rules.extra_turn == "own"),
        layout.MAX_SLIDE: min(rules.max_slide or 12, 12),
        layout.QUIET_LIMIT: min(rules.quiet_limit or FAR, FAR),
        **{layout.OWNS + seat: colours for seat, colours in enumerate(owns)},
    }


def board_mask(size: tuple[int, int], stride: int) -> int:
    width, height = size
    return sum((2**width - 1) << (y * stride) for y in range(height))


def tile_masks(position: Position, stride: int) -> list[int]:
    masks = [0, 0, 0]
    for cell, colour in position.tiles.items():
        for plane, has in enumerate([True, colour in "YG", colour in "BG"]):
            masks[plane] |= has << _index(cell, stride)
    return masks


def state_word(position: Position, stride: int) -> int:
    limit, ban, hand = position.rules.quiet_limit, position.ban, Counter(position.hand)
    quiet = min(limit, FAR) - min(limit - position.quiet, FAR) if limit else 0
    state = (position.turn - 1) | (quiet << layout.QUIET_SHIFT)
    if position.outcome:  # Any end will do to say that there are no moves.
        state |= (position.outcome.winner or position.turn) << layout.WINNER_SHIFT
    if ban:
        push = (_index(ban.cell, stride) << 2) | WAYS.index(ban.direction)
        state |= (push + 1) << layout.BAN_SHIFT
    for index, colour in enumerate(COLOURS):
        state |= hand[colour] << (layout.HAND_SHIFT + 3 * index)
    return state


def move_of(code: int, stride: int) -> Move:
    if code == layout.PASS:
        return PASS
    y, x = divmod(code >> 6, stride)
    way, distance = (code >> 4) & 3, code & 15
    if not distance:
        return Move(colour=COLOURS[way], target=cell_at(x, y))
    dx, dy = STEPS[WAYS[way]]
    return Move(origin=cell_at(x, y), target=cell_at(x + dx * distance, y + dy * distance))


def _index(cell: Cell, stride: int) -> int:
    return cell.y * stride + cell.x
