"""Finding puzzles in the engine's own games, and grading them."""

import bisect
import math
import random
from collections.abc import Iterator
from itertools import islice, pairwise

from ..engine.player import best_move
from ..engine.running import Limits
from ..engine.solver import solve_within
from ..game.game import Game, history_of
from ..rules import notation, transforms
from ..rules.errors import IsolateError
from ..rules.numbers import whole_number
from ..rules.position import Effect, Position, state_of
from ..rules.seats import Size
from . import oracle
from .play import Play
from .puzzle import THEMES, Puzzle

_NODES = 300_000
_PLACING_HAND = "RRYYBBGG"
"""With all 16 tiles, the last one placed can nearly always spoil a win."""
_MOST_MOVES = 9
_BARREN_GAMES = 2_000
_GRADE_FLOORS = (5.5, 9, 13, 18)

_SHIPPED = [
    # count, players, turns, placing
    (120, 2, 1, False),
    (70, 2, 2, False),
    (35, 2, 3, False),
    (24, 2, 2, True),
    (35, 3, 1, False),
    (35, 4, 1, False),
]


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
    play, difficulty = Play(history_of(position), position.turn), 2.0 * (turns - 1)
    while not play.outcome:
        left, now = turns - play.turns_spent, play.position
        if play.awaits_reply:
            play = play.after(oracle.stubborn_move(now, play.seat, left))
            continue
        effects, good = list(map(now.preview, now.legal_moves())), oracle.winning_moves(now, left)
        difficulty += _difficulty(effects, [effect for effect in effects if effect.move in good])
        play = play.after(good[0])
    if len(play.own) > _MOST_MOVES:
        return None
    grade = 1 + bisect.bisect(_GRADE_FLOORS, difficulty)
    return Puzzle(position, turns, grade, _themes(play, turns), play.moves)


def _difficulty(moves: list[Effect], good: list[Effect]) -> float:
    """One move's share: a point, more if few moves work, and more if wrong ones tempt."""

    def appeal(effect: Effect) -> int:
        own = effect.position.seats[effect.seat]
        return sum(2 if colour in own else 1 for colour in effect.isolated.values())

    bar = max(map(appeal, good))
    tempting = sum(appeal(effect) >= max(bar, 1) for effect in moves if effect not in good)
    return 1 + math.log2(len(moves) / len(good)) / 2 + math.log2(1 + tempting)


def _themes(play: Play, turns: int) -> tuple[str, ...]:
    start, own = play.history.moments()[0].position, play.own
    rivals = "".join(colours for seat, colours in start.seats.items() if seat != play.seat)
    handed_over = next((e.position for e in own if e.position.turn != play.seat), None)
    unbanned = handed_over and Position(state_of(handed_over)._replace(ban=None))
    has = {
        "placing": start.hand,
        "run": any(a.extra_move and b.extra_move for a, b in pairwise(own)),
        "double": any(len(effect.isolated) > 1 for effect in own),
        "quiet": not start.hand and not own[0].isolated,
        "sacrifice": any(colour in rivals for colour in play.taken),
        "ban": unbanned and oracle.turns_to_win(unbanned, play.seat, turns - 1) is None,
        "gift": play.effects[-1].seat != play.seat,
        "endgame": not start.hand and len(start.tiles) <= 6,
    }
    return tuple(theme for theme in THEMES if has[theme])


def collection() -> list[Puzzle]:
    """The puzzles that ship. `tools/make_puzzles.py` writes them out."""
    found = [
        puzzle
        for count, players, turns, placing in _SHIPPED
        for puzzle in find_puzzles(count, turns=turns, players=players, placing=placing)
    ]
    distinct = {likeness(puzzle.position): puzzle for puzzle in found}.values()
    return sorted(distinct, key=lambda puzzle: (puzzle.grade, puzzle.id))
