"""Making puzzles: finding them in the engine's own games, and giving each a grade and themes."""

import bisect
import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise

from ...base.arguments import true_or_false, whole_number
from ...base.errors import IsolateError
from ...base.words import counted, quoted
from ...coach.wins import win_this_turn
from ...engine.player import best_move
from ...engine.search.running import Limits
from ...engine.solver import MAX_TURNS, solve_within
from ...game.game import Game
from ...rules import transforms
from ...rules.history import History
from ...rules.house import Rules
from ...rules.move import Move
from ...rules.notation import positions as notation
from ...rules.position import Effect, Position, state_of
from ...rules.seats import Size
from .. import goals
from ..judging import oracle, referee
from ..judging.attempt import Attempt
from ..step import Step
from .puzzle import SAVE, THEMES, Puzzle, read_themes

_NODES = 300_000
_PLACING_HAND = "RRYYBBGG"
"""With all 16 tiles, the last one placed can nearly always spoil a win."""
_MOST_MOVES = 9
_LONGEST_LULL = 16
"""A game is dropped after so many moves in a row that isolate nothing."""
_BARREN_GAMES = 2_000
"""The search gives up after so many games in a row with no new puzzle."""
_MOST_DROPPED = 500
"""It also gives up after so many finds in a row that were not wanted."""
_GRADE_FLOORS = (5.5, 9, 13, 18)
"""The points at which grades 2 to 5 start."""
_POINTS_PER_TURN = 2


def find_puzzles(
    count: int,
    *,
    turns: int = 2,
    players: int = 2,
    placing: bool = False,
    size: Size = 6,
    rules: Rules | None = None,
    theme: str | Iterable[str] = (),
    where: Callable[[Puzzle], object] | None = None,
    seed: int = 0,
) -> list[Puzzle]:
    """Find new puzzles that take exactly so many turns, at most one from a game.

    A find is kept if it has every theme given and `where(puzzle)` is true. A search that goes long
    without keeping one raises `IsolateError`. The same arguments give the same puzzles, and none is
    a mirror image or a recolouring of another.
    """
    themes = read_themes(theme)
    placing = true_or_false(placing, "placing") or "placing" in themes
    count = whole_number(count, "count")
    turns = whole_number(turns, "turns", least=2 if placing else 1, most=5)
    _check_possible(themes, turns, placing)
    if where is not None and not callable(where):
        raise IsolateError(f"where must be like lambda p: p.grade > 2, not {quoted(where)}.")
    start = Position.start(players, size=size, rules=rules)
    if placing:
        start = Position.parse(str(start), hand=_PLACING_HAND)

    def is_wanted(puzzle: Puzzle) -> bool:
        return themes.issubset(puzzle.themes) and (where is None or bool(where(puzzle)))

    rng = random.Random(f"{seed} {turns} {placing}")
    return list(islice(_mine(start, turns, placing, is_wanted, rng), count))


def _check_possible(themes: set[str], turns: int, placing: bool) -> None:
    """Refuse a theme that no find could have."""
    if "draw" in themes:
        raise IsolateError("Only wins can be found. For draws, use puzzles(theme='draw').")
    if turns == 1 and (clash := themes & {"quiet", "ban", "gift"}):
        raise IsolateError(f"The theme {min(clash)!r} needs a reply, so turns must be 2 or more.")
    if placing and (clash := themes & {"quiet", "endgame"}):
        raise IsolateError(f"A placing puzzle cannot have the theme {min(clash)!r}.")


def _mine(
    start: Position,
    turns: int,
    placing: bool,
    is_wanted: Callable[[Puzzle], bool],
    rng: random.Random,
) -> Iterator[Puzzle]:
    """Play game after game, and yield one new and wanted puzzle from each that has any."""
    seen = set()
    games = 0
    dropped = 0
    while games < _BARREN_GAMES and dropped < _MOST_DROPPED:
        games += 1
        positions = list(_game(start, turns, placing, rng))
        rng.shuffle(positions)
        for position in positions:
            puzzle = _puzzle_at(position, turns)
            if not puzzle or likeness(position) in seen:
                continue
            if is_wanted(puzzle):
                seen.add(likeness(position))
                games = 0
                dropped = 0
                yield puzzle
                break
            dropped += 1
    cause = f"theme or where dropped all {dropped} finds" if dropped else "there was no new one"
    advice = f"Ask for {len(seen)} to get those, or loosen" if seen else "Loosen"
    raise IsolateError(
        f"The search gave up with {counted(len(seen), 'puzzle')} found: in its last "
        f"{counted(games, 'game')}, {cause}. {advice} the conditions."
    )


def _game(start: Position, turns: int, placing: bool, rng: random.Random) -> Iterator[Position]:
    """Play one game, and yield its positions in the wanted phase, with their quiet count at 0.

    The players are chosen to be just weak enough to allow such a win.
    """
    # In a placing puzzle, the tiles must all be down before the winner's last turn.
    hand_sizes = range(1, len(start.seats) * (turns - 1) + 1) if placing else [0]
    game = Game(start)
    while not game.outcome and game.position.quiet < _LONGEST_LULL:
        position = game.position
        if placing and not position.hand:
            return
        if len(position.hand) in hand_sizes:
            yield Position(state_of(position)._replace(quiet=0))
        if position.hand:
            level = "hard" if placing and position.turn == 1 else "beginner"
        else:
            level = "hard" if turns > 1 else rng.choice(["easy", "medium"])
        game.play(best_move(game, level, seed=rng.getrandbits(32)))


def likeness(position: Position) -> str:
    """Return a key that a board shares with its mirror images, rotations and recolourings."""
    board = state_of(position)._replace(seats=(), hand="", ban=None, turn=1, quiet=0)
    return notation.write(transforms.canonical(board, recolour=True))


def _puzzle_at(position: Position, turns: int) -> Puzzle | None:
    """Make a puzzle of a win in just so many turns, if at most a third of the moves lead to it."""
    solved = solve_within(position, turns, Limits(nodes=_NODES))
    if solved.turns != turns or 3 * len(solved.first_moves) > len(position.legal_moves()):
        return None
    line = main_line(position, turns)
    return win_puzzle(line, turns) if len(line.own) <= _MOST_MOVES else None


def missed_at(after: History) -> Puzzle | None:
    """Make a puzzle of the position before a move, if that missed an easy win or an easy save."""
    before = after.before
    if not (before and after.effect) or before.position.hand:
        return None
    seat = after.effect.seat
    position = Position(state_of(before.position)._replace(quiet=0))
    had = win_this_turn(History.starting_at(position), seat)
    if had:
        is_kept = after.position.turn == seat and win_this_turn(after, seat)
        return win_puzzle(main_line(position, 1), 1) if had.is_easy and not is_kept else None
    loss = after.position.turn != seat and win_this_turn(after, after.position.turn)
    if not (loss and loss.is_easy):
        return None
    step = Step("", position, goals.avoid_losing(1))
    saved = referee.solution(step, referee.begin(step))
    return Puzzle(position, 1, 1, (SAVE,), saved.moves) if saved else None


def main_line(position: Position, turns: int) -> Attempt:
    """Play out the most direct win, against the referee's defence."""
    step = Step("", position, goals.win(turns))
    solved = referee.solution(step, referee.begin(step))
    assert solved
    return solved


def win_puzzle(line: Attempt, turns: int) -> Puzzle:
    """Make the puzzle that a winning line solves."""
    points = float(_POINTS_PER_TURN * (turns - 1))
    position = line.start
    left = turns
    for effect in line.effects:
        if effect.seat == line.seat:
            points += _move_points(position, oracle.winning_moves(position, left))
            if effect.position.turn != line.seat:
                left -= 1
        position = effect.position
    unbanned = _without_the_ban(line)
    needs_ban = unbanned and oracle.turns_to_win(unbanned, line.seat, turns - 1) is None
    return Puzzle(line.start, turns, _grade(points), _themes(line, ban=needs_ban), line.moves)


def draw_puzzle(position: Position, move: Move, slowest_loss: int) -> Puzzle:
    """Make the puzzle in which only this move, which ends the turn, holds the draw."""
    line = Attempt(History.starting_at(position), position.turn).after(move)
    points = _POINTS_PER_TURN * (slowest_loss - 1) + _move_points(position, [move])
    unbanned = _without_the_ban(line)
    needs_ban = unbanned and oracle.turns_to_win(unbanned, unbanned.turn, MAX_TURNS)
    return Puzzle(position, 1, _grade(points), _themes(line, ban=needs_ban, draw=True), line.moves)


def _grade(points: float) -> int:
    return 1 + bisect.bisect(_GRADE_FLOORS, points)


def _move_points(position: Position, good: Sequence[Move]) -> float:
    """Score one move of a solution: a point, more if few moves work, more if wrong ones tempt."""

    def appeal(effect: Effect) -> int:
        own = position.seats[effect.seat]
        return sum(2 if colour in own else 1 for colour in effect.isolated.values())

    appeals = {move: appeal(position.preview(move)) for move in position.legal_moves()}
    bar = max(1, *(appeals[move] for move in good))
    tempting = sum(appeals[move] >= bar for move in appeals if move not in good)
    return 1 + math.log2(len(appeals) / len(good)) / 2 + math.log2(1 + tempting)


def _without_the_ban(line: Attempt) -> Position | None:
    """Return the position after the first turn with its ban lifted, or None if that turn wins."""
    for effect in line.own:
        if effect.position.turn != line.seat:
            return Position(state_of(effect.position)._replace(ban=None))
    return None


def _themes(line: Attempt, **proved: object) -> tuple[str, ...]:
    """List the themes that a line's moves show, with those that the caller has `proved`."""
    start = line.start
    own = line.own
    rivals = "".join(colours for seat, colours in start.seats.items() if seat != line.seat)
    has = proved | {
        "placing": start.hand,
        "run": any(a.extra_move and b.extra_move for a, b in pairwise(own)),
        "double": any(len(effect.isolated) > 1 for effect in own),
        "quiet": not start.hand and not own[0].isolated,
        "sacrifice": any(colour in rivals for colour in line.taken),
        "gift": line.effects[-1].seat != line.seat,
        "endgame": not start.hand and len(start.tiles) <= 6,
    }
    return tuple(theme for theme in THEMES if has.get(theme))
