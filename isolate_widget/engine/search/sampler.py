"""Ranking the moves by Monte Carlo tree search."""

from __future__ import annotations

import random
from collections.abc import Collection
from dataclasses import dataclass

from ...rules.move import Move
from ..core import layout
from ..core.primitives import Buffer
from ..core.sampling import CHILDREN, FULL_REWARD, NODE, TOTAL, VISITS
from .running import Run
from .workspace import Child, Workspace

_MOST_NODES = 400_000
_TRUSTED_VISITS = 60


@dataclass
class Sample:
    """What the playouts found out about one move."""

    line: list[Child]
    """The move, and the most visited ones after it. Their positions in memory are stale."""
    visits: int
    rewards: list[float]
    """Each seat's mean reward, from 0 for a certain loss to 1 for a certain win."""


def sample(run: Run, rng: random.Random, left_out: Collection[Move] = ()) -> list[Sample]:
    """Return the moves, most visited first. Each thread grows a tree of its own."""
    for space in run.spaces:
        space.seed(rng.getrandbits(62))
    nodes = min(run.scale // 20, _MOST_NODES) + 2 * layout.MOST_MOVES
    trees = run.on_all(lambda space: space.grow_tree(nodes, left_out))
    space = run.spaces[0]
    samples = []
    children, end = space.root_children()
    for index, child in enumerate(children):
        if left_out and space.move(child) in left_out:
            continue
        found = [(tree, int(tree[CHILDREN]) + index * NODE) for tree in trees if tree[CHILDREN]]
        visits = sum(int(tree[node + VISITS]) for tree, node in found)
        totals = [
            sum(int(tree[node + TOTAL + seat]) for tree, node in found)
            for seat in range(len(space.position.seats))
        ]
        rewards = [total / FULL_REWARD / max(visits, 1) for total in totals]
        line = _main_line(space, *found[0], child, end) if found else [child]
        samples.append(Sample(line, visits, rewards))
    rng.shuffle(samples)
    return sorted(samples, key=lambda found: (-found.visits, -found.rewards[space.hero]))


def _main_line(space: Workspace, tree: Buffer, node: int, child: Child, end: int) -> list[Child]:
    line = [child]
    while tree[node + CHILDREN] and tree[node + VISITS] >= _TRUSTED_VISITS:
        children, end = space.children(line[-1], end)
        nodes = {child: int(tree[node + CHILDREN]) + i * NODE for i, child in enumerate(children)}
        line.append(max(nodes, key=lambda child: tree[nodes[child] + VISITS]))
        node = nodes[line[-1]]
    return line
