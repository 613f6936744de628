import base64
import json
import re

import pytest

from isolate_widget import Game, IsolateWidget, Position, solve
from isolate_widget.drawing.palette import POINTER
from isolate_widget.engine.analysis import Line
from isolate_widget.session.views.verdicts import line_view
from tests.benchmarks.records import long_game
from tests.browserless import click, message, send, until, view
from tests.engine.test_solver import CROWDED
from tests.examples import ONE_FROM_A_WIN, TWO_AT_ONCE

STUDY = "1. R@c3 2. B@d3 {Close.} (2. G@b3 3. Y@a3 (3. R@b4 {Up.})) (2. G@c4) 3. Y@e3 resign:2"


def listed(widget):
    """Each move, indented by its depth, with > where a variation opens and * for notes."""
    return [
        f"{' ' * depth}{'>' * opens}{text}{glyph}{'*' * is_noted}"
        for _, _, text, glyph, _, _, is_noted, depth, opens, _ in view(widget)["history"]["moves"]
    ]


def node_of(widget, text):
    return next(move[0] for move in view(widget)["history"]["moves"] if move[2] == text)


def open_file(widget, text):
    content = message(widget, "load", text=base64.b64encode(text.encode()).decode())
    return widget._session.handle(content)


def test_list_has_each_variation_in_its_place_wherever_the_cursor_is():
    widget = IsolateWidget(Game.from_record(STUDY))
    expected = ["R@c3", "B@d3*", " >G@b3", " Y@a3", "  >R@b4*", " >G@c4", "Y@e3", "resigned"]
    assert (listed(widget), view(widget)["mainMove"]) == (expected, None)
    send(widget, "visit", number=node_of(widget, "R@b4"))
    assert (str(widget.game.moves), view(widget)["comment"]) == ("R@c3 G@b3 R@b4", "Up.")
    assert (listed(widget), view(widget)["mainMove"]) == (expected, node_of(widget, "B@d3"))
    send(widget, "visit", number=node_of(widget, "R@c3"))
    assert str(widget.game.line) == "R@c3 B@d3 Y@e3"


def test_list_of_a_huge_game_is_bounded_and_holds_the_cursor():
    game = long_game(700)
    for at in range(450, 500):
        for move in game.positions()[at].legal_moves()[:12]:
            game.add_line(move, at=at)
    game.goto(499)
    game.play(game.variations[-1])
    now = view(IsolateWidget(game))
    assert now["node"] in [move[0] for move in now["history"]["moves"]]
    assert 500 < len(now["history"]["moves"]) <= 601


def test_arrows_marks_and_glyphs_are_the_games_notes_and_a_second_time_removes_them():
    widget = IsolateWidget(TWO_AT_ONCE)
    click(widget, "a3-b3")
    begun = view(widget)
    for text in ("e1-e4", "c3", "a1-b2", "e1-e4"):
        assert send(widget, "point", text=text) is None
    click(widget, "e1-e2")
    send(widget, "glyph", game=begun["game"], node=begun["node"], text="!?")
    assert listed(widget) == ["a3-b3!?*", "e1-e2"]
    widget.game.undo()
    assert (str(widget.game.annotation.arrows), widget.game.annotation.marks) == ("a1-b2", ("c3",))


def test_open_asks_which_game_and_changes_nothing_until_then():
    widget = IsolateWidget(TWO_AT_ONCE)
    reply = open_file(widget, '[Event "Heat"] R@c3 [Event "Final"] [Player1 "North"] Y@a1 B@a2')
    assert [(game["occasion"], game["players"]) for game in reply["games"]] == [
        ("Heat", "Player 1 and Player 2"),
        ("Final", "North and Player 2"),
    ]
    assert widget.position == TWO_AT_ONCE
    assert "no longer open" in send(widget, "choose", number=2)
    send(widget, "choose", number=1)
    assert str(widget.game.moves) == "Y@a1 B@a2"


def test_downloaded_game_goes_on_against_its_computer(clock):
    widget, other = IsolateWidget(computer={2: "beginner"}), IsolateWidget()
    click(widget, "R@c3")
    _, record = widget._session.handle(message(widget, "download", text="isolate"))["file"]
    open_file(other, record)
    assert (other.computer, other.game.tags) == ({2: "beginner"}, widget.game.tags)
    assert other.wait(60)
    assert len(other.game.moves) == 2


@pytest.mark.parametrize(
    ("line", "score", "words"),
    [
        (Line((), 0.4, (0.3, 0.7), position=Position.start()), "-0.40", "South is ahead"),
        (Line((), -0.4, (0.3, 0.7), position=Position.start()), "-0.40", "South is ahead"),
        (
            Line((), 0, (0.499, 0.501), position=Position.start()),
            "level",
            "The game is about level",
        ),
        (
            Line((), -1, (1, 0), 1, 2, position=Position.start()),
            "loses in 2",
            "North wins in 2 turns",
        ),
        (
            Line((), -1, (1, 0), 1, 0, position=Position.start()),
            "loses at once",
            "North wins at once",
        ),
        (
            Line((), 1, (0, 1), 2, 3, position=Position.start()),
            "wins in 3",
            "South wins in 3 turns",
        ),
    ],
)
def test_estimate_is_the_first_seats_and_a_proved_result_the_movers(line, score, words):
    shown = line_view(line, {1: "North", 2: "South"})
    assert (shown["score"], shown["verdict"]) == (score, words)


def lost_by_a_blunder():
    after = {move: CROWDED.play(move) for move in CROWDED.legal_moves()}
    blunder = next(move for move, p in after.items() if p.turn == 2 and solve(p, 2).wins)
    widget = IsolateWidget(CROWDED)
    widget.game.play(blunder, solve(after[blunder], 2).line)
    return widget


def test_review_opens_before_the_move_that_decided_the_game_unless_the_person_has_moved_on(clock):
    widget = lost_by_a_blunder()
    send(widget, "review", on=True)
    clock.advance(1)
    assert (view(widget)["review"]["decisive"], widget.cursor) == (1, 0)
    send(widget, "review", on=False)
    assert widget.outcome
    send(widget, "review", on=True)
    send(widget, "goto", number=2)
    clock.advance(1)
    assert (view(widget)["review"]["decisive"], widget.cursor) == (1, 2)


def test_imagined_line_has_no_winner_and_is_not_exported():
    widget = lost_by_a_blunder()
    line = widget.game.line
    send(widget, "review", on=True)
    until(lambda: view(widget)["review"]["faults"])
    send(widget, "better", number=1)
    better = view(widget)["review"]["next"]
    assert view(widget)["commentary"] == f"What if move 1 had been {better}?"
    send(widget, "revisit", number=0)
    while not widget.outcome:
        moves = set(widget.position.legal_moves()) - {line[0]}
        click(widget, str(min(moves, key=lambda move: taken(widget.position, move))))
    now = view(widget)
    assert (now["headline"], now["winner"], now["phase"]) == ("Imagined line", None, "over")
    assert "would have won" in now["commentary"]
    _, page = widget._session.handle(message(widget, "download", text="html"))["file"]
    assert [move[2] for move in replayed(page)[1]] == list(map(str, line))


def taken(position, move):
    return -len(position.preview(move).isolated), move


def replayed(page):
    recording = json.loads(re.search('"application/json">(.*)</script>', page)[1])
    return recording["views"], recording["moves"]


def test_replay_page_has_every_line_comment_and_name():
    game = Game.from_record(
        f'[Player1 "North"] {STUDY.replace("resign:2", "{Last.} resign:2 {So.}")}'
    )
    views, moves = replayed(game.html())
    assert [v["comment"] for v in views if v["comment"]] == ["Close.", "Last.", "So.", "Up."]
    assert (len(views), len(moves), views[0]["seats"][0]["name"]) == (9, 8, "North")


def test_game_resigned_before_its_first_move_has_a_replay_page():
    game = Game()
    game.resign(1)
    assert [view["headline"] for view in replayed(game.html())[0]][1:] == ["Player 2 wins"]


def test_move_tried_in_a_scripts_study_leaves_its_main_line():
    game = Game(TWO_AT_ONCE)
    game.play("a3-b3 e1-e2")
    game.annotate("The point.")
    widget = IsolateWidget(game)
    send(widget, "goto", number=0)
    click(widget, "f1-f3")
    assert "1. a3-b3 (1. f1-f3 $here)" in game.record()


def test_open_offers_the_good_games_of_a_file_and_says_what_it_left_out():
    widget = IsolateWidget()
    reply = open_file(widget, '[Event "1"] R@c3\n[Event "2"] zz\n[Event "3"] Y@a1')
    assert [game["occasion"] for game in reply["games"]] == ["1", "3"]
    assert view(widget)["notice"]["text"].startswith("1 game of that file cannot be read. Line 2")


def test_list_has_the_comments_and_cuts_a_long_one_short():
    game = Game.from_record(f"R@c3 {{Short.}} B@d3 {{{'long ' * 999}}}")
    now = view(IsolateWidget(game))
    first, second = (move[-1] for move in now["history"]["moves"])
    assert (first, len(second), now["isStudy"]) == ("Short.", 240, True)


def test_engines_line_has_the_effects_of_its_moves_and_is_kept_as_a_variation():
    widget = IsolateWidget(CROWDED)
    played = CROWDED.legal_moves()[0]
    click(widget, str(played))
    send(widget, "step", number=-1)
    send(widget, "analyse", on=True)
    coach = until(lambda: view(widget)["coach"]["lines"] and view(widget)["coach"])
    at = next(at for at, line in enumerate(coach["lines"]) if line["moves"][0] != str(played))
    moves = coach["lines"][at]["moves"][: len(coach["effects"][at])]
    assert coach["effects"][at][0]["moved"] == CROWDED.preview(moves[0]).moved
    assert "as a variation" in send(widget, "keep", text=" ".join(moves))
    assert (widget.position, widget.game.line) == (CROWDED, (played,))
    assert [move[2] for move in view(widget)["history"]["moves"]] == [str(played), *moves]


def test_persons_arrow_keeps_its_colour_when_the_engine_points_the_same_way():
    widget = IsolateWidget(ONE_FROM_A_WIN)
    send(widget, "analyse", on=True)
    best = until(lambda: view(widget)["coach"]["lines"])[0]["moves"][0]
    send(widget, "point", text=best)
    fills = [shape["fill"] for shape in view(widget)["look"]["over"]]
    assert (fills.count(POINTER), len(fills)) == (1, 3)
