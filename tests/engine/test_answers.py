"""What the engine's answers show as a cell's last line."""

import copy
import pickle
import re
from html import escape

import pytest
from IPython.core.formatters import DisplayFormatter

from isolate_widget import Game, Position, analyse, best_play, explain, review, solve
from isolate_widget.drawing.media import image_html
from isolate_widget.drawing.overlay import Overlay
from isolate_widget.drawing.picture import picture_of

WON = Position.parse("....../....../BBY.../....R./....GR/...... RY,BG 2 - - 0")
DRAWN = Position.parse("....../.GR.../.....G/.....Y/.....B/...... RY,BG 1 - - 0")
LAST_RED = Position.parse("....../....../R...../YG..../....BY/....BG")
NAME = "<b>$a_1$ & 9%"


def shown(answer):
    return DisplayFormatter().format(answer)[0]


def after(start, moves, names=("North", NAME)):
    game = Game(start, names=names)
    game.play(moves)
    return game


def missed_win():
    return review(after(WON, "a4-b4"), nodes=20_000)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: solve(WON, 2), "Player 2 wins in 2 turns. The line is e3-e2 "),
        (lambda: solve(WON, 1), "Player 2 has no forced win within 1 turn."),
        (lambda: solve(LAST_RED, 1), "The line is a3-b3. Starting with a3-c3, a3-d3"),
        (lambda: solve(after(WON, "", ["Rival", "You"])), "You win in 2 turns."),
        (lambda: solve(after(LAST_RED, "a3-b3")), "North has won."),
        (lambda: best_play(WON), "Player 2 wins in 2 turns. The best move is e3-e2."),
        (lambda: best_play(DRAWN), "It is a draw with best play."),
        (lambda: best_play(Position.start(), seconds=0.01), "No result was proved"),
        (lambda: analyse(WON, nodes=20_000), "is e3-e2. Player 2 wins in 2 turns."),
        (lambda: analyse(DRAWN, nodes=20_000), "It leads to a draw with best play."),
        (lambda: analyse(Position.start(3), nodes=500), "level, by the engine's estimate."),
        (lambda: analyse(after(LAST_RED, "a3-b3")), "The game is over"),
        (missed_win, "In 1 move the engine found 1 missed win."),
        (lambda: review(Game()), "There are no moves to review."),
        (lambda: explain(LAST_RED, "a3-b3"), "a3-b3: This wins the game"),
    ],
)
def test_answer_shows_itself_as_a_sentence(ask, words):
    forms = shown(ask())
    assert words in forms["text/plain"]
    assert escape(words) in re.sub("</?span.*?>", "", forms["text/html"])
    assert {"application/pdf", "text/latex"} & set(forms), "Export to PDF shows no HTML."


def test_answers_keep_their_reprs():
    assert repr(solve(WON, 1)).startswith("Solution(wins=False, turns=None, first_moves=")
    assert repr(solve(WON, 1)).endswith("horizon=1)")
    assert repr(best_play(WON)) == "BestPlay(result='win', turns=2, best_moves=<Moves: e3-e2>)"


@pytest.mark.parametrize("ask", [solve, best_play, lambda game: analyse(game, nodes=20_000)])
def test_a_games_names_are_used_and_stay_text(ask):
    forms = shown(pickle.loads(pickle.dumps(ask(after(WON, "")))))
    assert NAME in forms["text/plain"]
    assert escape(NAME) in forms["text/html"]
    assert "<b>" not in forms["text/html"]


def test_answers_know_their_position_but_are_equal_without_it():
    answers = [solve(WON), best_play(WON), *analyse(WON, nodes=20_000), explain(WON, "e3-e2")]
    assert {answer.position for answer in answers} == {WON}
    assert solve(WON, 1) == solve(WON.mirrored(), 1)


@pytest.mark.parametrize("ask", [lambda: analyse(WON, nodes=20_000), missed_win])
def test_rows_are_still_a_list(ask):
    rows = ask()
    plain = list(rows)
    assert isinstance(rows, list)
    assert (rows, rows[:1], repr(rows)) == (plain, plain[:1], repr(plain))
    for twin in (pickle.loads(pickle.dumps(rows)), copy.deepcopy(rows)):
        assert (twin, shown(twin)) == (plain, shown(rows))


def test_rows_go_to_pandas():
    lines = analyse(WON, nodes=20_000).to_pandas()
    assert len(lines) == 3
    assert list(lines.loc[0, ["move", "score", "winner", "turns"]]) == ["e3-e2", 1, 2, 2]
    [row] = missed_win().to_pandas().to_dict("records")
    assert (row["player"], row["move"], row["verdict"]) == (NAME, "a4-b4", "missed win")
    assert row["better"].startswith("e3-e2")
    assert row["share_1"] + row["share_2"] == pytest.approx(1)


def test_explanation_rings_tiles_where_they_stand_before_the_move():
    position = Position.parse("....../....../R...../YG..../....BY/....BG RY,BG 2 - - 0")
    why = explain(position, "a4-a3")
    assert (why.reasons[0].kind, why.reasons[0].cells) == ("allows", ("a3",))
    picture = picture_of(position, Overlay.read(arrows=["a4-a3"], marks=["a4"]), legend=False)
    assert image_html(picture.svg(), picture.description) in shown(why)["text/html"]
