"""The moves of a position, as Monte Carlo tree search rates them."""

from __future__ import annotations

import random
from dataclasses import dataclass

from .core import layout
from .core.bits import Buffer
from .core.sampling import CHILDREN, FULL_REWARD, NODE, TOTAL, VISITS
from .running import Run
from .workspace import Child, Workspace

_MOST_NODES = 400_000


@dataclass
class Sample:
    child: Child
    visits: int
    share: float
    """The mover's mean reward, from 0 for a certain loss to 1 for a certain win."""


def sample(run: Run, rng: random.Random) -> list[Sample]:
    """The moves, most visited first. Each thread grows a tree of its own."""
    for space in run.spaces:
        space.memory[layout.RANDOM] = rng.getrandbits(62)
    nodes = min(run.scale // 20, _MOST_NODES) + 2 * layout.MOST_MOVES
    trees = run.on_all(lambda space: _grow(space, nodes))
    space = run.spaces[0]
    samples = []
    for index, child in enumerate(space.root_children()[0]):
        found = [(tree, tree[CHILDREN] + index * NODE) for tree in trees if tree[CHILDREN]]
        visits = sum(int(tree[node + VISITS]) for tree, node in found)
        total = sum(int(tree[node + TOTAL + space.hero]) for tree, node in found)
        samples.append(Sample(child, visits, total / FULL_REWARD / max(visits, 1)))
    rng.shuffle(samples)
    return sorted(samples, key=lambda found: (-found.visits, -found.share))


def _grow(space: Workspace, nodes: int) -> Buffer:
    tree = space.kernel.allocate(nodes * NODE)
    space.memory[layout.TREE_END], space.memory[layout.TREE_LIMIT] = NODE, len(tree)
    space.kernel.sampling(space.memory, space.table, tree, space.root)
    return tree
