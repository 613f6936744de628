"""Tables that show themselves in a notebook and can be saved."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..base.files import PathLike, as_path, write_as
from .pages import Page
from .shapes import xml_text

Value = str | int | float | None

NO_MATHS = "tex2jax_ignore mathjax_ignore"
"""The classes that keep a notebook from setting text between dollar signs as a formula."""

_BYTE_ORDER_MARK = "\ufeff"
"""By this Excel knows that a CSV file is UTF-8."""
_TABLE_STYLE = "<style>table.iso-rows :is(th, td) { text-align: left !important }</style>"
_SLIDE = re.compile(r"\b[a-z]\d+-[a-z]\d+\b")
_ROWS_ON_A_PAGE = 40
_LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: f"{{\\char{ord(sign)}}}" for sign in "\\^~[*"}
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)


class Report:
    """Paragraphs and tables that show themselves as text, as HTML and, for a PDF, as LaTeX."""

    def _parts(self) -> Sequence[str | Table]:
        """List the paragraphs and the tables, from the top."""
        raise NotImplementedError

    def _text(self) -> str:
        return "\n".join(part if isinstance(part, str) else _text(part) for part in self._parts())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._text())

    def _repr_html_(self) -> str:
        return f'<div class="{NO_MATHS}">{"".join(map(_html, self._parts()))}</div>'

    def _repr_latex_(self) -> str:
        return "".join(f"\n\n{_latex(part)}\n\n\\smallskip" for part in self._parts())


@dataclass(frozen=True, repr=False)
class Table(Report):
    """Rows of values under named columns. Iterating gives each row as a dictionary."""

    columns: Sequence[str]
    values: Sequence[Sequence[Value]]

    def __iter__(self) -> Iterator[dict[str, Value]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.values)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return self._text()

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(list(self), columns=list(self.columns))

    def csv(self) -> str:
        """Write the table as CSV, with an apostrophe before text that would run as a formula."""
        out = io.StringIO()
        csv.writer(out).writerows(map(_inert, row) for row in [self.columns, *self.values])
        return out.getvalue()

    def save(self, path: PathLike) -> None:
        """Save the rows as CSV or as a web page, as the path ends in `.csv` or `.html`."""
        page = Page(as_path(path).stem, _html(self))
        write_as(path, {".csv": lambda: _BYTE_ORDER_MARK + self.csv(), ".html": page.html})

    def _parts(self) -> Sequence[str | Table]:
        return [self]


def words_html(words: str) -> str:
    """Escape words for HTML, and keep a line from breaking at the hyphen of a move."""
    return _SLIDE.sub(r'<span style="white-space: nowrap">\g<0></span>', xml_text(words))


def _texts(table: Table) -> list[list[str]]:
    return [list(map(_shown, row)) for row in [table.columns, *table.values]]


def _text(table: Table) -> str:
    rows = _texts(table)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _html(part: str | Table) -> str:
    if isinstance(part, str):
        return f"<p>{words_html(part)}</p>"

    def line(tag: str, row: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{words_html(text)}</{tag}>' for text in row)}</tr>"

    head, *rows = _texts(part)
    body = "".join(line("td", row) for row in rows)
    return (
        f'{_TABLE_STYLE}<table class="iso-rows" style="margin-left: 0">'
        f"<thead>{line('th', head)}</thead><tbody>{body}</tbody></table>"
    )


def _latex(part: str | Table) -> str:
    """Write a paragraph, or a table in pieces that each shrink to the width of a page."""
    if isinstance(part, str):
        return f"\\noindent {part.translate(_LATEX_ESCAPES)}"
    head, *rows = (
        " & ".join(text.translate(_LATEX_ESCAPES) for text in row) + " \\\\\n"
        for row in _texts(part)
    )
    return "\n\n".join(
        "\\noindent\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{"
        f"\\begin{{tabular}}{{{'l' * len(part.columns)}}}\n{head}\\hline\n"
        f"{''.join(rows[first : first + _ROWS_ON_A_PAGE])}\\end{{tabular}}}}"
        for first in range(0, len(rows) or 1, _ROWS_ON_A_PAGE)
    )


def _shown(value: Value) -> str:
    """Write a value, with up to three decimals.

    >>> [_shown(value) for value in (16.0, 15.5, 8 / 15, 100.0, -0.0001)]
    ['16', '15.5', '0.533', '100', '0']
    """
    if isinstance(value, float):
        return f"{round(value, 3) + 0:.15g}"  # Adding zero turns -0.0 into 0.0.
    return "" if value is None else str(value)


def _inert(value: Value) -> Value:
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
