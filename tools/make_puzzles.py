"""Work out the shipped puzzles' solutions, grades and themes again.

Their positions stay, since learners' progress depends on the ids. `collection` finds only-move
puzzles in the endgame tables, as it found those that ship. No level plays, so a seed repeats.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from isolate_widget.engine.endgames.lookup import look_up
from isolate_widget.engine.proof import DRAW, Proof
from isolate_widget.rules.colours import COLOURS
from isolate_widget.rules.house import Rules
from isolate_widget.rules.move import Move
from isolate_widget.rules.position import Position
from isolate_widget.teaching.puzzles.mining import draw_puzzle, likeness, main_line, win_puzzle
from isolate_widget.teaching.puzzles.puzzle import GRADES, Puzzle, is_draw, read_file, to_line

Span = tuple[int, int]
"""The least and the most turns."""

_LONG_WINS = [(13, 15), (16, 18)]
"""The spans of the longest wins, which still end well inside the quiet limit."""
_WINS = {
    5: [(n, n) for n in (4, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11)] + _LONG_WINS,
    6: [(n, n) for n in (4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 10, 11, 12, 12)] + _LONG_WINS,
}
"""The span of each win to find, by the number of tiles."""
_DRAWS = [(3, 5)] * 5 + [(6, 8)] * 3 + [(9, 15)] * 2
"""The span of the slowest loss in each draw to find, for each number of tiles."""
_LEAST_MOVES = 6
_SLOW_LOSS = 3
_LEAST_SLOW_LOSSES = 3
_GROUPS = {5: [(5,), (3, 2)], 6: [(6,), (4, 2), (3, 3), (2, 2, 2)]}
"""By the number of tiles, the ways to split them so that none stands alone."""
_EMPTY = Position.start()
_ENDLESS = Rules(quiet_limit=None)

Finder = Callable[[Position, Sequence[Span]], tuple[Span, Puzzle] | None]


def collection(others: Iterable[Puzzle], seed: int = 0) -> list[Puzzle]:
    """Find the wins and then the draws, easiest first. None is like another, or like `others`."""
    seen = {likeness(puzzle.position) for puzzle in others}
    found: list[Puzzle] = []
    for tiles, wins in _WINS.items():
        positions = random_positions(tiles, random.Random(f"{seed} {tiles}"))
        found += _one_for_each(wins, only_win, positions, seen)
        found += _one_for_each(_DRAWS, only_draw, positions, seen)
    return sorted(found, key=lambda p: ("draw" in p.themes, p.grade, p.turns, p.id))


def _one_for_each(
    spans: Sequence[Span], finder: Finder, positions: Iterator[Position], seen: set[str]
) -> Iterator[Puzzle]:
    """Yield a new puzzle for each span, from the first positions that suit."""
    wanted = list(spans)
    while wanted:
        position = next(positions)
        found = finder(position, wanted)
        if found and likeness(position) not in seen:
            span, puzzle = found
            seen.add(likeness(position))
            wanted.remove(span)
            yield puzzle


def random_positions(tiles: int, rng: random.Random) -> Iterator[Position]:
    """Yield positions with all four colours, in groups that are grown at random."""
    while True:
        cells = set()
        for size in rng.choice(_GROUPS[tiles]):
            group = {rng.choice(_EMPTY.cells)}
            while len(group) < size:
                group.add(rng.choice(_EMPTY.neighbours(rng.choice(sorted(group)))))
            cells |= group
        colours = [*COLOURS, *rng.choices(COLOURS, k=tiles - len(COLOURS))]
        rng.shuffle(colours)
        if len(cells) == tiles:
            yield Position.from_cells(dict(zip(sorted(cells), colours, strict=True)))


def only_win(position: Position, wanted: Sequence[Span]) -> tuple[Span, Puzzle] | None:
    """Make a puzzle of a position in which just one move wins, in a wanted number of turns.

    It must have the top grade, so that the older puzzles keep their places, easiest first.
    """
    verdict = look_up(position)
    if not verdict or verdict.winner != position.turn:
        return None
    span = _span(verdict.turns, wanted)
    if not span or not _only_move(position, position.turn):
        return None
    puzzle = win_puzzle(main_line(position, verdict.turns), verdict.turns)
    return (span, puzzle) if puzzle.grade == GRADES else None


def only_draw(position: Position, wanted: Sequence[Span]) -> tuple[Span, Puzzle] | None:
    """Make a puzzle of a position in which one quiet move draws and several others lose slowly."""
    if look_up(position) != DRAW:
        return None
    move = _only_move(position, None)
    if not move:
        return None
    slow = [after.turns for _, after in _verdicts(position) if after.turns >= _SLOW_LOSS]
    if position.preview(move).isolated or len(slow) < _LEAST_SLOW_LOSSES:
        return None
    span = _span(max(slow), wanted)
    return (span, draw_puzzle(position, move, max(slow))) if span else None


def _span(turns: int, wanted: Sequence[Span]) -> Span | None:
    return next((span for span in wanted if span[0] <= turns <= span[1]), None)


def _only_move(position: Position, winner: int | None) -> Move | None:
    """Return the move that leads to this winner, if there is just one among enough others."""
    if len(position.legal_moves()) < _LEAST_MOVES:
        return None
    good = list(islice((move for move, after in _verdicts(position) if after.winner == winner), 2))
    return good[0] if len(good) == 1 else None


def _verdicts(position: Position) -> Iterator[tuple[Move, Proof]]:
    """Yield each move with its verdict. The quiet limit is lifted, so the slowest win is seen."""
    endless = position.replace(rules=_ENDLESS)
    for move in position.legal_moves():
        verdict = look_up(endless.play(move))
        assert verdict
        yield move, verdict


DATA = Path(__file__).parents[1] / "isolate_widget" / "teaching" / "data"


def reworked(puzzle: Puzzle) -> Puzzle:
    """Give a win its shortest solution, and the grade and themes that follow from that."""
    if is_draw(puzzle):
        return puzzle
    return win_puzzle(main_line(puzzle.position, puzzle.turns), puzzle.turns)


if __name__ == "__main__":
    for name in ("puzzles.jsonl", "endgames.jsonl"):
        found = sorted(map(reworked, read_file(name)), key=lambda p: (is_draw(p), p.grade))
        lines = [f"{to_line(puzzle)}\n" for puzzle in found]
        (DATA / name).write_text("".join(lines), encoding="utf-8", newline="\n")
