"""The layout of a diagram: which of its lines are titles, rules, letters and cells."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from .boardline import BLANK, EMPTY, TOO_LONG, BoardLine, Line, drawn_line, resembles_cells
from .boardtable import separator_of, table_lines, without_margins
from .errors import NotationError
from .tables import BARS
from .words import quoted

Verdict = Literal["cells", "other", "unsure"]

_BORDER = re.compile(
    rf"(?=.*[+=~:#*\u2500\u2501\u2504\u2505\u2508\u2509\u250c-\u2550\u2552-\u257f])"
    rf"[-_+=~:#*\s{BARS}\u2500-\u257f]+|[.,/\\]-{{3,}}[.,/\\]|\|(?: ?-{{2,}} ?\|){{2,}}"
)
_KNOWN_TITLE = re.compile(r"; pile: \w+$|^\d+([./-]\d+){1,2}$")
"""A seat's line in a game's text, or a date."""


def recognise(source: Sequence[Line]) -> tuple[list[BoardLine], list[BoardLine]]:
    """The lines of cells, and those that have the columns' letters."""
    separator = separator_of([line for line in source if not _is_border(line)])
    inner = [line for line in source if not _is_border(line, separator)]
    parts = table_lines(inner, separator, source) if separator else list(map(drawn_line, inner))
    parts = [part for part in parts if part.is_divided or not part.is_blank]
    title, parts = _under_titles(parts, _usual_width(parts))
    if title and not parts:
        raise NotationError(
            f"{quoted(source[0].text)} is not a position: "
            "give a diagram of R, Y, B, G and dots, or the one-line form."
        )
    parts = _without_rules(parts, title, separator)
    letters, parts = _between_letters(parts)
    if separator == "|" and parts and parts[0].is_blank and _is_heading(parts[0].line, source):
        parts[0] = parts[0]._replace(doubt="this could be empty cells or a table's blank heading")
    if separator:
        parts = without_margins(parts, letters, separator, title)
    return _settled(parts), letters


def _is_border(line: Line, separator: str = "") -> bool:
    """Whether it is a rule that could not be read as cells."""
    text = line.text.strip()
    is_long_rule = separator == "|" and "--" in text and not text.strip(f"- {BARS}")
    return is_long_rule or _BORDER.fullmatch(text) is not None


def _is_heading(line: Line, source: Sequence[Line]) -> bool:
    """Whether the only rule below the line is right below it, as in a Markdown table."""
    rules = ["-" in other.text and not other.text.strip("-|: ") for other in source]
    below = rules[source.index(line) + 1 :]
    return below[:1] == [True] and not any(below[1:])


def _usual_width(parts: Sequence[BoardLine]) -> int:
    readable = [part for part in parts if part.cells and part.is_readable]
    plain = [part for part in readable if not part.has_words and not part.is_dashes]
    widths = Counter(len(part.cells) for part in reversed(plain or readable))
    return max(widths, key=widths.__getitem__, default=0)


def _under_titles(parts: list[BoardLine], width: int) -> tuple[BoardLine | None, list[BoardLine]]:
    """The last title, and all that is below it."""
    start, has_dashes, parts = 0, "-" in _empty_marks(parts), list(parts)
    for index, part in enumerate(parts):
        if part.is_blank or (part.is_dashes and not (has_dashes and len(part.cells) == width)):
            continue
        if (verdict := _as_top_line(part, width)) == "cells":
            break
        if verdict == "other":
            start = index + 1
        else:
            parts[index] = part._replace(doubt="this could be a title or cells with words beside")
    return parts[start - 1] if start else None, parts[start:]


def _as_top_line(part: BoardLine, width: int) -> Verdict:
    text = part.line.text.strip()
    if _KNOWN_TITLE.search(text):
        return "other"
    if part.is_letters or (part.cells and part.is_readable and not part.has_words):
        return "cells"
    if part.is_divided and part.cells.strip(BLANK + TOO_LONG):
        return "cells"
    if part.is_divided and part.is_readable and len(part.cells) >= max(width - 1, 2):
        return "cells"
    if part.is_readable and len(part.cells) == width > 0:
        # "RYBG puzzle" and "Red to move ..." are titles, for all that they hold cells.
        return "cells" if width > 3 and set(part.cells) & set(EMPTY) else "unsure"
    return "cells" if not part.is_divided and resembles_cells(text, width) else "other"


def _empty_marks(parts: Sequence[BoardLine]) -> set[str]:
    """How empty cells are drawn in the lines that cannot be rules."""
    drawn = (part for part in parts if part.is_readable and not part.is_dashes)
    return {mark for part in drawn for mark in part.cells if mark in EMPTY + BLANK}


def _without_rules(
    parts: list[BoardLine], title: BoardLine | None, separator: str
) -> list[BoardLine]:
    """Without the lines of dashes that are rules, and not empty cells."""
    sure = [index for index, part in enumerate(parts) if not (part.is_dashes or part.is_letters)]
    if not sure:
        return parts
    model, width, empties = parts[sure[-1]], _usual_width(parts), _empty_marks(parts)
    inside = [index for index in range(sure[0], sure[-1]) if parts[index].is_dashes]
    is_ruled = len(inside) >= max(len(sure) - 1, 2)
    is_boxed = parts[0].is_dashes and parts[0].cells == parts[-1].cells

    def verdict(index: int, part: BoardLine) -> Verdict:
        if part.is_divided and separator != "|":
            return "cells"
        if model.is_numbered or part.has_bars != model.has_bars:
            return "other"
        fits, is_alike = len(part.cells) == width, part.is_spaced == model.is_spaced
        underlines = title is not None and index == 0
        frames = is_boxed and index in (0, len(parts) - 1)
        ends_heading = separator == "|" and index == 1
        if empties and part.cells.strip()[0] not in empties:  # Empty cells look different.
            if not fits or ends_heading or is_ruled:
                return "other"
            if sure[0] < index < sure[-1]:
                return "cells"
            is_by_letters = any(other.is_letters for other in parts[max(index - 1, 0) : index + 2])
            return "other" if underlines or frames or is_by_letters or not is_alike else "unsure"
        if not (fits and is_alike) and (underlines or frames):
            return "other"
        if not fits:
            return "cells" if is_alike else "other"
        if title and underlines and len(title.line.text.strip()) == width:
            return "unsure"
        is_spare = parts[0].is_letters or len(parts) == width + 1
        return "unsure" if ends_heading and is_spare else "cells"

    verdicts = [verdict(i, part) if part.is_dashes else "cells" for i, part in enumerate(parts)]
    return [
        part._replace(doubt="this could be a rule or empty cells") if kind == "unsure" else part
        for part, kind in zip(parts, verdicts, strict=True)
        if kind != "other"
    ]


def _between_letters(parts: list[BoardLine]) -> tuple[list[BoardLine], list[BoardLine]]:
    """The letters above and below the board, and the lines between them."""
    used = [index for index, part in enumerate(parts) if not part.is_blank]
    top = [index for index in used[:1] if parts[index].is_letters]
    bottom = [index for index in used[1:][-1:] if parts[index].is_letters]
    between = parts[top[0] + 1 if top else 0 : bottom[0] if bottom else None]
    return [parts[index] for index in top + bottom], between


def _settled(parts: list[BoardLine]) -> list[BoardLine]:
    """With or without the lines in doubt: as the numbers say, or so that the board is square."""
    sure = [part for part in parts if not part.doubt]
    if len(sure) == len(parts) or not sure:
        return parts
    if all(part.is_numbered for part in sure):
        return [part for part in parts if part.is_numbered]
    for choice in (parts, sure):
        if len(choice) == len(sure[-1].cells):
            return choice
    unsure = next(part for part in parts if part.doubt)
    raise unsure.error(f"{unsure.doubt}. Number the board's lines, or take out what is not cells.")
