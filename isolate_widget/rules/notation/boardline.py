"""One line of a diagram, taken apart into its cells, its numbers and any words beside them."""

import re
from collections import Counter
from collections.abc import Sequence
from string import digits
from typing import Literal, NamedTuple

from ...base.errors import NotationError
from ...base.words import quoted
from ..cells import FILES
from ..colours import COLOURS
from .tables import BARS

Verdict = Literal["cells", "other", "unsure"]
"""What a line of a diagram is taken for."""

BLANK = " "
"""Stands for a table's field with nothing in it."""
TOO_LONG = "\u2026"
"""Stands for a table's field with more in it than a cell's mark."""
EMPTY = ".-_\u00b7\u2b1c\u2b1b\u25fb\u25fc\u25fd\u25fe\u25ab\u25aa"
_SQUARES = "\U0001f7e5\U0001f7e8\U0001f7e6\U0001f7e9"
_CIRCLES = "\U0001f534\U0001f7e1\U0001f535\U0001f7e2"
MEANING = {
    **dict.fromkeys(EMPTY + BLANK, "."),
    **dict(zip(COLOURS + COLOURS.lower() + _SQUARES + _CIRCLES, COLOURS * 4, strict=True)),
}
_MARK = f"[{re.escape(''.join(MEANING).replace(BLANK, ''))}]"
_SPACING = re.compile(rf"[\s{BARS}]")
_AMONG_WORDS = re.compile(
    rf"(?<![^\s{BARS}])(?:(?P<left>\d\d?)[\s{BARS}]{{1,5}})?"
    rf"(?P<cells>{_MARK}{{2,}}|{_MARK}(?P<gap>[\s{BARS}]{{1,4}}){_MARK}(?:(?P=gap){_MARK})*)"
    rf"(?:[\s{BARS}]{{1,3}}(?P<right>\d\d?)(?=\s\s|\s\W))?(?=[\s{BARS}(<#\u2190]|$)"
)
_WORDS = re.compile(r"[^\W\d_]{2}|[<#(\u2190-\u21ff]|->")


class Line(NamedTuple):
    """A line of the user's text, with the name by which an error points to it."""

    label: str
    text: str

    def error(self, cause: str) -> NotationError:
        return NotationError(f"{self.label}, {quoted(self.text.strip(' '))}: {cause}")


class BoardLine(NamedTuple):
    line: Line
    cells: str
    """A character for each cell, as it was typed."""
    left: str = ""
    right: str = ""
    has_words: bool = False
    is_divided: bool = False
    """Whether it is a row of a table."""
    doubt: str = ""
    """Why it may not be a line of cells after all."""

    def error(self, cause: str) -> NotationError:
        return self.line.error(cause)

    @property
    def has_bars(self) -> bool:
        return any(bar in self.line.text for bar in BARS)

    @property
    def is_spaced(self) -> bool:
        return self.is_divided or self.cells not in self.line.text

    @property
    def is_readable(self) -> bool:
        return _is_marks(self.cells)

    @property
    def is_numbered(self) -> bool:
        return bool(self.left or self.right)

    @property
    def is_blank(self) -> bool:
        return not (self.cells.strip() or self.is_numbered or self.has_words)

    @property
    def is_dashes(self) -> bool:
        """Whether it could be a rule as well as empty cells."""
        return set(self.cells.strip()) in ({"-"}, {"_"}) and not self.is_numbered

    @property
    def is_letters(self) -> bool:
        """Whether it names the board's columns."""
        letters = self.cells.replace(BLANK, "")
        in_order = "".join(letter for letter in FILES if letter in letters.lower())
        is_name = letters.istitle() and not self.is_spaced
        return in_order.startswith("ab") and letters.lower() == in_order and not is_name


def drawn_line(line: Line) -> BoardLine:
    """A line in which each character is a cell, and spaces and bars mean nothing."""
    text = line.text.strip().strip(",;").strip("\"'`")
    text = text.strip("#*") if text[:1] == text[-1:] else text
    text = re.sub(r"^(\d\d?)[.:)] ", r"\1 ", text)
    marks = _SPACING.sub("", text)
    cells = marks.strip(digits)
    left, _, right = marks.partition(cells) if cells else (marks, "", "")
    whole = BoardLine(line, cells, left, right)
    if whole.is_readable or whole.is_letters:
        return whole
    found = max(_AMONG_WORDS.finditer(text), key=lambda run: len(run["cells"]), default=None)
    if not found or not are_words(f"{text[: found.start()]} {text[found.end() :]}"):
        return whole
    cells = _SPACING.sub("", found["cells"])
    if "." in cells and cells.find("-") == len(cells) - 1 and found["gap"]:
        cells = cells[:-1]  # The dash leads to the words.
    return BoardLine(line, cells, found["left"] or "", found["right"] or "", has_words=True)


def usual_width(parts: Sequence[BoardLine]) -> int:
    readable = [part for part in parts if part.cells and part.is_readable]
    plain = [part for part in readable if not part.has_words and not part.is_dashes]
    widths = Counter(len(part.cells) for part in reversed(plain or readable))
    return max(widths, key=widths.__getitem__, default=0)


def empty_marks(parts: Sequence[BoardLine]) -> set[str]:
    """How empty cells are drawn in the lines that cannot be rules."""
    drawn = (part for part in parts if part.is_readable and not part.is_dashes)
    return {mark for part in drawn for mark in part.cells if mark in EMPTY + BLANK}


def are_words(text: str) -> bool:
    """Whether it is a remark, and not a mistyped cell."""
    return _WORDS.search(text) is not None and not _is_marks(text)


def resembles_cells(text: str, width: int) -> bool:
    """Whether a line could be cells with a slip in them, and so is not a title."""
    marks, words = _SPACING.sub("", text).strip(digits), text.split()
    is_as_wide = width in (0, len(marks)) or (len(marks) > 3 and abs(len(marks) - width) == 1)
    if is_as_wide and all(len(word) == 1 for word in words):
        return True
    if marks.isalpha() and not marks.isupper() and not marks.islower():
        return False
    is_mostly_marks = 2 * sum(mark in MEANING for mark in marks) >= len(marks)
    is_phrase = len(words) > 1 and re.search("[A-Za-z][a-z]", text)
    if is_mostly_marks and not is_phrase and (is_as_wide or 3 <= len(marks) <= 2 * width):
        return True
    spaced = "".join(word if len(word) == 1 else " " for word in _SPACING.sub(" ", text).split())
    runs = [run.strip(BARS + digits) for run in [*words, *spaced.split()]]
    # Letters alone are more likely a word, unless the line starts with them.
    runs = [run for run in runs if set(run) & set(EMPTY) or marks.startswith(run)]
    return any(_is_near_miss(run, width) for run in runs)


def _is_near_miss(run: str, width: int) -> bool:
    """Whether it is within a slip or two of a line of cells, and is no word, number or rule."""
    slips = sum(mark not in MEANING for mark in run) + abs(len(run) - width)
    is_other = re.search(r"[a-z]{2}|\d|^-+$", run)
    return len(run) > 3 and slips <= (1 if run.isalpha() else 2) and not is_other


def is_drawn_board(text: str) -> bool:
    """Whether the text is a line of a diagram, or starts like the one-line form."""
    first = "".join(text.split()[:1])
    marks = first.replace("/", "") if "/" in first else _SPACING.sub("", text).strip(digits)
    is_name = marks.isalpha() and marks.istitle()
    is_rule = not marks.strip("-_")
    return len(marks) > 1 and _is_marks(marks) and not is_name and not is_rule


def _is_marks(text: str) -> bool:
    return all(mark in MEANING for mark in text)
