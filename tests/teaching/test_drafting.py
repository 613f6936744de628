import random
import re
from collections import Counter

import pytest

from isolate_widget import Game, IsolateError, Lesson, Position, Step, goals, puzzles
from isolate_widget.game.game import snapshot_of
from isolate_widget.teaching import drafting
from isolate_widget.teaching.drafting import first_moves_in_words, step_source
from isolate_widget.teaching.judging import referee
from isolate_widget.teaching.judging.budget import Budget
from tests.examples import TWO_AT_ONCE
from tests.teaching.test_goals import LAST_GREEN, WIN_IN_TWO


def played(position, moves):
    game = Game(position)
    game.play(moves)
    return snapshot_of(game)


def run(source):
    return eval(source, {"Step": Step, "goals": goals})


def copied(position, moves):
    return run(step_source(played(position, moves)))


def attempt(step, moves):
    return Lesson("Test", [step]).attempt(step, moves)


def follow(step, moves):
    """Make the learner's moves among these, and return the try with each ruling's `met`."""
    attempt, results = referee.begin(step), []
    while len(attempt.moves) < len(moves) and not any(met is not None for met in results):
        attempt, ruling = referee.advance(step, attempt, moves[len(attempt.moves)])
        results.append(ruling.met)
    return attempt, results


def test_move_that_takes_another_tile_and_loses_is_not_accepted():
    step = copied(LAST_GREEN, "a3-b3")
    assert attempt(step, "a4-a2").result == "missed"
    assert attempt(step, "a3-c3")


def test_answer_of_two_moves_needs_both():
    step = copied(Position.start(), "R@c3 B@d3 Y@c4")
    assert attempt(step, "Y@c3").result == "missed"
    assert attempt(step, "R@c3 Y@c4")


def test_answer_that_loses_is_still_the_answer():
    assert attempt(copied(LAST_GREEN, "a4-a2"), "a4-a2")


@pytest.mark.parametrize("wanted", [{"theme": "gift"}, {"turns": 2}])
def test_win_is_copied_as_a_win_in_as_many_turns(wanted):
    puzzle = puzzles(**wanted)[0]
    step = copied(puzzle.position, puzzle.solution)
    assert step.goal == goals.win(puzzle.turns)
    assert follow(step, puzzle.solution)[1][-1]


def test_id_lasts_through_edits():
    source = step_source(played(TWO_AT_ONCE, "a3-b3"))
    edited = source.replace("spare('G')", "any_move()").replace("id=", "title='Two', id=")
    assert run(edited).goal != run(source).goal
    assert run(edited).id == run(source).id != copied(LAST_GREEN, "a3-b3").id


def test_game_with_no_move_has_no_step():
    with pytest.raises(IsolateError, match="Play the answer"):
        step_source(played(TWO_AT_ONCE, ""))


@pytest.mark.parametrize(
    ("position", "moves", "words"),
    [
        (TWO_AT_ONCE, "a3-b3", "only a3-b3, a3-c3, a3-d3 or a3-e3 as the first move."),
        (WIN_IN_TWO, "e3-e2", "only e3-e2 as the first move."),
    ],
)
def test_sentence_names_the_first_moves(position, moves, words):
    assert first_moves_in_words(played(position, moves)) == f"This step accepts {words}"


def test_long_win_is_copied_as_a_step_that_passes_its_check():
    puzzle = puzzles(turns=range(12, 26))[0]
    step = copied(puzzle.position, puzzle.solution)
    assert Lesson("Test", [step]).check() == []
    assert follow(step, puzzle.solution)[1][-1]


def test_sentence_admits_what_it_could_not_settle(monkeypatch):
    monkeypatch.setattr(drafting, "_BUDGET", Budget(moves=0, nodes=0))
    words = first_moves_in_words(played(TWO_AT_ONCE, "a3-b3"))
    assert words == "This step accepts a3-b3 as the first move, and perhaps others."


def random_answer(seed):
    """Return a game of a few moves, most of which isolate a tile, from a random ending."""
    rng = random.Random(seed)
    position, tiles = Position.start(rng.choice([2, 2, 3, 4])), rng.randint(7, 12)
    while position.hand or len(position.tiles) > tiles:
        after = position.play(rng.choice(position.legal_moves()))
        if after.outcome:
            break
        position = after
    game = Game(position)
    for _ in range(rng.randint(1, 3)):
        moves = () if game.outcome else game.position.legal_moves()
        takers = [move for move in moves if game.position.preview(move).isolated]
        if moves:
            game.play(rng.choice(takers if takers and rng.random() < 0.8 else moves))
    return snapshot_of(game)


def accepted_tries(step, attempt):
    for move in attempt.position.legal_moves():
        after, ruling = referee.advance(step, attempt, move)
        if ruling.met:
            yield after
        elif ruling.met is None:
            yield from accepted_tries(step, after)


def result_of(attempt):
    if not attempt.outcome:
        return None
    return {None: "draw", attempt.seat: "win"}.get(attempt.outcome.winner, "loss")


@pytest.mark.parametrize("seed", range(40))
def test_answer_solves_its_step_and_no_accepted_try_achieves_less(seed):
    game = random_answer(seed)
    step = run(step_source(game))
    answer, results = follow(step, game.history.moves)
    own = [m for m in game.history.moments() if m.effect and m.effect.seat == answer.seat]
    assert results == [None] * (len(own) - 1) + [True]

    tries = list(accepted_tries(step, referee.begin(step)))
    rivals = "".join(game.start.seats[seat] for seat in game.start.seats if seat != answer.seat)
    for other in tries:
        assert result_of(other) in {result_of(answer), result_of(answer) or "win"}
        if result_of(other) != "win":
            assert Counter(other.taken) >= Counter(answer.taken)
            assert all(other.taken.count(c) <= answer.taken.count(c) for c in rivals)

    words = first_moves_in_words(game)
    if "only" in words:
        assert set(re.findall(r"\w\d-\w\d|pass", words)) == {str(t.moves[0]) for t in tries}
