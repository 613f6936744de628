"""Comparing and sorting students' names, as people and platforms write them."""

import re
import sys
import unicodedata

from ...base.text import loose_form, simplified

_COPY = re.compile(r"( ?\(\d+\)|( -)? copy( \d+)?|-Copy\d+)$", re.IGNORECASE)


def words_of(name: str) -> tuple[str, ...]:
    """Split a name into its words and numbers, in lower case.

    >>> words_of("One, Student"), words_of("Student-01")
    (('one', 'student'), ('student', '01'))
    """
    letters = simplified(name).casefold().replace("'", "")
    # A combining mark is part of its word, although `\w` does not match it.
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters)
    return tuple(re.findall(r"\d+|[^\d ]+", spaced))


def name_form(name: str) -> tuple[str, ...]:
    """Reduce a name to its words, whatever their order, case and accents."""
    return tuple(sorted(map(loose_form, words_of(name))))


def run_together(name: str) -> set[str]:
    """List the ways to write a name with no spaces, with its family name last or first.

    >>> sorted(run_together("Student One"))
    ['onestudent', 'studentone']
    """
    words = list(map(loose_form, words_of(name)))
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}


def are_alike(first: str, second: str) -> bool:
    """Say whether two texts are ways to write one name."""
    return name_form(first) == name_form(second) or bool(run_together(first) & run_together(second))


def without_copy_mark(stem: str) -> str:
    """Remove what a browser or a file manager adds to the name of a second copy.

    >>> without_copy_mark("student-1 (2)"), without_copy_mark("student-1 - Copy (2)")
    ('student-1', 'student-1')
    """
    while (mark := _COPY.search(stem)) and mark.start():
        stem = stem[: mark.start()]
    return stem


def natural_order(name: str) -> list[tuple[int, str]]:
    """Give a key that sorts numbers by their value, and letters whatever their case or accents."""
    key = []
    for word in words_of(name):
        if word.isdecimal():
            digits = word.lstrip("0")
            key.append((len(digits), digits))
        else:
            key.append((sys.maxsize, loose_form(word)))
    return key
