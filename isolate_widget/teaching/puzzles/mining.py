"""Finding puzzles in the engine's own games."""

import random
from collections.abc import Iterator
from itertools import islice

from ...base.arguments import true_or_false, whole_number
from ...base.errors import IsolateError
from ...engine.player import best_move
from ...engine.search.running import Limits
from ...engine.solver import solve_within
from ...game.game import Game
from ...rules import transforms
from ...rules.notation import positions as notation
from ...rules.position import Position, state_of
from ...rules.seats import Size
from .puzzle import Puzzle
from .rating import main_line, win_puzzle

_NODES = 300_000
_PLACING_HAND = "RRYYBBGG"
"""With all 16 tiles, the last one placed can nearly always spoil a win."""
_MOST_MOVES = 9
_BARREN_GAMES = 2_000


def find_puzzles(
    count: int,
    *,
    turns: int = 2,
    players: int = 2,
    placing: bool = False,
    size: Size = 6,
    seed: int = 0,
) -> list[Puzzle]:
    """New puzzles that take exactly so many turns, at most one from a game.

    The same arguments give the same puzzles. None is a mirror image or a recolouring of another.
    """
    placing = true_or_false(placing, "placing")
    count, turns = (
        whole_number(count, "count"),
        whole_number(turns, "turns", least=1 + placing, most=5),
    )
    start = Position.start(players, size=size)
    if placing:
        start = Position.parse(str(start), hand=_PLACING_HAND)
    return list(
        islice(_mine(start, turns, placing, random.Random(f"{seed} {turns} {placing}")), count)
    )


def _mine(start: Position, turns: int, placing: bool, rng: random.Random) -> Iterator[Puzzle]:
    seen, barren = set(), 0
    while (barren := barren + 1) < _BARREN_GAMES:
        positions = list(_game(start, turns, placing, rng))
        rng.shuffle(positions)
        for position in positions:
            if (puzzle := _puzzle_at(position, turns)) and (
                shape := likeness(position)
            ) not in seen:
                seen.add(shape)
                barren = 0
                yield puzzle
                break
    raise IsolateError(f"{_BARREN_GAMES} games in a row held no such puzzle.")


def _game(start: Position, turns: int, placing: bool, rng: random.Random) -> Iterator[Position]:
    """The positions of one game in the phase that is wanted, with their quiet count at 0.

    The players are chosen to be just weak enough to allow such a win.
    """
    game = Game(start)
    while not game.outcome and game.position.quiet < 16 and (game.position.hand or not placing):
        position = game.position
        if (
            0 < len(position.hand) <= len(start.seats) * (turns - 1)
            if placing
            else not position.hand
        ):
            yield Position(state_of(position)._replace(quiet=0))
        if position.hand:
            level = "hard" if placing and position.turn == 1 else "beginner"
        else:
            level = "hard" if turns > 1 else rng.choice(["easy", "medium"])
        game.play(best_move(game, level, seed=rng.getrandbits(32)))


def likeness(position: Position) -> str:
    """Equal for boards that are mirror images, rotations or recolourings of one another."""
    board = state_of(position)._replace(seats=(), hand="", ban=None, turn=1, quiet=0)
    return notation.write(transforms.canonical(board, recolour=True))


def _puzzle_at(position: Position, turns: int) -> Puzzle | None:
    solved = solve_within(position, turns, Limits(nodes=_NODES))
    if solved.turns != turns or 3 * len(solved.first_moves) > len(position.legal_moves()):
        return None
    line = main_line(position, turns)
    return win_puzzle(line, turns) if len(line.own) <= _MOST_MOVES else None
