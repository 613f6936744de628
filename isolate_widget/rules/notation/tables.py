"""Tables in text: pasted from a spreadsheet, saved as CSV, or drawn with bars."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...base.errors import NotationError

SEPARATORS = "\t|;,"
BARS = "|\u2502\u2503\u2551\u2506\u250a\u00a6"
_BAR = re.compile(rf"(?<!\\)[{BARS}]")


class Row(NamedTuple):
    line: int
    fields: list[str]


def fields_of(text: str, separator: str) -> list[str]:
    """The fields of one line, trimmed. An outer bar has a blank field beyond it."""
    if separator == "|":
        return [field.strip().replace("\\|", "|") for field in _BAR.split(text)]
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        fields = text.split(separator)
    return [field.strip() for field in fields]


def rows_of(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[Row]:
    """The rows in these numbered lines. A field in quotation marks may run over several."""
    if separator == "|":
        yield from (Row(number, fields_of(text, separator)) for number, text in lines)
        return
    texts = (f"{text.rstrip(' ')}\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num][0]
        try:
            yield Row(number, [field.strip() for field in next(reader)])
        except csv.Error as error:
            raise NotationError(
                f"Line {number}: this row cannot be split ({error}). Check its quotation marks."
            ) from None
