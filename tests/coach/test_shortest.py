"""Every line that a person sees is the shortest way to its win, and estimates are honest."""

import pytest

from isolate_widget import Position, Step, analyse, goals, puzzles, solve
from isolate_widget.teaching.judging import referee

from . import plain

WON = [p for p in map(Position.random, [287, *range(40)]) if solve(p, 1).wins]


@pytest.mark.parametrize("position", WON, ids=range(len(WON)))
def test_win_on_this_turn_takes_the_fewest_slides_whoever_shows_it(position):
    step = Step("", position, goals.win(1))
    lines = [
        solve(position, 2).line,
        analyse(position, nodes=300_000)[0].moves,
        referee.solution(step, referee.begin(step)).moves,
    ]
    assert list(map(len, lines)) == [plain.fewest_moves(position)] * 3
    assert {plain.played(position, line).outcome.winner for line in lines} == {position.turn}


def test_stored_solutions_are_the_shortest():
    for puzzle in puzzles(turns=1):
        assert len(puzzle.solution) == plain.fewest_moves(puzzle.position), puzzle


def test_longer_win_has_the_fewest_slides_in_its_first_turn_and_in_its_last():
    for puzzle in puzzles(turns=2, players=2)[::6]:
        position = start = puzzle.position
        line = list(solve(start, 2).line)
        first_turn = 0
        while position.turn == start.turn:
            position = position.play(line.pop(0))
            first_turn += 1
        quick = [start.play(move) for move in start.legal_moves()]
        has_one_move = any(p.turn != start.turn and plain.wins(p, start.turn, 1) for p in quick)
        assert (first_turn == 1) == has_one_move
        while line and position.turn != start.turn:
            position = position.play(line.pop(0))
        assert not line or len(line) == plain.fewest_moves(position)


def test_mirror_images_score_the_same_and_few_samples_prove_little():
    lines = analyse(Position.start(), nodes=20_000, lines=72)
    scores = {str(line.move): line.score for line in lines}
    assert len(scores) == 72
    assert len({scores[move] for move in ("R@b2", "R@e2", "R@e5", "Y@b5")}) == 1
    assert len(set(scores.values())) <= 6
    assert max(map(abs, scores.values())) < 0.5
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert analyse(Position.start(), nodes=20_000, lines=1)[0].move == lines[0].move


def test_mirror_images_of_a_searched_line_are_legal_and_score_the_same():
    position = Position.parse("....../.RBBR./....../....../.YGGY./...... RY,BG 1 - - 0")
    lines = {str(line.move): line for line in analyse(position, nodes=20_000, lines=99)}
    assert lines.keys() == set(map(str, position.legal_moves()))
    assert lines["b5-c5"].score == lines["e5-d5"].score
    assert lines["b5-c5"].moves != lines["e5-d5"].moves
    for line in lines.values():
        assert not plain.played(position, line.moves).problems()
