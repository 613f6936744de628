"""The engine's moves are those of the rules, in each of its three forms."""

import itertools

import pytest
from hypothesis import given, settings

from isolate_widget import InvalidPositionError, IsolateError, Position, perft
from isolate_widget.engine.core import layout
from isolate_widget.engine.jit.builds import backend_for
from isolate_widget.engine.jit.linking import MaskLayout, uncompiled
from isolate_widget.engine.search.running import Limits, Run
from isolate_widget.game.game import history_of
from tests.cases import load
from tests.examples import games, positions_of, rules


def backends_for(position):
    return {
        backend_for(position.size),
        backend_for((12, 12)),
        uncompiled(MaskLayout.for_board(position.size)),
    }


def check_successors(position, backend):
    space = Run(backend, history_of(position), Limits(nodes=1)).spaces[0]
    children, spare = space.root_children()
    assert sorted(str(space.move(c)) for c in children) == sorted(map(str, position.legal_moves()))
    for child in children:
        effect = position.preview(space.move(child))
        outcome = effect.position.outcome
        assert child.removes == bool(effect.isolated)
        assert child.winner == (outcome.winner - 1 if outcome and outcome.winner else None)
        made, due = space.words(child), space.words(space.put(effect.position, spare))
        assert made[:-1] == due[:-1]
        if not outcome or outcome.winner:
            # With no limit, the engine counts quiet moves from wherever it starts.
            mask = -1 if position.rules.quiet_limit else (1 << layout.QUIET_SHIFT) - 1
            assert made[-1] & mask == due[-1] & mask


@given(games)
def test_successors_are_the_rules_own_in_every_variant(game):
    for position in positions_of(game)[::-4]:
        for backend in backends_for(position):
            check_successors(position, backend)


def test_successors_are_the_rules_own_in_every_case():
    for case in load("positions"):
        position = Position.parse(case["position"])
        for backend in backends_for(position):
            check_successors(position, backend)


def count_sequences(position, length):
    if length == 0:
        return 1
    return sum(count_sequences(position.play(move), length - 1) for move in position.legal_moves())


@settings(max_examples=12)
@given(rules)
def test_perft_is_the_rules_own_in_corridors_where_passes_and_blocks_are_common(house):
    rows = map("".join, itertools.product("RB.", repeat=5))
    corridors = [Position.parse(f"{row}/.....", seats="R,B", rules=house) for row in rows]
    playable = [position for position in corridors if not position.problems()]
    assert playable
    for position in playable:
        assert perft(position, 3) == count_sequences(position, 3), position


@pytest.mark.parametrize("case", load("perft"))
def test_perft(case):
    position = Position.parse(case["position"])
    assert [perft(position, depth) for depth in range(4)] == [1, *case["counts"]]


def test_every_board_size_is_compiled():
    assert all(backend_for(size).is_compiled for size in [(2, 2), (7, 8), (8, 8), (12, 12)])


def test_perft_refuses_bad_input():
    with pytest.raises(IsolateError, match="depth must be"):
        perft(Position.start(), -1)
    with pytest.raises(InvalidPositionError):
        perft(Position.parse("R.\n.B"), 1)
