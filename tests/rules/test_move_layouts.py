"""Moves as people bring them, to a record and to `Game.play` alike."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isolate_widget import Game, NotationError, Position
from isolate_widget.rules.colours import COLOUR_NAMES
from tests import cases
from tests.examples import random_game, seeds

TYPED = [case for case in cases.load("typed") if case["kind"] == "record"]
TITLES = [
    "25.12.2026",
    "1 May 2026",
    "Abbie",
    "A v B",
    "Smith, J; Gry",
    "Club\n====",
    "# Final",
]


def recorded(text):
    return str(Game.from_record(text).moves)


def played(text):
    game = Game()
    game.play(text)
    return str(game.moves)


either_reader = pytest.mark.parametrize("read", [recorded, played])


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["name"])
def test_typed_record(case):
    assert [str(game.moves) for game in Game.all_from_record(case["text"])] == case["games"]
    if "[" not in case["text"]:
        assert [played(case["text"])] == case["games"]


@either_reader
@pytest.mark.parametrize(
    "text",
    [
        "1,R@c3,fine\n2,B@d3,",
        "1;North;R@c3\n2;South;B@d3",
        "sep=;\nClub;\n;\nNo.;Player;Move;Time\n1;P1;R@c3;0:05\n2;P2;B@d3;0:12",
        "move,best move,why\nR@c3,Y@c4,habit\nB@d3,G@d4,",
        "move,comment\nR@c3,pass\nB@d3,good, or Y@c4",
        "colour,cell\nred,c3\nB,d3",
        "Move | North | South\n-|-|-\n1 | **R@c3** | `B@d3`\n2 | - | ...",
        "| R@c3 | B@d3 |",
        "Notes, Best\nR@c3, B@d3",
        "No  North  South\n1   R@c3   B@d3",
        "move\nR@c3\nB@d3",
        "(1) red on c3 (2) Blue: D3",
        "\u2022 R@c3 \u2022 B@d3",
        "> - [x] R@c3\n> - [ ] B@d3",
        "a) R@c3\nb) B@d3",
        "1. Dec 2026\n1. R@c3\n2. B@d3",
    ],
)
def test_layout_is_recognised(read, text):
    assert read(text) == "R@c3 B@d3"


def test_table_may_follow_tags_and_spread_a_move_over_columns():
    text = '[Start "RB../...."]\n\nfrom,to,glyph\na2,b2,!'
    assert Game.from_record(text).record().endswith("1. a2-b2!\n")


@either_reader
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Xc3 Zd3\nR@c3", "Line 1.*'Xc3' is not a move"),
        ("1. oops\n2. R@c3", "Line 1.*'oops' is not a move"),
        ("- oops\n- R@c3", "Line 1.*'oops' is not a move"),
        ("1,oops\n2,R@c3", "Line 1.*'oops' is not a move"),
        ("player,move\nNorth,oops\nSouth,R@c3", "Line 2.*'oops' is not a move"),
        ("|#|North|South|\n|-|-|-|\n|1|R@c3|oops|", "Line 3.*'oops' is not a move"),
        ("move\noops\nR@c3", "Line 2.*'oops' is not a move"),
        ("R@c3, oops\nB@d3,", "Line 1.*'oops' is not a move"),
        ("no,move\n2,R@c3\n1,B@d3", "Line 3: move 1 comes after move 2"),
        ("player,1,2\nNorth,R@c3,Y@c4\nSouth,B@d3,G@d4", "Line 2: .*order is unclear"),
        ('move,note\nR@c3,"Open\nB@d3,', "Line 2: .*quotation marks"),
        ("R@c3\n?\nB@d3", r"Line 2.*'\?' is not a move"),
        ("R@c3\nY2c4", "Line 2.*'Y2c4' is not a move"),
        ("R@c3!!!\nB@d3", "Line 1.*is not a move"),
        ("RB../.... R,B 1 - - 0\nR@c3", "Line 1"),
    ],
)
def test_unclear_layout_is_refused_with_its_line_and_cause(read, text, cause):
    with pytest.raises(NotationError, match=cause):
        read(text)


@either_reader
@pytest.mark.parametrize("layout", ["{}\nY@c4", "Club night\n1. {}\nY@c4", "{}, B d-3\nY@c4, G@d4"])
def test_mistyped_first_move_is_not_taken_for_a_title(read, layout):
    slips = "R c-3|R c 3|Rc.3|r c_3|R 3c|R3|Rc|R c|R cc3|red c|red on see3|Rde c-3|R c three|c 3"
    for slip in [*slips.split("|"), "a-3 b-3", "3a-3b", "a3b", "R c-3 is best", "Yelow C 3", "red"]:
        with pytest.raises(NotationError, match=r"Line [12]\b"):
            read(layout.format(slip))


@either_reader
def test_first_move_with_no_digit_left_is_not_taken_for_a_title(read):
    for text in ("Rce\nYc4", "a-b\nc3-c4", "ae-be\nR@c3"):
        with pytest.raises(NotationError, match=r"Line 1.*is not a move"):
            read(text)
    assert read("Ben\nR@c3") == "R@c3"


@either_reader
def test_title_may_have_colours_letters_and_numbers(read):
    titles = "Red v Blue|Round 3|Class 3b|Group B 2|R. Smith|Bob|Jo v Al 1-0|No. 3|Green Cup 2026"
    for title in [*titles.split("|"), "25.12.2026, 7 pm", "Green, J", "Green at home"]:
        assert read(f"{title}\nR@c3") == "R@c3"


@pytest.mark.parametrize("text", ["hello", "no,move", "Club night\nhello", ".."])
def test_words_with_no_move_below_them_are_not_a_list_of_moves(text):
    with pytest.raises(NotationError, match="is not a move"):
        played(text)


@st.composite
def spelled(draw, move):
    if move.colour:
        colour = draw(st.sampled_from([move.colour, COLOUR_NAMES[move.colour]]))
        text = colour + draw(st.sampled_from(["@", "", " ", " @ "])) + move.target
    else:
        text = str(move).replace("-", draw(st.sampled_from(["-", "", " \u2013 ", "->", " to "])))
    return draw(st.sampled_from([text, text.upper()])) + draw(st.sampled_from(["", "", "!", "?!"]))


@st.composite
def layouts(draw, texts):
    def pick(*options):
        return draw(st.sampled_from(options))

    across = pick(1, 1, 2, 3)
    rows = [texts[at : at + across] for at in range(0, len(texts), across)]
    title = pick("", *(f"{title}\n" for title in TITLES))
    if not (separator := pick("", "", ",", ";", "\t", "|")):
        marker = pick("", "- ", "* ", "+ ", "\u2022", "\u25e6\t", "{}. ", "{}) ", "{} ", "#{}: ")
        joint = pick(" ", ", ", "; ")
        lines = [marker.format(number) + joint.join(row) for number, row in enumerate(rows, 1)]
        return title + pick("\n", "\r\n", "\n\n").join(lines)
    table = [["Move"] if across == 1 else ["North", "South", "East"][:across]]
    table += [row + [""] * (across - len(row)) for row in rows]
    if pick(False, True):
        table = [[str(number or pick("#", "No.")), *row] for number, row in enumerate(table)]
    if pick(False, True):
        remarks = ["", "Good; or, not", 'The "best"', "threatens a3-b3"]
        table = [[*row, pick(*remarks) if at else "Comment"] for at, row in enumerate(table)]
    if separator == "|":
        table.insert(1, [pick("-", "---", ":-:")] * len(table[0]))
        return title + "\n".join(f"| {' | '.join(row)} |" for row in table)
    quoting = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting).writerows(table)
    return title + file.getvalue()


lines = st.builds(random_game, st.just(Position.start()), seeds, st.sampled_from([1, 2, 5, 20]))


@settings(max_examples=250)
@given(lines, st.data())
def test_no_move_is_dropped_or_invented(game, data):
    text = data.draw(layouts([data.draw(spelled(move)) for move in game.moves]))
    assert recorded(text) == played(text) == str(game.moves)


@settings(max_examples=150)
@given(lines, st.data())
def test_mistyped_move_is_never_passed_over(game, data):
    texts = list(map(str, game.moves))
    texts[data.draw(st.integers(0, len(texts) - 1))] = data.draw(
        st.sampled_from(["X@c3", "R@", "c3", "a3-", "Xc3", "a3-b"])
    )
    with pytest.raises(NotationError, match="is not a move"):
        played(data.draw(layouts(texts)))
