import base64
import re

import pytest

from isolate_widget import Game, IsolateError, Rules, analyse, gallery, puzzles, solve
from isolate_widget.session import bundles
from tests.drawing.test_pictures import words
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE


def captions(page):
    return re.findall("<div>(.*?)</div>", page._repr_html_())


def test_gallery_captions_positions_and_moves():
    game = Game(TWO_AT_ONCE)
    game.play("a3-b3")
    assert captions(gallery(game)) == ["Start", "1. a3-b3"]
    assert captions(gallery({"<b>": TWO_AT_ONCE, "2": game})) == ["&lt;b&gt;", "2"]
    with pytest.raises(IsolateError, match="1 captions for 2 pictures"):
        gallery([TWO_AT_ONCE] * 2, captions=["x"])


def test_gallery_takes_pictures_among_positions():
    pictures = [TWO_AT_ONCE.svg(marks="a1"), TWO_AT_ONCE.png(), Game(TWO_AT_ONCE).gif()]
    page = gallery([TWO_AT_ONCE, *pictures], size=120)._repr_html_()
    images = re.findall('width="120" [^>]*src="data:image/(.*?);base64,(.*?)"', page)
    assert [kind for kind, _ in images] == ["svg+xml", "svg+xml", "png", "gif"]
    assert [base64.b64decode(data) for _, data in images[1:]] == [
        pictures[0].encode(),
        *pictures[1:],
    ]
    assert captions(gallery({"One": pictures[1]})) == ["One"]
    assert captions(gallery(pictures[0])) == captions(gallery(pictures[1])) == [""]


@pytest.mark.parametrize("item", ["<script>", b"text", 3])
def test_gallery_refuses_what_is_not_a_picture(item):
    with pytest.raises(IsolateError, match="A gallery shows"):
        gallery([item])


def pictures(page):
    return [base64.b64decode(data).decode() for data in re.findall('base64,(.*?)"', page.body)]


def test_gallery_of_a_game_shows_its_variations_and_tells_of_moves_past_the_cursor():
    game = Game(TWO_AT_ONCE)
    game.play("a3-b3 e1-e2")
    game.add_line("a2-a3 f1-f2", at=0)
    game.add_line("a2-a3 e1-e2", at=0)
    game.undo()
    page = gallery(game)
    assert captions(page) == [
        "Start",
        "1. a3-b3",
        "Instead of 1. a3-b3: 1. a2-a3",
        "Then 2. f1-f2",
        "Instead of 2. f1-f2: 2. e1-e2",
    ]
    assert "Not shown: 1 move past the game" in page.body
    assert captions(gallery(game, captions="ab"))[:3] == ["a", "b", captions(page)[2]]


def test_puzzle_is_shown_with_its_task_and_no_answer():
    puzzle = puzzles(turns=2, players=2)[0]
    page = gallery([puzzle], legend=False)
    assert re.fullmatch(r"\w+ and \w+ to move. Win in 2 turns.", captions(page)[0])
    assert pictures(page) == [puzzle.position.svg(size=200, legend=False)]


def test_answer_is_one_diagram_in_a_list_and_move_by_move_alone():
    solution = solve(ONE_FROM_A_WIN, 1)
    [line] = analyse(ONE_FROM_A_WIN, nodes=1000, lines=1)
    page = gallery([solution, line])
    assert captions(page) == [str(solution), str(line)]
    assert pictures(page)[0] == ONE_FROM_A_WIN.svg(arrows=solution.first_moves, size=200)
    assert captions(gallery(line)) == ["Start", f"1. {line.move}"]
    assert "Player 1 wins" in words(pictures(gallery(solution))[1])


def test_answer_about_a_game_keeps_its_players_names():
    solution = solve(Game(ONE_FROM_A_WIN, names=["North", "South"]), 1)
    assert "North to slide" in words(pictures(gallery([solution]))[0])
    assert "North wins" in words(pictures(gallery(solution))[1])
    assert "Player 1" not in gallery([solution], hidden=True).body


def test_ten_problems_share_one_front_end():
    marker = bundles.STYLE[:200]
    for page in (
        gallery(puzzles()[:10], hidden=True),
        gallery([Game(puzzle.position).html(hidden=True) for puzzle in puzzles()[:10]]),
    ):
        assert page.html().count('"hidden":true') == 10
        assert page.html().count(marker) == 1


def test_still_of_a_hidden_replay_gives_nothing_away():
    game = Game(ONE_FROM_A_WIN)
    game.play("a3-b3")
    for hidden, position in (True, ONE_FROM_A_WIN), (False, game.position):
        still = game.html(hidden=hidden)._repr_html_().split("</iframe>")[1]
        assert f'alt="Isolate: {position}"' in still


def test_captions_stay_text_in_every_format(tmp_path):
    for item in TWO_AT_ONCE, Game(TWO_AT_ONCE).html():
        page = gallery({"<b>&": item}, tmp_path / "g.svg")
        assert "<b>&" in words((tmp_path / "g.svg").read_text())
        assert "&lt;b&gt;&amp;" in page.body


def test_problems_state_their_house_rules_wherever_they_are_shown():
    solution = solve(ONE_FROM_A_WIN.replace(rules=Rules(max_slide=2)), 1)
    rule = "Most cells in one slide: 2"
    assert rule in gallery([solution], hidden=True).body
    assert rule in captions(gallery([solution], legend=False))[0]
    assert rule in words(pictures(gallery([solution]))[0])


@pytest.mark.parametrize(
    ("item", "cause"),
    [(Game(TWO_AT_ONCE).html(), "shows its moves"), (solve(Game().start, 1), "no answer to hide")],
    ids=["open replay", "no win"],
)
def test_hidden_gallery_refuses_what_it_cannot_hide(item, cause):
    with pytest.raises(IsolateError, match=cause):
        gallery([item], hidden=True)
