"""Choosing a move as one of the levels would."""

from __future__ import annotations

import random
from dataclasses import replace

from ..base.errors import IllegalMoveError
from ..game.game import Game, history_of
from ..rules.history import History
from ..rules.move import Move
from ..rules.position import Position
from ..rules.refusals import game_over
from .core.alphabeta import PROVED
from .core.heuristics import LIVELY
from .houserules import check_known
from .jit.builds import in_full, in_time, will_be_compiled
from .jit.linking import Backend
from .levels import LEVELS, RANDOM, Level, computer_name
from .search.deepening import Candidate, depths_for, ranked
from .search.running import Limits, Run
from .search.sampler import sample
from .search.traps import first_safe, hardest_to_hold, trickiest
from .search.workspace import Child, Style, Workspace

UNCOMPILED_SECONDS = 0.8
_UNCOMPILED_NODES = 200_000
"""The uncompiled limit where a seed must repeat. Only `expert` has a larger budget than this."""
_CONTEMPT = 40
_TRAP_MARGIN = 15
_TROUBLE = 60
"""A level that is further behind than this sets no traps, and looks out for itself."""
_ATTENTIVE = 30
"""After this many quiet moves a low level overlooks no removal, so that it seldom draws."""
_STANDSTILL = 300
"""What a level will give up so that some tile can still be isolated within two moves."""
# The part of the limits that may be spent before each later stage begins.
_BEFORE_TRAPS = 0.55
_BEFORE_CHECKING = 0.87
_BEFORE_SAMPLING = 0.15


def best_move(
    position: Position | Game,
    level: str = "expert",
    *,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int = 1,
) -> Move:
    """Return the move that a level, or "random", would play. A level minds a game's repetition.

    Without `seconds` it stops after a fixed amount of work, so that on one thread the same seed
    gives the same move.
    """
    history = history_of(position)
    limits = Limits(seconds, None, threads)
    return choose_as(computer_name(level), history, limits, seed)


def choose_as(name: str, history: History, limits: Limits, seed: int | None) -> Move:
    """Choose a move as the level of this name, or at random."""
    if name == RANDOM:
        return random_move(history, seed)
    return choose(history, LEVELS[name], limits, seed)


def random_move(history: History, seed: int | None) -> Move:
    if history.outcome:
        raise IllegalMoveError(game_over(history.outcome))
    return _generator(history.position, seed).choice(history.position.legal_moves())


def _generator(position: Position, seed: int | None) -> random.Random:
    return random.Random(None if seed is None else f"{seed} {position}")


def choose(history: History, level: Level, limits: Limits, seed: int | None) -> Move:
    """Choose a level's move, on the backend that suits the limits.

    A move that must repeat, or has no time set, is the one that the compiled engine makes.
    """
    size = history.position.size
    if limits.seconds is None and not will_be_compiled(size):
        if seed is None:
            limits = replace(limits, seconds=UNCOMPILED_SECONDS, nodes=None)
        else:
            limits = replace(limits, nodes=_UNCOMPILED_NODES)
    is_timed = limits.seconds is not None and (seed is None or level.sets_traps)
    ask = in_time if is_timed else in_full

    def question(backend: Backend, limits: Limits) -> Move:
        return choose_with(backend, history, level, limits, seed)

    return ask(size, question, limits)


def choose_with(
    backend: Backend, history: History, level: Level, limits: Limits, seed: int | None
) -> Move:
    """Choose a level's move on this backend."""
    position = history.position
    if history.outcome:
        raise IllegalMoveError(game_over(history.outcome))
    check_known(position.rules)
    if len(position.legal_moves()) == 1:
        return position.legal_moves()[0]
    rng = _generator(position, seed)
    searches = len(position.hand) <= level.exact_hand
    samples = not searches or (len(position.seats) > 2 and level.is_top)

    if limits.seconds is None or not level.sets_traps:
        nodes = level.sampling_nodes if samples or position.hand else level.nodes
        limits = replace(limits, nodes=min(nodes, limits.nodes or nodes))
    style = Style(_CONTEMPT, level.run if searches else max(level.run, 1), level.blindness)
    recall = None if limits.nodes else "play"
    run = Run(backend, history, limits, style, knows_endgames=level.sets_traps, recall=recall)
    for space in run.spaces:
        space.seed(rng.getrandbits(62))

    space = run.spaces[0]
    if not samples and level.sets_traps:
        return space.move(_carefully(run, level, rng))
    if not samples:
        return space.move(_loosely(run, history, level, rng))
    if searches:
        best = _ranked(run, level, rng, _BEFORE_SAMPLING, _TRAP_MARGIN)[0]
        if best.score > PROVED:
            return space.move(best.child)
    return space.move(sample(run, rng)[0].line[0])


def _loosely(run: Run, history: History, level: Level, rng: random.Random) -> Child:
    """Take a win if one is seen. Otherwise misjudge a little, and prefer a lively move."""
    margin = PROVED if level.restlessness else level.noise
    depths = depths_for(history.position, level.depth)
    unseen = _overlooked(run.spaces[0], level, rng)
    candidates = ranked(run, depths, rng, 1, margin=margin, left_out=unseen)
    if candidates[0].score > PROVED:
        return candidates[0].child
    moves = [candidate.child for candidate in candidates]
    lively = _appeals(run.spaces[0], history, moves, level.restlessness)
    scores = [
        candidate.score + rng.uniform(0, level.noise) + appeal
        for candidate, appeal in zip(candidates, lively, strict=True)
    ]
    return moves[scores.index(max(scores))]


def _overlooked(space: Workspace, level: Level, rng: random.Random) -> set[Move]:
    """Choose the removals that a low level does not notice. A push is seen whole or not at all."""
    if not level.oversight:
        return set()
    children = space.root_children()[0]
    removals = [space.move(child) for child in children if child.removes]
    chance = level.oversight * (1 - space.position.quiet / _ATTENTIVE)
    pushes = dict.fromkeys((move.origin, move.direction) for move in removals)
    unseen = {push for push in pushes if rng.random() < chance}
    missed = {move for move in removals if (move.origin, move.direction) in unseen}
    return missed if len(missed) < len(children) else set()


def _carefully(run: Run, level: Level, rng: random.Random) -> Child:
    """Choose the safe move that is hardest to answer, among those about as good as any."""
    candidates = _ranked(run, level, rng, _BEFORE_TRAPS, _TRAP_MARGIN)
    best = candidates[0]
    space = run.spaces[0]
    if best.score > PROVED:
        return best.child
    end = space.root_children()[1]
    if space.is_tabled and space.known_score(best.child) == 0:
        draws = [other.child for other in candidates if space.known_score(other.child) == 0]
        return run.on_first(lambda space: hardest_to_hold(space, draws, end))
    equals = [
        other
        for other in candidates
        if other.depth == best.depth
        and other.score > max(best.score - _TRAP_MARGIN, -PROVED)
        and other.child.seat != space.hero
    ]
    choice = best.child
    if len(equals) > 1 and equals[0] is best and best.score >= -_TROUBLE:
        choice = run.on_first(
            lambda space: trickiest(space, equals, end, best.depth), _BEFORE_CHECKING
        )
    elif not run.limits.nodes:
        # Time that was kept for traps goes to depth. The table makes the catching up quick.
        deeper = _ranked(run, level, rng, _BEFORE_CHECKING, _TRAP_MARGIN)
        if deeper[0].depth >= best.depth:
            choice = deeper[0].child
            candidates = deeper
    others = [other.child for other in candidates if other.child != choice and not other.is_lost]
    return run.on_first(lambda space: first_safe(space, [choice, *others], end))


def _ranked(
    run: Run, level: Level, rng: random.Random, until: float, margin: int
) -> list[Candidate]:
    depths = depths_for(run.spaces[0].position, level.depth)
    return ranked(run, depths, rng, until, margin=margin)


def _appeals(space: Workspace, history: History, moves: list[Child], urge: int) -> list[float]:
    """Return what each move gains by keeping the game going.

    Without this, the low levels would soon leave only rows that can never meet, and shuffle those
    to a draw. The `urge` counts once for each quiet move so far.
    """
    position = history.position
    end = space.root_children()[1]
    if position.hand or not urge:
        return [0] * len(moves)
    lives = [space.openings(child, end) / LIVELY for child in moves]
    repeats = [history.after(space.move(child)).times_seen - 1 for child in moves]
    if not any(lives) and position.is_dead():
        return [_STANDSTILL * times for times in repeats]  # The quickest way to the draw.

    def appeal(child: Child, life: float, times: int) -> float:
        if not life:  # A quiet move can usually be undone, and a removal never.
            return -_STANDSTILL * (3 if child.removes else 1)
        return urge * (position.quiet + 1) * (1 if child.removes else life - times)

    return list(map(appeal, moves, lives, repeats))
