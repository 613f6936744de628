"""Choosing a move."""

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
from .jit.builds import Backend
from .jit.waiting import in_full, in_time, will_be_compiled
from .levels import LEVELS, RANDOM, Level, computer_name
from .search.deepening import Candidate, depths_for, ranked
from .search.liveliness import appeals
from .search.running import Limits, Run
from .search.sampler import sample
from .search.traps import first_safe, hardest_to_hold, trickiest
from .search.workspace import Child, Style

UNCOMPILED_SECONDS = 0.8
_UNCOMPILED_NODES = 200_000
"""In place of those seconds, where a seed must repeat. Only `expert` has a larger budget."""
_CONTEMPT = 40
_TRAP_MARGIN = 15
_TROUBLE = 60
"""A level that is further behind than this sets no traps, and looks out for itself."""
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
    """The move that a level, or "random", would play. Given a `Game`, a level minds repetition.

    Without `seconds` it stops after a fixed amount of work, so that on one thread the same seed
    gives the same move.
    """
    history, limits = history_of(position), Limits(seconds, None, threads)
    return choose_as(computer_name(level), history, limits, seed)


def choose_as(name: str, history: History, limits: Limits, seed: int | None) -> Move:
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
    """A move that is to repeat, or has no time set, is the one that the compiled engine makes."""
    size = history.position.size
    if limits.seconds is None and not will_be_compiled(size):
        seconds, nodes = (UNCOMPILED_SECONDS, None) if seed is None else (None, _UNCOMPILED_NODES)
        limits = replace(limits, seconds=seconds, nodes=nodes)
    is_timed = limits.seconds is not None and (seed is None or level.sets_traps)
    ask = in_time if is_timed else in_full
    return ask(
        size, lambda backend, limits: choose_with(backend, history, level, limits, seed), limits
    )


def choose_with(
    backend: Backend, history: History, level: Level, limits: Limits, seed: int | None
) -> Move:
    position = history.position
    if history.outcome:
        raise IllegalMoveError(game_over(history.outcome))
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

    move = run.spaces[0].move
    if not samples:
        return move(
            _carefully(run, level, rng) if level.sets_traps else _loosely(run, history, level, rng)
        )
    if (
        searches
        and (best := _ranked(run, level, rng, _BEFORE_SAMPLING, _TRAP_MARGIN)[0]).score > PROVED
    ):
        return move(best.child)
    return move(sample(run, rng)[0].line[0])


def _loosely(run: Run, history: History, level: Level, rng: random.Random) -> Child:
    """It takes a win that it sees. Otherwise it misjudges a little, and prefers a lively move."""
    candidates = _ranked(run, level, rng, 1, PROVED if level.restlessness else level.noise)
    if candidates[0].score > PROVED:
        return candidates[0].child
    moves = [candidate.child for candidate in candidates]
    lively = appeals(run.spaces[0], history, moves, level.restlessness)
    scores = [
        candidate.score + rng.uniform(0, level.noise) + appeal
        for candidate, appeal in zip(candidates, lively, strict=True)
    ]
    return moves[scores.index(max(scores))]


def _carefully(run: Run, level: Level, rng: random.Random) -> Child:
    """Of the moves that are about as good as any, the one that is hardest to answer, if safe."""
    candidates = _ranked(run, level, rng, _BEFORE_TRAPS, _TRAP_MARGIN)
    best, space = candidates[0], run.spaces[0]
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
            choice, candidates = deeper[0].child, deeper
    others = [other.child for other in candidates if other.child != choice and not other.is_lost]
    return run.on_first(lambda space: first_safe(space, [choice, *others], end))


def _ranked(
    run: Run, level: Level, rng: random.Random, until: float, margin: int
) -> list[Candidate]:
    depths = depths_for(run.spaces[0].position, level.depth)
    return ranked(run, depths, rng, until, margin=margin)
