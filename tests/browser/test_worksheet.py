"""Worksheets as a printer gets them: a PDF from Chromium, in greyscale."""

import re

import pypdfium2
import pytest
from PIL import ImageChops

from isolate_widget import Lesson, Step, goals, tutorial
from tests.examples import MUST_PASS, ONE_FROM_A_WIN, TWO_AT_ONCE

SCATTERED = "R..../...../..YG./B..../..... RY,BG 2 - - 0"
ALONE = Step("Which tiles are isolated?", SCATTERED, goals.cells("a2 a5"), success="Both edges.")


@pytest.fixture
def printed(browser):
    page = browser.new_page()

    def printed(*steps, answers=False):
        page.set_content(Lesson("Week one", steps).worksheet(answers=answers).html())
        return pypdfium2.PdfDocument(page.pdf(format="A4"))

    yield printed
    page.close()


def words(*pages):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def greys(page):
    return page.render(scale=4, grayscale=True).to_pil()


def test_blank_sheet_says_nothing_that_follows_from_a_position(printed):
    text = words(
        *printed(
            ALONE,
            Step("Two.", TWO_AT_ONCE, goals.isolate(2), hint="Secret.", id="secret"),
            Step("What now?", MUST_PASS),
            Step("Who has won?", ONE_FROM_A_WIN.play("a3-b3"), goals.cells()),
            Step("Whose is green?", "..../.RG./.... R,Y,B 1 RYBG - 0", goals.cells()),
        )
    )
    assert "Which tiles are isolated?" in text
    leaks = r"[a-l]\d|alone|cannot|must pass|wins|cleared|neutral|secret|edges"
    assert re.findall(leaks, text, re.IGNORECASE) == []


def test_blank_sheet_is_the_same_whatever_the_answer():
    other = Step(ALONE.text, SCATTERED, goals.one_of("c3-d3"), hint="Look.", moves=2)
    assert Lesson("A", [ALONE]).worksheet() == Lesson("A", [other]).worksheet()


def test_sheet_names_the_shapes_and_the_seat(printed):
    text = words(*printed(ALONE, Step("", "RB./... R,B 1 RB - 0 max_slide=1")))
    for phrase in [
        "red (R): circle yellow (Y): triangle blue (B): diamond green (G): cross",
        "You play seat 2: blue and green. Seat 1: red and yellow.",
        "You play seat 1: red. Seat 2: blue. Still to place: 1 red and 1 blue.",
        "House rule. Most cells in one slide: 1.",
    ]:
        assert phrase in text


def test_answer_sheet_has_the_answers_and_explains_them(printed):
    text = words(*printed(ALONE, Step("", TWO_AT_ONCE, goals.isolate(2)), answers=True))
    for phrase in ["a2 and a5", "a3-b3; or a3-c3", "from-to", "colour@cell", "Moves in brackets"]:
        assert phrase in text


@pytest.mark.parametrize("colour", "RYBG")
def test_ring_is_black_and_has_white_between_it_and_the_tile(printed, colour):
    plain, ringed = (
        greys(printed(Step("", f".../.{colour}./... R,B 1 - - 0", goals.cells(), marks=marks))[0])
        for marks in ((), "b2")
    )
    left, top, right, bottom = ImageChops.difference(plain, ringed).getbbox()
    inwards = [ringed.getpixel((left + x, (top + bottom) // 2)) for x in range((right - left) // 5)]
    assert sum(grey < 30 for grey in inwards) >= 6
    assert sum(grey > 245 for grey in inwards) >= 4


def test_no_step_of_the_course_is_split_between_pages(printed):
    steps = tutorial().steps
    pages = [words(page) for page in printed(*steps)]
    assert [page.count("You play seat") for page in pages] == [p.count("Answer:") for p in pages]
    assert sum(page.count("Answer:") for page in pages) == len(steps)
