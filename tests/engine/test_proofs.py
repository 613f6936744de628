"""Whatever is marked as proved is true, by a plain search, for all seats and house rules."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from isolate_widget import Game, Position, analyse, best_play, review, solve
from isolate_widget.game.game import history_of
from tests.engine.plain import small_games, wins_by_the_rules, wins_despite_repetition

DEEPEST = 3
"""The turns that the plain search can afford. Beyond them the solver stands in for it."""

SLOWER_WIN = Game(Position.parse("..../.BRB/R.../Y... R,Y,B 2 - d3:left 2 extra_turn=own"))
SLOWER_WIN.play("a1-a3")


def wins(position, seat, turns):
    if turns > DEEPEST - (position.size == (6, 6)) and position.turn == seat:
        return solve(position, min(turns, 25), seconds=None).wins
    if turns > DEEPEST - (position.size == (6, 6)) and not position.outcome:
        return all(wins(position.play(move), seat, turns) for move in position.legal_moves())
    return wins_by_the_rules(position, seat, turns)


def keeps_win(position, move, seat, turns):
    after = position.play(move)
    return wins(after, seat, turns - (position.turn == seat != after.turn))


def nobody_wins_soon(position):
    return not any(wins(position, seat, 2) for seat in position.seats)


@settings(max_examples=80)
@given(small_games, st.sampled_from([40, 300, 2_000, 30_000]), st.sampled_from([1, 4]))
def test_proved_lines_of_hints_and_analysis_are_true(game, nodes, count):
    for position in list(game.positions())[-4:]:
        lines = analyse(position, nodes=nodes, lines=count)
        if lines and lines[0].score == -1:
            assert wins(position, lines[0].winner, max(lines[0].turns, 1))
        for line in lines:
            if line.proved:
                assert keeps_win(position, line.move, line.winner, max(line.turns, 1))
            if line.drawn:
                assert nobody_wins_soon(position.play(line.move))


@settings(max_examples=100)
@given(small_games, st.sampled_from([300, 5_000]))
@example(SLOWER_WIN, 400_000)
def test_proved_verdicts_of_a_review_are_true(game, nodes):
    positions = list(game.positions())
    for judgement in review(game, nodes=nodes):
        before, after = positions[judgement.number - 1 : judgement.number + 1]
        seat, better, horizon = judgement.seat, judgement.better, judgement.horizon
        if judgement.verdict == "missed win":
            assert keeps_win(before, better.move, seat, better.turns)
            assert horizon is None or horizon >= better.turns
            assert not wins(after, seat, min(horizon or DEEPEST, DEEPEST))
        if judgement.verdict == "allowed win":
            assert judgement.winner not in (None, seat)
            assert not wins(before.play(better.move), judgement.winner, min(horizon or 2, 2))
        if judgement.winner:
            assert wins(after, judgement.winner, max(judgement.turns, 1))
        if judgement.drawn and judgement.number < len(game.moves):
            assert nobody_wins_soon(after)


def test_interrupted_analysis_keeps_the_best_defence():
    position = Position.parse(".R..../.Y..../.RB.../.G..../YG..../...... RY,BG 1 - a2:right 0")
    for nodes in range(40_000, 200_000, 10_000):
        best = analyse(position, nodes=nodes)[0]
        assert not best.proved or best.turns >= 19


def test_slower_win_is_no_missed_win():
    (judgement,) = review(SLOWER_WIN)
    assert (judgement.verdict, judgement.winner) == ("good", 2)


@settings(max_examples=80)
@given(small_games)
def test_best_play_is_true_and_complete(game):
    for position in (p for p in list(game.positions())[-3:] if not p.outcome):
        best, seat, moves = best_play(position, seconds=0.02), position.turn, position.legal_moves()
        if best.result == "win":
            assert not wins(position, seat, best.turns - 1)
            assert list(best.best_moves) == [
                move for move in moves if keeps_win(position, move, seat, best.turns)
            ]
        elif best.result == "loss":
            rivals = [other for other in position.seats if other != seat]
            assert any(wins(position, rival, best.turns) for rival in rivals)
            assert not any(wins(position, rival, best.turns - 1) for rival in rivals)
        elif best.result == "draw":
            assert all(nobody_wins_soon(position.play(move)) for move in best.best_moves)


def test_win_that_repetition_would_spoil_is_not_claimed():
    game = Game(Position.parse("....../.G..../YR..../..B.../..R.../...... RY,BG 2 - a4:right 4"))
    game.play("c3-c2 a4-b4 c1-c2 c4-b4 c3-c2 a4-b4 c1-c2")
    assert str(best_play(game.position)) == "wins in 2 turns: c4-b4"
    assert not wins_despite_repetition(history_of(game), 1, 3)
    assert best_play(game).result == "draw"
    assert solve(game.position, 3).turns == 2
    assert str(solve(game, 3)) == "no forced win in 3 turns"
    assert not any(line.winner == 1 for line in analyse(game, nodes=100_000, lines=9))


def test_solve_takes_the_longer_win_when_the_quickest_would_draw_by_repetition():
    game = Game(Position.parse("....../Y...../Y...../.G..../.R..../.B.... RY,BG 1 - a4:up 3"))
    game.play("b1-b2 a4-a5 b4-b3 a6-a5 b1-b2 a4-a5 b4-b3")
    on_the_board, in_the_game = solve(game.position, 3), solve(game, 3)
    assert (on_the_board.turns, str(on_the_board.first_moves)) == (2, "a6-a5")
    assert history_of(game).after(on_the_board.line[0]).outcome.reason == "repetition"
    assert (in_the_game.turns, str(in_the_game.first_moves)) == (3, "a6-a2")
    assert in_the_game.first_moves == best_play(game).best_moves
    game.play(in_the_game.line)
    assert game.outcome.winner == 2
