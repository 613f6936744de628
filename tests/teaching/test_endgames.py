"""The only-move endgames, checked by `best_play` and `solve`, which did not find them."""

import hashlib
import pickle
import random

import pytest

from isolate_widget import Game, Lesson, Rules, Trainer, best_play, puzzles, solve
from isolate_widget.engine.endgames import lookup
from isolate_widget.teaching.judging import oracle, referee
from isolate_widget.teaching.puzzles.mining import draw_puzzle, likeness, main_line, win_puzzle
from isolate_widget.teaching.puzzles.puzzle import read_file
from tools import make_puzzles

RELEASED = list(read_file("puzzles.jsonl"))
WINS, DRAWS = puzzles(turns=range(4, 26)), puzzles(theme="draw")


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def results(position):
    """By move: its result for the mover, and the winner's turns after it."""
    found = {}
    for move in position.legal_moves():
        proved = best_play(after := position.play(move), seconds=None)
        swapped = {"win": "loss", "loss": "win"} if after.turn != position.turn else {}
        found[move] = swapped.get(proved.result, proved.result), proved.turns
    return found


def test_shipped_puzzles_keep_their_ids_and_come_easiest_first():
    ids = sorted(puzzle.id for puzzle in puzzles() + DRAWS)
    assert digest(" ".join(ids)) == "67ed41891fe1d156"
    assert puzzles() == RELEASED + WINS == sorted(puzzles(), key=lambda p: p.grade)


def test_draws_come_only_when_asked_for():
    assert (len(WINS), len(DRAWS)) == (40, 20)
    assert set(WINS) < set(puzzles(theme="endgame"))
    assert set(DRAWS).isdisjoint([*puzzles(), *puzzles(turns=1), *puzzles(theme="endgame")])
    assert puzzles(theme=["Draw", "endgame"]) == DRAWS == pickle.loads(pickle.dumps(DRAWS))
    assert all(puzzles(turns=turns) for turns in range(4, 13))


def test_endgames_are_distinct_and_have_five_or_six_tiles():
    positions = [p.position for p in puzzles(theme="endgame") + DRAWS]
    assert len(set(map(likeness, positions))) == len(positions)
    kinds = {(len(p.position.tiles), p.position.rules, p.position.quiet) for p in WINS + DRAWS}
    assert kinds == {(5, Rules(), 0), (6, Rules(), 0)}


@pytest.mark.parametrize("puzzle", WINS, ids=repr)
def test_only_one_move_wins_with_or_without_the_quiet_limit(puzzle):
    start = puzzle.position
    for position in (start, start.replace(rules=Rules(quiet_limit=None))):
        assert solve(position, 25, seconds=None).turns == puzzle.turns
        found = {move: result for move, (result, _) in results(position).items()}
        assert found.pop(puzzle.solution[0]) == "win"
        assert set(found.values()) <= {"draw", "loss"}
    game = Game(start)
    game.play(puzzle.solution)
    assert game.outcome.winner == start.turn
    assert win_puzzle(main_line(start, puzzle.turns), puzzle.turns) == puzzle


@pytest.mark.parametrize("puzzle", DRAWS, ids=repr)
def test_only_one_move_draws_and_each_miss_is_told_how_it_loses(puzzle):
    position, found, trainer = puzzle.position, results(puzzle.position), Trainer([puzzle])
    [holds] = puzzle.solution
    assert found.pop(holds) == ("draw", None)
    assert sum(turns >= 3 for _, turns in found.values()) >= 3
    for move, (result, turns) in found.items():
        feedback, game = trainer.attempt(move), Game(position)
        game.play(move, feedback.replies)
        assert (result, feedback.result, game.outcome.winner) == ("loss", "missed", 2)
        assert turns < 2 or feedback.message == f"That lets your opponent win in {turns} turns."
    assert f"held by `{holds}`" in trainer.attempt(holds).message
    assert draw_puzzle(position, holds, max(turns for _, turns in found.values())) == puzzle


def test_miss_in_a_long_win_is_told_what_it_comes_to():
    puzzle, told = puzzles(turns=7)[0], set()
    step = puzzle.step()
    attempt = referee.begin(step)
    for due in puzzle.solution:
        tries = {} if attempt.awaits_reply else results(attempt.position)
        for move, (result, turns) in tries.items():
            after, ruling = attempt.after(move), referee.advance(step, attempt, move)[1]
            total = after.turns_spent + (turns or 0)
            if result == "win":
                assert (ruling.met is False) == (total > puzzle.turns)
                assert ruling.met is not False or f"still wins in {total} turns" in ruling.why
            else:
                assert ruling.met is False
                assert ("only draws" in ruling.why) == (result == "draw")
            told |= {result} if ruling.met is False else set()
        attempt = attempt.after(due)
    assert told == {"win", "draw", "loss"}


def test_longest_win_can_be_checked_hinted_and_printed():
    lesson = Lesson("Long", [WINS[-1].step(), DRAWS[-1].step()])
    assert lesson.check() == []
    assert str(DRAWS[-1].solution) in lesson.worksheet(answers=True).html()


def test_look_up_agrees_with_the_solver():
    positions = make_puzzles.random_positions(6, random.Random(1))
    for _ in range(60):
        position = next(positions)
        proved, known = best_play(position, seconds=None), lookup.look_up(position)
        if known and not position.outcome:
            assert lookup.perfect_move(position) in proved.best_moves
            assert oracle.turns_to_win(position, 1, 25) == solve(position, 25).turns
            assert known.turns == (proved.turns or 0)


def test_finder_repeats_with_a_seed_and_avoids_other_puzzles(monkeypatch):
    monkeypatch.setattr(make_puzzles, "_WINS", {6: [(4, 12)]})
    monkeypatch.setattr(make_puzzles, "_DRAWS", [])
    first = make_puzzles.collection([])
    assert first == make_puzzles.collection([]) != make_puzzles.collection(first)
