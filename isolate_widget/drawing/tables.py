"""Tables that show themselves in a notebook and can be saved."""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..base.files import PathLike, write_atomically
from .shapes import xml_text

Value = str | int | float | None


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of values under named columns. Iterating gives each row as a dictionary."""

    columns: Sequence[str]
    values: Sequence[Sequence[Value]]

    def __iter__(self) -> Iterator[dict[str, Value]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.values)

    def __len__(self) -> int:
        return len(self.values)

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(list(self), columns=list(self.columns))

    def csv(self) -> str:
        """Write the table as CSV, with an apostrophe before text that would run as a formula."""
        out = io.StringIO()
        csv.writer(out).writerows(map(_inert, row) for row in [self.columns, *self.values])
        return out.getvalue()

    def save(self, path: PathLike) -> None:
        """Save the table as CSV, with the byte order mark by which Excel knows UTF-8."""
        write_atomically(path, "\ufeff" + self.csv())

    def _texts(self) -> list[list[str]]:
        return [list(map(_shown, row)) for row in [self.columns, *self.values]]

    def __repr__(self) -> str:
        rows = self._texts()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def _repr_html_(self) -> str:
        def line(tag: str, row: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{xml_text(text)}</{tag}>' for text in row)}</tr>"

        head, *rows = self._texts()
        body = "".join(line("td", row) for row in rows)
        return f"<table><thead>{line('th', head)}</thead><tbody>{body}</tbody></table>"


def _shown(value: Value) -> str:
    if value is None:
        return ""
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _inert(value: Value) -> Value:
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
