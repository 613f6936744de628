"""Boards as people bring them."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, NotationError, Position
from tests import cases

TYPED = [case for case in cases.load("typed") if case["kind"] == "diagram"]
TITLES = ["Puzzle 3", "2026-12-25", "25/12/2026", "Abbie", "# The red corner", "Now you try..."]
NOTES = ["<- start with this one", "(top)", "# here", "a red tile", "\u2190 look"]


def board_of(text):
    return str(Position.parse(text)).split()[0]


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["name"])
def test_typed_diagram(case):
    assert board_of(case["text"]) == case["board"]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("----\nR---\nYG--\n----", "..../R.../YG../...."),
        ("----\nRYBG\nRYBG\n----", "..../RYBG/RYBG/...."),
        ("|----|\n|R---|\n|YG--|", "..../R.../YG.."),
        ("|-|-|-|\n|-|-|-|\n|R|B|-|", ".../.../RB."),
        ("R..\n---\nYG.", "R../.../YG."),
        ("----\nR...\nYG..\n----", "R.../YG.."),
        ("Two\n---\nR--\nYG-\n---", "R../YG./..."),
        ("\tR\t.\t.\n\tY\tG\t.\n\t", "R../YG."),
        ("\t\t\t\t\n\tR\t.\t.\t\n\tY\tG\t.\t\n\t\t\t\t", "R../YG."),
        ("\ta\tb\tc\n2\tred\n1\tY\tG", "R../YG."),
        ("   | R |   \n---+---+---\n   | B |   \n---+---+---\n   |   |   ", ".R./.B./..."),
        ("| R | B | . |\n|:-:|:-:|:-:|\n| . | . | . |", "RB./..."),
        ("| | |\n|-|-|\n|R|B|\n| | |", "RB/.."),
        ("| | |\n|-|-|\n|R|B|", "../RB"),
        ("R\t\t\tfirst\nY\tG\t\t\n\t\t\t", "R../YG./..."),
        ("RB  <- here\n..\nGG", "RB/../GG"),
        ("--- Puzzle 3 ---\nR---\nYG--", "R.../YG.."),
        ("2. R . .\n1. Y G .", "R../YG."),
        ("- R . .\n- Y G .", "R../YG."),
        ("- R -\n- Y G\n- - -", ".R./.YG/..."),
        ("a b c\n- R -\n- Y G", ".R./.YG"),
        ("* R--\n* ---\n* YG-", "R../.../YG."),
        ("- R _ _\n- Y G _", "R../YG."),
        ("3 ...  (top)\n2 R.R\n1 .B.", ".../R.R/.B."),
        ("Win in 2,,\nrow,a,b\n2,R,,look\n1,Y,G", "R./YG"),
        ("> R..\n> YG.", "R../YG."),
        ("#####\n#R..#\n#YG.#\n#####", "R../YG."),
        ("R . . - the top\nY G .", "R../YG."),
        ("Top: R...\nYG..", "R.../YG.."),
        ("RYBG puzzle\nR...\nYG..\n....\n....", "R.../YG../..../...."),
        ("Red to move ...\nR..\nYG.\n...", "R../YG./..."),
        ("A v B\nR.....\nYG....", "R...../YG...."),
    ],
)
def test_layout_is_recognised(text, board):
    assert board_of(text) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("RX....  <- start with this one\nBG....\n......", "Line 1, .*'X' is not a cell"),
        ("RY...  <- start with this one\nBG....\n......", "Line 1, .*5 cells, but another has 6"),
        ("R . X . . .  start with this one\nB G . . . .\n. . . . . .", "Line 1"),
        ("- R -\n- Y G", "Line 1, .*a bullet or an empty cell"),
        ("- R - - -\n- Y G - -", "Line 1, .*a bullet or an empty cell"),
        ("RYBG puzzle\nR...\nYG..", "Line 1, .*a title or cells"),
        ("Mine\n----\nR---\nYG--", "Line 2, .*a border or empty cells"),
        ("|R|-|\n|-|-|\n|Y|G|", "Line 2, .*a border or empty cells"),
        ("3,R,0,G\n2,G,Y,G\n1,G,,B", "Line 1"),
        ("o;;;G\n;Y;B;\n;;;B\n;;G;R", "Line 1, .*'o' is not a cell"),
        ("R,\nY,G\n,\n,", "Line 3, .*a spare row"),
        ("R;;\nY;G;", "Line 1, .*empty cells or spare"),
        ("---\nR---\nYG--", "Line 1, .*3 cells, but another has 4"),
        ("R...\n----\nYG..", "Line 2, .*a border or empty cells"),
        ("R\tB\t\n\tY\tG\t\n\t\t\t", "Line 1, .*3 cells, but another has 4"),
        ("Puzzle\t\t\n\t\t\nR\tB\t\n\t\t\n\t\t", "Line 2, .*a spare row"),
        ("R\tB\t\tfirst\nY\tG\t\t", "Line 2, .*4 cells, but another has 3"),
        ("R\tB\t\n\toops\t\n\t\t", "Line 2"),
        ("R\tB\t\nRB\t\t\n\t\t", "Line 2, .*one of its fields is not a cell"),
        ("| | | |\n|-|-|-|\n|R|B| |", "Line 1, .*blank heading"),
    ],
)
def test_unclear_layout_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        Position.parse(text)


def test_pile_in_a_games_text_is_not_a_line_of_the_board():
    game = Game(Position.parse("..../R.../YG../B..R/...Y"), names=["R . . .", "RYBG"])
    text = game.text().replace("pile: empty", "pile: RYBG")
    assert Position.parse(text) == game.position


@st.composite
def boards(draw, sides):
    """Lines of cells, often with a whole line or column empty."""
    width, height = draw(sides)
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    tiles = draw(st.dictionaries(cells, st.sampled_from("RYBG"), min_size=1, max_size=16))
    return ["".join(tiles.get((x, y), ".") for x in range(width)) for y in range(height)]


@st.composite
def layouts(draw, board, notes):
    """The board as a table or as a drawing, with any of the things that stand around one."""

    def pick(*options):
        return draw(st.sampled_from(options))

    joint = pick("", " ", "\t", ",", ";", "|", " | ", " \u2502 ")
    empty = pick(".", "-", "_", *([" "] * 3 if joint.strip(" ") else []))
    rows = [[empty if cell == "." else cell for cell in line] for line in board]
    letters = [list("abcdefghijkl"[: len(board[0])])] if pick(False, True) else []
    if pick(False, True):
        rows = [[str(len(rows) - y) + ("" if joint else " "), *row] for y, row in enumerate(rows)]
        letters = [[" ", *row] for row in letters]
    is_barred = joint.strip() in ("|", "\u2502")
    edge = joint.strip() if is_barred else pick("", "|") if joint in ("", " ") else ""
    lines = [edge + joint.join(row) + edge for row in [*letters, *rows]]
    if noted := pick(None, *notes):
        at = draw(st.integers(len(letters), len(lines) - 1))
        lines[at] += ("  " if edge or not joint.strip(" ") else joint) + noted
    if edge:
        span = len(lines[0]) - 2
        border = pick("", f"+{'-' * span}+", f" {'-' * span}", "\u2500" * span)
        if border and pick(False, True):
            lines = [part for line in lines for part in (line, border)][:-1]
        elif not border and is_barred and letters:
            lines.insert(1, "|" + pick("-|", "---|", ":-:|") * len(letters[0]))
        lines = [border, *lines, border]
    if title := pick(None, None, *TITLES):
        lines = [title, pick("", "=" * len(title)), *lines]
    return pick("\n", "\r\n").join(lines)


squares = st.integers(4, 10).map(lambda side: (side, side))
oblongs = st.tuples(st.integers(2, 12), st.integers(2, 12))


@settings(max_examples=300)
@given(boards(squares), st.data())
def test_square_board_is_read_in_any_layout(board, data):
    assert board_of(data.draw(layouts(board, notes=[]))) == "/".join(board)


@settings(max_examples=300)
@given(boards(squares | oblongs), st.data())
def test_no_cell_is_dropped_or_invented(board, data):
    with contextlib.suppress(NotationError):
        assert board_of(data.draw(layouts(board, notes=NOTES))) == "/".join(board)


@pytest.mark.parametrize("line", ["oooooo", "000000", "ooRooo", ",,,,,,", ",,,,,", ";;;;;;"])
@pytest.mark.parametrize("at", [0, 1, 5])
def test_line_with_another_sign_for_empty_cells_is_named(line, at):
    lines = ["......", "R.....", "YG....", "B...RY", "....BG"]
    lines.insert(at, line)
    with pytest.raises(NotationError, match=f"Line {at + 1}"):
        Position.parse("\n".join(lines))


def test_padding_inside_a_frame_is_no_line_of_cells():
    assert board_of("|   |\n|RB.|\n|.YG|") == "RB./.YG"


@settings(max_examples=500)
@given(st.lists(st.text("RB.-_,;|#*\"' \t1a", max_size=5), max_size=6))
def test_any_jumble_is_read_or_refused(lines):
    try:
        assert Position.parse("\n".join(lines)).size >= (2, 2)
    except NotationError as error:
        refusal = str(error)
        assert refusal.endswith(".")
