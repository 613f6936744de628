"""The words of a line of moves, and what looks like a move."""

import re
from collections.abc import Iterator

from .tables import BARS

COLOUR = "red|yellow|blue|green|[rybg]"
CELL = r"[a-z][0-9]+"

_PLACEMENT = rf"(?P<colour>{COLOUR})(?:\s+(?:on|at|to)\s+|\s*(?:[-@:]\s*)?)(?P<cell>{CELL})"
_SLIDE = rf"(?P<origin>{CELL})(?:\s+to\s+|\s*(?:--?>?|\u2192)\s*)?(?P<target>{CELL})"
MOVE = re.compile(
    rf"(?:{_PLACEMENT}|{_SLIDE}|pass)(?: ?(?P<glyph>[!?]{{1,2}}))?", re.IGNORECASE | re.ASCII
)

_GAP = rf"\s,;\"'`\[\]*\u2022\u00b7{BARS}"
_NUMBER = r"\d+[.:)]+|\(\d+\)|\[\d+\]|#\d+[.:]?"
_WORD = re.compile(
    rf"{_NUMBER}|[{_GAP}]|(?P<word>[()]|\{{\d+\}}"
    rf"|(?:\$arrow:)?(?a:{MOVE.pattern})(?=\.?(?:[{_GAP}(){{]|$))"
    rf"|[^{_GAP}()][^{_GAP}(){{]*)\.?",
    re.IGNORECASE,
)
_LIKE_A_MOVE = re.compile(
    r"[@$]|\b(?:pass|agreed|resign)\b|\b[a-z]\d+\W{0,4}[a-z]\d"
    rf"|(?<![a-z0-9])(?:{COLOUR})?[a-l]\d\d?(?![a-z0-9])",
    re.IGNORECASE,
)
_MISTYPED = re.compile(r"[a-z]{1,2}\d\d?|[rybg]?\d[a-l]", re.IGNORECASE)


def words(text: str) -> Iterator[str]:
    """Each move, round bracket or other word of a plain line, without numbers and punctuation."""
    return (found["word"] for found in _WORD.finditer(text) if found["word"])


def resembles_moves(text: str) -> bool:
    """Whether plain text has a move in it, even a mistyped one, and so must not be passed over.

    >>> [resembles_moves(text) for text in ("Rc3 Bd3", "Xc3", "c3 then", "Round 3", "A v B")]
    [True, True, True, False, False]
    """
    if _LIKE_A_MOVE.search(text):
        return True
    named = [word for word in re.findall(r"\w+", text) if not word.isdigit()]
    return bool(named) and all(map(_MISTYPED.fullmatch, named))
