"""The endgame tables: what they hold, how they are built and kept, and who reads them."""

import random

import platformdirs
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
    review,
    solve,
)
from isolate_widget.engine.analysis import with_proofs
from isolate_widget.engine.endgames import building, files
from isolate_widget.engine.jit.builds import backend_for
from isolate_widget.engine.search.deepening import Candidate
from isolate_widget.engine.search.proving import proof_run
from isolate_widget.engine.search.running import Limits
from isolate_widget.game.game import history_of
from tests.cases import load
from tests.engine.plain import small_game, solved_by_sweeps
from tests.engine.test_solver import CROWDED

CASES = [case for case in load("endgames") if len(Position.parse(case["position"]).tiles) <= 6]
LONG_WIN = next(case for case in CASES if (case["result"], case["turns"]) == ("win", 14))


def agrees(case):
    best = best_play(Position.parse(case["position"]), seconds=None)
    found = best.result, best.turns, sorted(map(str, best.best_moves))
    return found == (case["result"], case["turns"], sorted(case["best_moves"]))


def with_quiet(case, quiet, limit):
    fields = case["position"].split()[:5]
    return Position.parse(" ".join([*fields, str(quiet), f"quiet_limit={limit}"]))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "built_folder", lambda: tmp_path)
    monkeypatch.setattr(files, "former_homes", list)
    return tmp_path


def test_best_play_agrees_with_every_case():
    assert len(CASES) > 90
    assert [case for case in CASES if not agrees(case)] == []


def test_result_is_the_same_in_a_mirror_and_with_other_seats():
    for case in CASES[::3]:
        position = Position.parse(case["position"])
        board, rest = str(position).split(" ", 2)[::2]
        recoloured = f"{board.translate(str.maketrans('RYBG', 'GYRB'))} YG,RB {rest}"
        for other in (position.mirrored(), position.rotated(), Position.parse(recoloured)):
            best = best_play(other)
            assert (best.result, best.turns) == (case["result"], case["turns"])


def test_shipped_tables_are_those_that_are_built(folder):
    (shipped,) = files.SHIPPED.iterdir()
    assert files.read(build_tables(6, progress=False)) == files.read(shipped)
    assert shipped.stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("size", "tiles", "rules"),
    [
        ((3, 3), 6, {}),
        ((3, 3), 6, {"extra_turn": "own"}),
        ((2, 5), 5, {"contact": "push", "max_slide": 2}),
        ((8, 2), 4, {}),
    ],
)
def test_built_tables_agree_with_plain_sweeps(folder, size, tiles, rules):
    rules = Rules(quiet_limit=None, **rules)
    build_tables(tiles, size=size, rules=rules, progress=False)
    starts = [small_game("RY,BG", size, rules, tiles, seed, 0).position for seed in range(5)]
    solved = solved_by_sweeps(starts)
    assert len({result and result[0] == p.turn for p, result in solved.items()}) > 1
    for position in random.Random(0).sample(list(solved), min(len(solved), 300)):
        best = best_play(position, seconds=0)  # No time to search.
        winner, turns = solved[position] or (None, None)
        result = "win" if winner == position.turn else "loss" if winner else "draw"
        assert (best.result, best.turns) == (result, turns), position


def test_win_that_the_quiet_limit_cuts_short_is_a_draw():
    position = with_quiet(LONG_WIN, 48, 50)
    assert best_play(position).result == "draw"
    assert solve(position, 14).wins is False
    line = analyse(position, nodes=50_000)[0]
    assert (line.proved, line.verdict) == (False, "a draw with best play")


def test_review_proves_a_draw_that_only_the_quiet_limit_makes():
    """The tables give every position of this line to the seat that makes the first move."""
    line = analyse(Position.parse(LONG_WIN["position"]), nodes=1_000)[0]
    game = Game(with_quiet(LONG_WIN, 46, 50))
    game.play(line.moves[:2])
    assert [(j.drawn, j.better) for j in review(game)] == [(True, None)] * 2


def test_quiet_limit_is_minded_exactly(folder, monkeypatch):
    """Against the same search with no tables."""
    wins = [case for case in CASES if case["result"] == "win" and 2 <= case["turns"] <= 4]
    questions = [(with_quiet(c, 0, limit), c["turns"]) for c in wins for limit in range(1, 8)]
    answers = [solve(*question) for question in questions]
    assert {answer.wins for answer in answers} == {True, False}
    monkeypatch.setattr(files, "SHIPPED", folder)
    assert [solve(*question).first_moves for question in questions] == [
        answer.first_moves for answer in answers
    ]


def test_analysis_gives_a_long_win_to_its_end():
    position = Position.parse(LONG_WIN["position"])
    line = analyse(position, nodes=1_000)[0]
    assert (line.verdict, str(line.move) in LONG_WIN["best_moves"]) == ("wins in 14 turns", True)
    game = Game(position)
    game.play(line.moves)
    assert game.outcome.winner == position.turn


def test_analysis_and_review_prove_a_win_that_is_longer_than_the_quiet_limit():
    game = Game(Position.parse("....../....../....../..B.../YGR.BB/...... RY,BG 1 - - 0"))
    assert [line.verdict for line in analyse(game, nodes=400_000, lines=2)] == [
        "wins in 36 turns",
        "a draw with best play",
    ]
    game.play("c2-c5")
    assert [(j.verdict, j.horizon) for j in review(game)] == [("missed win", None)]


@pytest.mark.parametrize("nodes", [10, 100, 1_000, 10_000, 400_000])
def test_analysis_under_a_tight_quiet_limit_agrees_with_best_play(nodes):
    long = [case for case in CASES if case["result"] != "draw" and case["turns"] >= 5]
    for position in (with_quiet(case, 0, limit) for case in long for limit in (6, 12)):
        best, line = best_play(position, seconds=None), analyse(position, nodes=nodes, lines=1)[0]
        if line.proved:
            assert best.result == ("win" if line.winner == position.turn else "loss"), position
            assert line.turns >= best.turns, position
        if line.drawn:
            assert best_play(position.play(line.move), seconds=None).result == "draw", position
        if nodes == 400_000:
            assert (line.turns, line.move in best.best_moves) == (best.turns, True), position
            assert line.drawn == (best.result == "draw"), position


def test_proved_loss_stays_behind_a_move_that_was_never_searched():
    """A first line that loses is read as a lost position."""
    game = Game(Position.parse("....../....../....../..B.../YGR.BB/...... RY,BG 1 - - 0"))
    game.play("a2-b2")
    space = proof_run(backend_for((6, 6)), history_of(game), 40, Limits()).spaces[0]
    space.allow(2**62, 2**62)
    moves = {str(space.move(child)): Candidate(child) for child in space.root_children()[0]}
    searched, unsearched = moves["c3-c2"], moves["c2-c4"]
    searched.score, searched.depth = -800, 1
    assert with_proofs(space, [searched, unsearched], 1) == [unsearched, searched]
    assert searched.is_lost


def test_expert_wins_a_long_ending_against_itself():
    game = Game(Position.parse(LONG_WIN["position"]))
    while not game.outcome:
        game.play(best_move(game, seed=1))
    assert game.outcome.winner == game.start.turn


def test_expert_holds_every_draw():
    for case in (case for case in CASES[::2] if case["result"] == "draw"):
        assert str(best_move(Position.parse(case["position"]), seconds=0.01)) in case["best_moves"]


def test_review_finds_the_move_that_threw_the_draw_away():
    game = Game(Position.parse("....../....BG/..BRYG/....../....../...... RY,BG 2 - f5:left 3"))
    game.play("f5-f4")
    (judgement,) = review(game)
    assert (judgement.verdict, judgement.turns, judgement.horizon) == ("allowed win", 16, None)
    assert judgement.better.verdict == "a draw with best play"
    game.undo()
    game.play(best_play(game).best_moves[-1])
    assert [(j.better, j.drawn) for j in review(game)] == [(None, True)]


def test_best_play_says_when_it_has_no_proof():
    best = best_play(CROWDED, seconds=0.01)
    assert (best.result, best.turns, best.best_moves, str(best)) == (None, None, (), "not proved")


def test_dead_position_is_a_draw_with_any_number_of_tiles():
    position = Position.parse("YGYB../....../..RGR./....../..YBR./...... RY,BG 2 - - 0")
    assert str(best_play(position)) == f"a draw with best play: {position.legal_moves()}"


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"", bytes.swapcase])
def test_damaged_tables_are_not_used_and_are_built_again(folder, damage):
    path = build_tables(5, size=3, progress=False)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    with pytest.warns(UserWarning, match="cannot be read.*build_tables"):
        assert files.tables_for(Position.parse("RY./BG./... RY,BG 1 - - 0")) is None
    assert build_tables(5, size=3, progress=False).read_bytes() == whole


def test_tables_from_before_the_cache_moved_are_found_and_not_built_again(tmp_path, monkeypatch):
    """Release 0.1 kept them in ~/.cache on macOS too."""
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    for variable in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "old"))
    homes = [tmp_path / "old" / "isolate_widget"]
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: homes[-1])
    path = build_tables(4, size=3, progress=False)
    homes.append(tmp_path / "new")
    assert files.tables_for(Position.parse("RY./BG./... RY,BG 1 - - 0")) == files.read(path)
    assert build_tables(4, size=3, progress=False) == path
    assert build_tables(5, size=3, progress=False).parent == tmp_path / "new" / "tables"


def test_building_shows_its_progress(folder, capsys):
    build_tables(4, size=3)
    assert "4 tiles, sweep 1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"tiles": 7}, r"need about \d\.\d GB of memory to build, and 0.5 GB is free"),
        ({"tiles": 8, "size": 12}, "need about"),
        ({"tiles": 16}, "would not fit in memory"),
        ({"tiles": 3}, "tiles must be"),
        ({"size": 13}, "side of the board"),
        ({"rules": "push"}, "rules must be"),
    ],
)
def test_tables_that_cannot_be_built_are_refused(folder, monkeypatch, request_, message):
    monkeypatch.setattr(building, "_free_memory", lambda: 500_000_000)
    with pytest.raises(IsolateError, match=message):
        build_tables(**request_)
    assert not list(folder.iterdir())
