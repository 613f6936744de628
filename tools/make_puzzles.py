"""Find the endgame puzzles again, which takes a few minutes and gives the same ones.

They are only-move puzzles from the endgame tables. No level plays, so a seed always repeats.

`puzzles.jsonl` is only read. It came from an engine that played differently, so it cannot be made
again, and learners' progress depends on its ids.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from isolate_widget.engine.endgames.verdicts import Verdict, look_up
from isolate_widget.rules.colours import COLOURS
from isolate_widget.rules.house import Rules
from isolate_widget.rules.move import Move
from isolate_widget.rules.position import Position
from isolate_widget.teaching.puzzles.mining import likeness
from isolate_widget.teaching.puzzles.puzzle import GRADES, Puzzle, read_file, to_line
from isolate_widget.teaching.puzzles.rating import draw_puzzle, main_line, win_puzzle

Span = tuple[int, int]
"""The least and the most turns."""

_LONG_WINS = [(13, 15), (16, 18)]
"""Even these end well inside the quiet limit."""
_WINS = {
    5: [(n, n) for n in (4, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 9, 10, 11)] + _LONG_WINS,
    6: [(n, n) for n in (4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 10, 11, 12, 12)] + _LONG_WINS,
}
"""By the number of tiles, a span for each puzzle."""
_DRAWS = [(3, 5)] * 5 + [(6, 8)] * 3 + [(9, 15)] * 2
"""For each number of tiles. A draw's span is that of its slowest loss."""
_LEAST_MOVES = 6
_SLOW_LOSS, _LEAST_SLOW_LOSSES = 3, 3
_GROUPS = {5: [(5,), (3, 2)], 6: [(6,), (4, 2), (3, 3), (2, 2, 2)]}
"""By the number of tiles, the ways to split them so that none stands alone."""
_EMPTY = Position.start()
_ENDLESS = Rules(quiet_limit=None)

Finder = Callable[[Position, Sequence[Span]], tuple[Span, Puzzle] | None]


def collection(others: Iterable[Puzzle], seed: int = 0) -> list[Puzzle]:
    """Wins and then draws, easiest first. None is like another, or like one of the others."""
    seen, found = {likeness(puzzle.position) for puzzle in others}, list[Puzzle]()
    for tiles, wins in _WINS.items():
        positions = random_positions(tiles, random.Random(f"{seed} {tiles}"))
        found += _one_for_each(wins, only_win, positions, seen)
        found += _one_for_each(_DRAWS, only_draw, positions, seen)
    return sorted(found, key=lambda p: ("draw" in p.themes, p.grade, p.turns, p.id))


def _one_for_each(
    spans: Sequence[Span], finder: Finder, positions: Iterator[Position], seen: set[str]
) -> Iterator[Puzzle]:
    wanted = list(spans)
    while wanted:
        position = next(positions)
        if (found := finder(position, wanted)) and (shape := likeness(position)) not in seen:
            seen.add(shape)
            wanted.remove(found[0])
            yield found[1]


def random_positions(tiles: int, rng: random.Random) -> Iterator[Position]:
    """Each has all four colours, in groups that were grown at random."""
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
    """It has the top grade, so that the puzzles before it keep their places, easiest first."""
    verdict = look_up(position)
    if not verdict or verdict.winner != position.turn or not (span := _span(verdict.turns, wanted)):
        return None
    if not _only_move(position, position.turn):
        return None
    puzzle = win_puzzle(main_line(position, verdict.turns), verdict.turns)
    return (span, puzzle) if puzzle.grade == GRADES else None


def only_draw(position: Position, wanted: Sequence[Span]) -> tuple[Span, Puzzle] | None:
    """The move that holds is a quiet one, and several of the others lose slowly."""
    if look_up(position) != Verdict(None) or not (move := _only_move(position, None)):
        return None
    slow = [after.turns for _, after in _verdicts(position) if after.turns >= _SLOW_LOSS]
    if position.preview(move).isolated or len(slow) < _LEAST_SLOW_LOSSES:
        return None
    span = _span(max(slow), wanted)
    return span and (span, draw_puzzle(position, move, max(slow)))


def _span(turns: int, wanted: Sequence[Span]) -> Span | None:
    return next((span for span in wanted if span[0] <= turns <= span[1]), None)


def _only_move(position: Position, winner: int | None) -> Move | None:
    """The move that leads to this winner, if there is just one and it is among enough others."""
    if len(position.legal_moves()) < _LEAST_MOVES:
        return None
    good = list(islice((move for move, after in _verdicts(position) if after.winner == winner), 2))
    return good[0] if len(good) == 1 else None


def _verdicts(position: Position) -> Iterator[tuple[Move, Verdict]]:
    """After each move. With no quiet limit, even the slowest win is seen."""
    endless = position.replace(rules=_ENDLESS)
    for move in position.legal_moves():
        verdict = look_up(endless.play(move))
        assert verdict
        yield move, verdict


DATA = Path(__file__).parents[1] / "isolate_widget" / "teaching" / "data"

if __name__ == "__main__":
    lines = [f"{to_line(puzzle)}\n" for puzzle in collection(read_file("puzzles.jsonl"))]
    (DATA / "endgames.jsonl").write_text("".join(lines), encoding="utf-8", newline="\n")
