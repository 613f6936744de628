"""A diagram's lines of dashes, which may be rules or may be empty cells."""

from .boardline import BoardLine, Verdict, empty_marks, usual_width


class Dashes:
    """Judges each by how the rest of the board is drawn, and by where it stands."""

    def __init__(
        self, parts: list[BoardLine], title: BoardLine | None, may_be_markdown: bool
    ) -> None:
        self._parts, self._title, self._may_be_markdown = parts, title, may_be_markdown
        self._width, self._empties = usual_width(parts), empty_marks(parts)
        self._sure = [
            at for at, part in enumerate(parts) if not (part.is_dashes or part.is_letters)
        ]

    def sorted_out(self) -> list[BoardLine]:
        """The lines without the rules, and with a doubt on those that could be either."""
        doubt = "this could be a rule or empty cells"
        return [
            part._replace(doubt=doubt) if verdict == "unsure" else part
            for index, part in enumerate(self._parts)
            if (verdict := self._verdict(index, part)) != "other"
        ]

    def _verdict(self, index: int, part: BoardLine) -> Verdict:
        if not (part.is_dashes and self._sure) or (part.is_divided and not part.has_bars):
            return "cells"
        model, other = self._parts[self._sure[-1]], self._parts[self._sure[0]]
        if model.is_numbered or part.has_bars not in (model.has_bars, other.has_bars):
            return "other"
        if self._title and index == 0 and "." in self._empties:
            return "other"
        is_alike = part.is_spaced == model.is_spaced
        if self._empties and part.cells.strip()[0] not in self._empties:
            return self._among_other_empties(index, part, is_alike)
        return self._among_dashes(index, part, is_alike)

    def _among_other_empties(self, index: int, part: BoardLine, is_alike: bool) -> Verdict:
        """It is a rule, unless it fits where no rule belongs."""
        first, last = self._sure[0], self._sure[-1]
        is_all_ruled = last - first >= max(2 * (len(self._sure) - 1), 4)
        if len(part.cells) != self._width or self._ends_heading(index) or is_all_ruled:
            return "other"
        if first < index < last:
            return "cells"
        is_by_letters = any(p.is_letters for p in self._parts[max(index - 1, 0) : index + 2])
        return "other" if self._is_edging(index) or is_by_letters or not is_alike else "unsure"

    def _among_dashes(self, index: int, part: BoardLine, is_alike: bool) -> Verdict:
        """It is empty cells, unless it is drawn differently or stands where a rule belongs."""
        fits = len(part.cells) == self._width
        if (self._is_edging(index) and not (fits and is_alike)) or not (fits or is_alike):
            return "other"
        if not fits:
            return "cells"
        if self._ends_heading(index) and (self._parts[0].is_letters or not self._empties):
            return "unsure"
        if self._ends_heading(index) and len(self._parts) == self._width + 1:
            raise part.error("this could be a rule or empty cells. Draw empty cells as dots.")
        title = self._title.line.text.strip() if self._title and index == 0 else ""
        return "unsure" if len(title) == self._width and not part.is_spaced else "cells"

    def _ends_heading(self, index: int) -> bool:
        return self._may_be_markdown and index == 1 and "-" in self._parts[1].cells

    def _is_edging(self, index: int) -> bool:
        """Whether it is right under a title, or one of a like pair around the board."""
        top, bottom = self._parts[0], self._parts[-1]
        is_pair = index in (0, len(self._parts) - 1) and top.cells == bottom.cells
        return is_pair or (index == 0 and self._title is not None)
