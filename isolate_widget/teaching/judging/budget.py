"""Limits on a lesson's searches. They count work, so that every machine stops at the same point."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

_MOVES_PER_SECOND = 15_000
_NODES_PER_SECOND = 5_000_000
_MOVES_PER_QUESTION = 5
"""Setting up the engine for a question takes about as long as trying so many moves."""


class OutOfBudgetError(Exception):
    """A search needed more work than it was given."""


class Budget(NamedTuple):
    """An amount of work. It has two parts, since compiling speeds up only the engine's."""

    moves: float
    """The moves that are tried in Python."""
    nodes: float
    """The positions that the engine visits or makes."""

    @staticmethod
    def of_seconds(seconds: float) -> Budget:
        """Return roughly the work that an ordinary computer with numba does in that time."""
        return Budget(seconds * _MOVES_PER_SECOND, seconds * _NODES_PER_SECOND)


class _Account:
    """A running count of what one search has spent."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.moves = 0
        self.nodes = 0
        self.questions: set[Hashable] = set()

    def spend(self, moves: int, nodes: int) -> None:
        self.moves += moves
        self.nodes += nodes
        if self.moves > self.budget.moves or self.nodes > self.budget.nodes:
            raise OutOfBudgetError


_account: ContextVar[_Account | None] = ContextVar("account", default=None)


@contextmanager
def limited_to(budget: Budget) -> Iterator[None]:
    """Make the searches inside it raise `OutOfBudgetError` once they have spent the budget."""
    token = _account.set(_Account(budget))
    try:
        yield
    finally:
        _account.reset(token)


def nodes_allowed(most: int) -> int:
    """Return the nodes that one proof may have: `most`, or the whole budget if that is less."""
    account = _account.get()
    return math.ceil(min(most, account.budget.nodes)) if account else most


def spend_on_moves(count: int) -> None:
    """Count moves that are about to be tried."""
    if account := _account.get():
        account.spend(count, 0)


def spend_on_question(question: Hashable, nodes: int) -> None:
    """Count the engine's work on a question, the first time that this search asks it.

    An answer that an earlier search left in a cache costs as much as a fresh one.
    """
    account = _account.get()
    if account and question not in account.questions:
        account.questions.add(question)
        account.spend(_MOVES_PER_QUESTION, nodes)
