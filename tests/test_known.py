"""The script that answers the club's questions in docs/known.md, on a few games."""

import random

import pytest

from isolate_widget import Position
from tests.examples import ONE_FROM_A_WIN
from tools import check_facts
from tools.check_facts import Played


def test_seeded_games_are_those_that_the_page_counts():
    games = check_facts.sample(Position.start(), check_facts.LEVEL, 3)
    expected = [(1, 41, False), (1, 10, False), (1, 10, True)]
    assert list(games) == expected, "The level has changed: run tools/check_facts.py."


def test_win_on_the_first_turn_is_counted():
    assert check_facts.play_out(ONE_FROM_A_WIN, "hard", random.Random(0)) == (1, 1, True)


def test_rows_give_each_figure_with_its_interval():
    games = [Played(1, 10, True)] * 50 + [Played(None, 30, False)] * 30
    games += [Played(2, 30, False)] * 20
    score = "| x | 100 | 50 | 30 | 20 | 65.0% (57.3 to 72.7) |"
    length = "| x | 100 | 20.0 (18.0 to 22.0) | 30% (22 to 40) | 50% (40 to 60) |"
    assert check_facts.score_row("x", games) == score
    assert check_facts.length_row("x", games) == length
    assert check_facts.board_row(7, games).endswith("| 60% (46 to 72) | 65.0% (57.3 to 72.7) |")


@pytest.mark.parametrize("part", ["fairness", "first_tile", "boards", "house_rules"])
def test_page_has_a_row_of_the_same_shape_for_each_that_a_part_measures(part, monkeypatch):
    monkeypatch.setattr(check_facts, "STANDARD_GAMES", 2)
    monkeypatch.setattr(check_facts, "VARIANT_GAMES", 2)
    monkeypatch.setattr(check_facts, "OTHER_SIDES", (5,))
    monkeypatch.setattr(check_facts, "LEVEL", "easy")

    def shapes(rows):
        return {(row.split("|")[1], row.count("|")) for row in rows if row.startswith("|")}

    measured = shapes(check_facts.PARTS[part]())
    assert len(measured) >= 2
    assert measured <= shapes(check_facts.PAGE.read_text("utf-8").splitlines())
