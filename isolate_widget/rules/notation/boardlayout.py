"""The layout of a diagram: which of its lines are titles, rules, letters and cells."""

import re
from collections.abc import Sequence

from ...base.errors import NotationError
from ...base.words import quoted
from .boardline import (
    BLANK,
    EMPTY,
    TOO_LONG,
    BoardLine,
    Line,
    Verdict,
    drawn_line,
    empty_marks,
    is_drawn_board,
    resembles_cells,
    usual_width,
)
from .boardtable import separator_of, table_lines, without_margins
from .dashes import Dashes
from .tables import BARS

_BORDER = re.compile(
    rf"(?=.*[+=~:#*\u0305\u2500\u2501\u2504\u2505\u2508\u2509\u250c-\u2550\u2552-\u257f])"
    rf"[-_+=~:#*\u0305\s{BARS}\u2500-\u257f]+|[.,/\\]-{{3,}}[.,/\\]|\|(?: ?-{{2,}} ?\|){{2,}}"
)
_KNOWN_TITLE = re.compile(r"; pile: \w+$|^\d+([./-]\d+){1,2}$|^--+ \w{3}[^-]* --+$")
"""A seat's line in a game's text, a date, or words set in a rule."""
_POINTER = re.compile(r"<-|->|[\u2190-\u21ff]")


def recognise(source: Sequence[Line]) -> tuple[list[BoardLine], list[BoardLine]]:
    """The lines of cells, and those that have the columns' letters."""
    source = _without_bullets(source)
    separator = separator_of([line for line in source if not _is_border(line)])
    inner = [line for line in source if not _is_border(line, separator)]
    parts = table_lines(inner, separator, source) if separator else list(map(drawn_line, inner))
    parts = [part for part in parts if part.is_divided or not part.is_blank]
    title, parts = _under_titles(parts, usual_width(parts))
    if title and not parts:
        raise NotationError(
            f"{quoted(source[0].text)} is not a position: "
            "give a diagram of R, Y, B, G and dots, or the one-line form."
        )
    is_ruled = any(_is_border(line, separator) and line.text.strip("=") for line in source)
    parts = Dashes(parts, title, may_be_markdown=separator == "|" and not is_ruled).sorted_out()
    letters, parts = _between_letters(parts)
    if separator == "|" and parts and parts[0].is_blank and _is_heading(parts[0].line, source):
        parts[0] = parts[0]._replace(doubt="this could be empty cells or a table's blank heading")
    if separator:
        parts = without_margins(parts, letters, separator, title)
    return _settled(parts), letters


def _without_bullets(lines: Sequence[Line]) -> list[Line]:
    """A dash is a bullet only if each line of cells has one, and it is unlike the cells."""
    drawn = [line.text for line in lines if is_drawn_board(line.text)]
    rest = [text[2:] for text in drawn]
    is_compact = any(len(text) > 1 and " " not in text for text in rest)
    is_dotted = any("." in text for text in rest) and not any("-" in text for text in rest)
    is_list = (is_compact or is_dotted) and all(text.startswith("- ") for text in drawn)
    bullet = re.compile(r"^[->*\u2022] " if is_list else r"^[>*\u2022] ")
    return [Line(label, bullet.sub("", text)) for label, text in lines]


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


def _under_titles(parts: list[BoardLine], width: int) -> tuple[BoardLine | None, list[BoardLine]]:
    """The last title, and all that is below it."""
    start, empties, parts = 0, empty_marks(parts), list(parts)
    for index, part in enumerate(parts):
        looks_empty = len(part.cells) == width and part.cells[:1] in empties
        if _KNOWN_TITLE.search(part.line.text.strip()):
            start = index + 1
        if index < start or part.is_blank or (part.is_dashes and not looks_empty):
            continue
        if (verdict := _as_top_line(part, width)) == "cells":
            break
        if verdict == "other" or any(later.is_letters for later in parts[index + 1 : index + 2]):
            start = index + 1
        else:
            parts[index] = part._replace(doubt="this could be a title or cells with words beside")
    return parts[start - 1] if start else None, parts[start:]


def _as_top_line(part: BoardLine, width: int) -> Verdict:
    text = part.line.text.strip()
    if part.is_letters or (part.cells and part.is_readable and not part.has_words):
        return "cells"
    if part.is_divided and part.cells.strip(BLANK + TOO_LONG):
        return "cells"
    if part.is_divided and part.is_readable and len(part.cells) >= max(width - 1, 2):
        return "cells"
    if part.is_readable and _has_tiles_and_gaps(part) and abs(len(part.cells) - width) == 1:
        return "cells"
    if part.is_readable and len(part.cells) == width > 0:
        # "RYBG puzzle" and "Red to move ..." are titles, for all that they hold cells.
        has_empties = set(part.cells) & set(EMPTY) and not text.endswith(" ...")
        return "cells" if has_empties or _POINTER.search(text) else "unsure"
    return "cells" if not part.is_divided and resembles_cells(text, width) else "other"


def _has_tiles_and_gaps(part: BoardLine) -> bool:
    return {mark in EMPTY for mark in part.cells.strip(BLANK)} == {True, False}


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
