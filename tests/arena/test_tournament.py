import itertools

import pytest

from isolate_widget import Rules, layouts, solve, tournament
from tests.arena.bots import first, last

QUIETLY = {"seed": 1, "workers": 1, "progress": False}


def test_layouts_differ_repeat_with_a_seed_and_are_not_won_at_once():
    found = layouts(40, seed=1)
    assert found[:5] == layouts(5, seed=1) != layouts(5, seed=2)
    assert len({position.canonical() for position in found}) == 40
    assert {(p.phase, len(p.tiles), solve(p, 1).wins) for p in found} == {("sliding", 16, False)}
    [other] = layouts(1, players=3, size=(5, 7), rules=Rules(contact="push"))
    assert (len(other.seats), other.size, other.rules.contact) == (3, (5, 7), "push")


def test_ranking_and_crosstable_agree_with_the_games():
    bots = {"broken": lambda p: 1 / 0, "player": first, "score": last, "r": "random", "e": "easy"}
    starts = layouts(9, seed=1)
    ranking = tournament(bots, games=4, starts=starts, **QUIETLY)
    played = [(game.names[1], game.names[2], game.start) for game in ranking.games]
    assert len(played) == 40
    assert set(played) == {(*two, p) for two in itertools.permutations(bots, 2) for p in starts[:2]}

    points = dict.fromkeys(itertools.permutations(bots, 2), 0)
    for game in ranking.games:
        for seat in (1, 2):
            winner = game.outcome.winner
            points[game.names[seat], game.names[3 - seat]] += winner == seat if winner else 0.5
    order, scores = ([row[column] for row in ranking] for column in ("player", "score"))
    assert (order[0], order[-1], scores) == ("e", "broken", sorted(scores, reverse=True))
    assert scores == [row["wins"] + row["draws"] / 2 for row in ranking]
    assert [list(row.values()) for row in ranking.crosstable] == [
        [name, *(points.get((name, other)) for other in order)] for name in order
    ]
    assert [row["games"] for row in ranking.by_seat] == [40, 40]


@pytest.mark.parametrize(("starts", "games"), [(None, 10), (layouts(2, seed=1), 4)])
def test_games_for_each_pair_by_default(starts, games):
    ranking = tournament(["random"] * 3, starts=starts, **QUIETLY)
    assert {row["player"]: row["games"] for row in ranking} == dict.fromkeys(
        ["random", "random (2)", "random (3)"], 2 * games
    )


def test_interrupted_tournament_has_played_each_pair_alike():
    begun = itertools.count()

    def bot(position):
        if not position.tiles and next(begun) == 3:
            raise KeyboardInterrupt
        return first(position)

    ranking = tournament([bot] * 3, **QUIETLY)
    assert ranking.interrupted
    assert [row["games"] for row in ranking] == [2, 2, 2]
