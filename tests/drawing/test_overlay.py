from decimal import Decimal
from fractions import Fraction

import numpy
import pandas
import pytest

from isolate_widget import IsolateError, Move, NotationError
from isolate_widget.drawing.overlay import Overlay
from isolate_widget.drawing.palette import POINTER, TINT
from isolate_widget.game.annotations import Annotation
from isolate_widget.rules.move import read_moves

SLIDE, PLACEMENT = read_moves("a3-b3 R@c3")


@pytest.mark.parametrize(
    "given", ["a3-b3 R@c3", [SLIDE, "r@C3"], pandas.Series(["a3-b3", "R@c3"])], ids=type
)
def test_moves_without_colours_get_the_default(given):
    assert Overlay.read(arrows=given).arrows == {SLIDE: POINTER, PLACEMENT: POINTER}


def test_cells_come_as_a_list_or_with_colours():
    overlay = Overlay.read(marks={"A1 a2": "red", "b1": None}, fill=["c1"])
    assert overlay.marks == {"a1": "red", "a2": "red", "b1": POINTER}
    assert overlay.fill == {"c1": TINT}


@pytest.mark.parametrize(
    ("given", "colour"),
    [
        (" RebeccaPurple ", "rebeccapurple"),
        ("transparent", "#00000000"),
        ("#F80", "#ff8800"),
        ("#f808", "#ff880088"),
        ("#123456ff", "#123456"),
        ("rgb(255, 136, 0)", "#ff8800"),
        ("rgba(255, 136, 0, 1)", "#ff8800"),
        ("rgba(300, -4, 0, .5)", "#ff000080"),
        ("rgb(100% 0% 0% / 50%)", "#ff000080"),
        ("hsl(120, 100%, 25%)", "#008000"),
        ("hsl(120, 150%, 25%)", "#008000"),
        ("hsla(-120deg 100% 50% / 0.2)", "#0000ff33"),
        ("R", "#d8433b"),
    ],
)
def test_colours_are_read_as_in_css(given, colour):
    assert Overlay.read(fill={"a1": given}).fill == {"a1": colour}


@pytest.mark.parametrize(
    "given",
    [
        "",
        "greeen",
        "#12345",
        "rgb(1, 2)",
        "rgb(a, b, c)",
        "url(#x)",
        "currentcolor",
        "color()",
        "lab(50 0 0)",
        'red" onload="x',
        3,
        (1, 0),
    ],
)
def test_bad_colour_is_an_error(given):
    with pytest.raises(NotationError, match="is not a colour"):
        Overlay.read(arrows={"a3-b3": given})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"marks": ["z9"]}, "'z9' is off the board"),
        ({"scores": {"up": 1}}, "'up' is not a move"),
        ({"scores": {"a3-b3": "1"}}, "score of a3-b3 must be a finite number"),
        ({"scores": {"a3-b3": float("nan")}}, "finite number, not nan"),
        ({"scores": {"a3-b3": 10**400}}, "finite number"),
        ({"scores": {"a3-b3": numpy.ones(2)}}, "finite number"),
        ({"scores": [0.5]}, "scores must be a mapping"),
        ({"labels": "a1"}, "labels must be a mapping"),
        ({"orientation": 45}, "0, 90, 180 or 270, not 45"),
    ],
)
def test_error_names_the_cause(options, cause):
    with pytest.raises(IsolateError, match=cause):
        Overlay.read(**options)


@pytest.mark.parametrize("half", [numpy.float32(0.5), Fraction(1, 2), Decimal("0.5")])
def test_any_real_number_is_a_score(half):
    [score] = Overlay.read(scores={SLIDE: half}).scores.values()
    assert (type(score), score) == (float, 0.5)


def test_series_is_a_mapping():
    assert Overlay.read(scores=pandas.Series({"R@c3": 2})).scores == {PLACEMENT: 2}
    assert Overlay.read(fill=pandas.Series({"a1": "red"})).fill == {"a1": "red"}


@pytest.mark.parametrize(
    ("label", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (numpy.float32(0.1), "0.1"),
        (2 / 3, "0.6667"),
        (12345.6, "12346"),
        (-0.0, "0"),
        (123456789012, "123456789012"),
        ("0.30000", "0.30000"),
    ],
)
def test_float_label_is_short(label, text):
    assert Overlay.read(labels={"a1": label}).labels == {"a1": text}


@pytest.mark.parametrize(
    ("option", "on", "off"),
    [
        ("arrows", {"a1-b1": "red"}, {"a1-a3": "red"}),
        ("marks", {"c2": "red"}, {"a3": "red"}),
        ("fill", {"c2": "red"}, {"a3": "red"}),
        ("labels", {"c2": 1}, {"a3": 1}),
        ("scores", {"pass": 1}, {"a3-a1": 1}),
    ],
)
def test_cell_off_the_board_is_refused_or_dropped(option, on, off):
    overlay = Overlay.read(**{option: on | off}, orientation=90)
    with pytest.raises(NotationError, match="a3 is off the board, which runs from a1 to c2"):
        overlay.check((3, 2))
    assert overlay.within((3, 2)) == Overlay.read(**{option: on}, orientation=90)


def test_saved_notes_are_added_under_the_overlays_own_colours():
    notes = Annotation(arrows=read_moves("a3-b3 e1-e2"), marks=("a1", "a2"))
    overlay = Overlay.read(arrows={SLIDE: "red"}, marks={"a1": "red"}).with_notes(notes)
    assert overlay.arrows == {SLIDE: "red", Move.parse("e1-e2"): POINTER}
    assert overlay.marks == {"a1": "red", "a2": POINTER}
