import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, Move, NotationError, Position, Rules

LINE = "R.../YG../B... RY,BG 1 - - 0"
DIAGRAM = "R . . .\nY G . .\nB . . ."
NUMBERED = "3 R . . .\n2 Y G . .\n1 B . . ."
EMOJI = str.maketrans("RYBG.", "\U0001f7e5\U0001f7e8\U0001f7e6\U0001f7e9\u2b1c", " ")


@pytest.mark.parametrize(
    "text",
    [
        LINE.lower(),
        f"\ufeff  {LINE}\r\n",
        f"\u201c{LINE}\u201d",
        f"```text\n{LINE}\n```",
        f"My position\n{LINE}",
        LINE.replace("-", "\u2013").replace("...", "\u2026"),
        LINE.replace(" ", "\t").replace(",", ", "),
        LINE.replace(" ", "\u00a0"),
        LINE.split()[0],
        DIAGRAM,
        DIAGRAM.replace(" ", ""),
        DIAGRAM.replace(".", "-"),
        DIAGRAM.replace(".", "_").lower(),
        DIAGRAM.replace("\n", "\r\n\r\n\t"),
        DIAGRAM.translate(EMOJI),
        f"# Puzzle 3\n\n{DIAGRAM}",
        f"Mine\n----\n{DIAGRAM}",
        f"Rugby\n{DIAGRAM}",
        f"{NUMBERED}\n  a b c d",
        f"A B C D\n{NUMBERED}",
        "+----+\n|R...| 3\n|YG..| 2\n|B...| 1\n+----+\nabcd",
        DIAGRAM.encode("utf-16"),
        DIAGRAM.encode("utf-16-be"),
        f"Caf\u00e9 \u2013 one\n{DIAGRAM}".encode("cp1252"),
    ],
)
def test_position_as_people_type_it_reads_like_the_clean_form(text):
    assert str(Position.parse(text)) == LINE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "The text is empty"),
        ("hello there", "'hello there' is not a position"),
        (None, "not NoneType"),
        ("." * 30_000, "too long"),
        ("R . X .\nY G . .\nB . . .", "Line 1, .*'X' is not a cell"),
        ("X O X O\nY G . .\nB . . .", "Line 1, .*'X' is not a cell"),
        ("Rx..\nYG..\nB...", "Line 1, .*'x' is not a cell"),
        ("R . . .\nY G .\nB . . .", "Line 2, .*3 cells, but another has 4"),
        (f"{DIAGRAM}\ngood luck", "Line 4"),
        ("4 R . . .\n2 Y G . .\n1 B . . .", "Line 1, .*expected the number 3"),
        ("1 R . . .\n2 Y G . .\n3 B . . .", "expected the number 3"),
        (f"{DIAGRAM}\na b c", "run from a to d"),
        ("RB" + "." * 11 + "/" + "." * 13, "13 by 2"),
        ("RB..", "4 by 1"),
        ("RB./.. R,B 1 - - 0", "'..': it has 2 cells"),
        ("RB/.. R,B 1", "A field is missing"),
        ("RB/.. R,B one - - 0", "The seat to move must be a whole number"),
        ("RB/.. R,B 1 RX - 0", "'X', which is not a colour"),
        ("RB/.. R,B 1 - a2:west 0", "The ban must be"),
        ("RB/.. R,B 1 - - -1", "The quiet count"),
        ("RB/.. R,B 1 - - 0 speed=2", "not a house rule"),
        ("RB/.. R,B 1 - - 0 max_slide=0", "max_slide must be"),
        ("RB/.. R,B 1 - - 0 contact=push contact=stop", "given twice"),
        (f"{LINE}\n{LINE}", "Line 2"),
        (f"xx/yy/zz R,B 1 - - 0\n{LINE}", "Line 1"),
    ],
)
def test_unreadable_position_names_the_line_and_the_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("diagram", "options", "fields"),
    [
        ("RB\nYG", {}, "RY,BG 1 - - 0"),
        ("GR\n..", {"turn": 2}, "R,G 2 - - 0"),
        ("GR\n..", {"hand": "yr"}, "R,Y,G 1 RY - 0"),
        ("RR\nRB", {"hand": "rest"}, "RY,BG 1 RYYYYBBBGGGG - 0"),
        ("RB\nYG", {"seats": ("G", "R"), "rules": Rules(max_slide=2)}, "G,R 1 - - 0 max_slide=2"),
        (LINE, {"turn": 2}, "RY,BG 2 - - 0"),
    ],
)
def test_diagram_takes_its_fields_from_arguments_and_its_colours(diagram, options, fields):
    assert str(Position.parse(diagram, **options)).split(" ", 1)[1] == fields


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("a3b3", "a3-b3"),
        (" A3 \u2013 B3\n", "a3-b3"),
        ("a10a12", "a10-a12"),
        ("12. a3->b3", "a3-b3"),
        ("r @ C3", "R@c3"),
        ("green@c3", "G@c3"),
        ("\u2018PASS\u2019", "pass"),
    ],
)
def test_move_as_people_type_it(text, clean):
    assert str(Move.parse(text)) == clean


@pytest.mark.parametrize("text", ["", "a3", "a3 b3", "X@c3", "a0-a1", "a3-m3", "a3-b3 pass", 7])
def test_what_is_not_one_move_is_refused(text):
    with pytest.raises(NotationError):
        Move.parse(text)


def test_list_of_moves_may_have_numbers_commas_and_a_fence():
    game = Game()
    game.play("```\n1. R@c3, B@d3\r\n2.Y@c4; 2... g @ d4\n```")
    assert str(game.moves) == "R@c3 B@d3 Y@c4 G@d4"
    with pytest.raises(NotationError, match="Line 2: 'oops' is not a move"):
        game.play("R@c5\nB@d5 oops")


@settings(max_examples=400)
@given(st.text("RYBGrb./ -,:@=\n12ad[]|", max_size=40) | st.text(max_size=20) | st.binary())
def test_any_text_is_read_or_refused_with_a_notation_error(text):
    for kind in (Position, Move):
        with contextlib.suppress(NotationError):
            read = kind.parse(text)
            assert kind.parse(str(read)) == read
