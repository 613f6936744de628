"""The engine knows every house rule, and refuses one that it has not been taught."""

from dataclasses import dataclass, fields
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from isolate_widget import (
    Game,
    IsolateError,
    Position,
    Rules,
    analyse,
    best_move,
    best_play,
    build_tables,
    perft,
    review,
    solve,
)
from isolate_widget.engine import houserules
from isolate_widget.engine.core import layout
from isolate_widget.engine.endgames import files
from isolate_widget.teaching.judging import oracle
from tests.engine.test_solver import CROWDED

TABLED = Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")


@dataclass(frozen=True, kw_only=True)
class LaterRules(Rules):
    untaught: bool = False


def review_a_move(position):
    game = Game(position)
    game.play(position.legal_moves()[0])
    return review(game)


@pytest.mark.parametrize("name", [field.name for field in fields(Rules)])
def test_engine_has_been_taught_every_house_rule(name):
    assert name in houserules.SETTINGS, f"Teach the engine {name}: see engine/houserules.py."
    kind = get_type_hints(Rules)[name]
    if get_origin(kind) is Literal:
        numbers = [houserules.SETTINGS[name].encode(choice) for choice in get_args(kind)]
        assert None not in numbers, f"Teach the engine every choice of {name}."
        assert len(set(numbers)) == len(numbers)


@pytest.mark.parametrize("position", [TABLED, CROWDED, Position.start(3)])
@pytest.mark.parametrize(
    "ask",
    [
        solve,
        best_play,
        analyse,
        best_move,
        review_a_move,
        lambda position: best_move(position, "beginner"),
        lambda position: perft(position, 1),
        lambda position: oracle.turns_to_win(position, 1, 2),
        lambda position: build_tables(4, rules=position.rules),
    ],
)
def test_unknown_rule_is_refused(ask, position):
    with pytest.raises(IsolateError, match="does not know the house rule untaught=True"):
        ask(position.replace(rules=LaterRules(untaught=True)))


def test_unknown_choice_of_a_known_rule_is_refused():
    rules = Rules()
    object.__setattr__(rules, "contact", "bounce")
    with pytest.raises(IsolateError, match="does not know the house rule contact='bounce'"):
        houserules.check_known(rules)


def test_unknown_rule_at_its_default_changes_nothing():
    assert best_play(TABLED.replace(rules=LaterRules()), seconds=0) == best_play(TABLED)


def test_newly_taught_rule_never_gets_another_rules_tables(monkeypatch):
    setting = houserules.CoreSetting(layout.SALT, int)
    monkeypatch.setitem(houserules.SETTINGS, "untaught", setting)
    rules = LaterRules(untaught=True)
    assert houserules.tables_key((6, 6), rules) == "6x6-stop-any-free-untaught=True"
    assert files.tables_for(TABLED.replace(rules=rules)) is None
    with pytest.raises(IsolateError, match="cannot be built with the house rule untaught"):
        build_tables(4, rules=rules)


@pytest.mark.parametrize(
    ("rules", "key"),
    [
        (Rules(), "6x5-stop-any-free"),
        (Rules(quiet_limit=None, max_slide=4), "6x5-stop-any-free"),
        (Rules(contact="push", extra_turn="own", max_slide=3), "6x5-push-own-3"),
    ],
)
def test_names_of_existing_tables_stay(rules, key):
    assert houserules.tables_key((6, 5), rules) == key
