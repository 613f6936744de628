"""The numbered lines of a pasted text, and the fields of those that are a table's rows."""

import csv
import re
from typing import NamedTuple

from ...base.errors import NotationError
from ...base.text import is_fence
from ...base.words import quoted

SEPARATORS = "\t|;,"
BARS = "|\u2502\u2503\u2551\u2506\u250a\u00a6"
_BAR = re.compile(rf"(?<!\\)[{BARS}]")


class TextLine(NamedTuple):
    """A line of the user's text, or a part of one, with the line's number."""

    number: int
    text: str

    def error(self, cause: object) -> NotationError:
        return NotationError(f"Line {self.number}, {quoted(self.text.strip(' '))}: {cause}")


def lines_of(text: str) -> list[TextLine]:
    """Number the lines of a text, and leave out any code fence."""
    numbered = enumerate(text.splitlines(), 1)
    return [TextLine(number, line) for number, line in numbered if not is_fence(line)]


def fields_of(text: str, separator: str) -> list[str]:
    """Split a line into trimmed fields. An outer bar has a blank field beyond it."""
    if separator == "|":
        return [field.strip().replace("\\|", "|") for field in _BAR.split(text)]
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        fields = text.split(separator)
    return [field.strip() for field in fields]
