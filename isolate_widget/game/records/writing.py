"""Writing a record. docs/records.md describes the format."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ...base.errors import IsolateError
from ...rules.position import Position
from ...rules.state import Outcome
from ..annotations import tag_problems
from ..tree import Node, Tree

VERSIONS = ("1", "2")
"""The versions that can be read. The last is the one that is written, and it adds glyphs."""
PLACED = "Isolate_placed"
"""The tag that numbers the placements which a board made for the players."""
MAX_DEPTH = 1_000
MAX_ENTRIES = 200_000
MAX_RECORD = 20_000_000
TOO_MANY = f"game has over {MAX_ENTRIES:,} moves and notes, which is the limit."
TOO_LONG = f"game is too long for a record: the limit is {MAX_RECORD:,} characters."
_LINE_WIDTH = 79
_DEFAULT_START = Position.start()
_UNSAFE = "\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff"


def write(tree: Tree, names: Sequence[str], tags: Mapping[str, str]) -> str:
    """Return a game's record. Raise if it would be over a limit, and so could not be read back."""
    root = tree.at_start().cursor
    start = root.history.position
    end = root.main_end()
    head = {"Isolate": VERSIONS[-1]}
    head |= {f"Player{seat}": name for seat, name in enumerate(names, 1) if name}
    for problem in tag_problems(tags).values():
        raise IsolateError(problem)
    head |= {name: text for name, text in tags.items() if name.lower() != PLACED.lower()}
    if placed := [str(node.history.number) for node in tree.placing() if node.is_automatic]:
        head[PLACED] = " ".join(placed)
    if start != _DEFAULT_START:
        head["Start"] = str(start)
    head["Result"] = result_text(end.history.outcome)
    lines = [f'[{name} "{_escaped(value, chr(34))}"]' for name, value in head.items()]
    words = list(_words(root, tree.cursor, end))
    if len(lines) + len(words) > MAX_ENTRIES:
        raise IsolateError(f"This {TOO_MANY}")
    record = "\n".join([*lines, "", *_wrapped(words)]) + "\n"
    if len(record) >= MAX_RECORD:  # One more is for the blank line between games.
        raise IsolateError(f"This {TOO_LONG}")
    return record


def result_text(outcome: Outcome | None) -> str:
    """Return the value of the Result tag."""
    if not outcome:
        return "unfinished"
    if outcome.winner:
        return f"seat {outcome.winner} wins, {outcome.reason}"
    return f"draw, {outcome.reason}"


def _escaped(text: str, closer: str) -> str:
    """Put a text on one line with no bare space at its ends, so that indenting cannot change it."""

    def escape(found: re.Match[str]) -> str:
        mark = found[0]
        if mark == "\n":
            return "\\n"
        return f"\\{mark}" if mark in ("\\", closer) else f"\\u{ord(mark):04x}"

    return re.sub(rf"[\\{closer}{_UNSAFE}]|\A\s|\s\Z", escape, text)


def _words(root: Node, cursor: Node, end: Node) -> Iterator[str]:
    """Yield the words of the whole tree, each variation after the move that it replaces."""
    tip = [cursor, *cursor.ahead()][-1]

    def notes(node: Node) -> Iterator[str]:
        comment, arrows, marks = node.annotation
        if comment:
            yield "{" + _escaped(comment, "}") + "}"
        yield from (f"$arrow:{move}" for move in arrows)
        yield from (f"$mark:{cell}" for cell in marks)
        if node is cursor and node is not end:
            yield "$here"
        if node is tip and node is not cursor.main_end():
            yield "$line"

    def entry(node: Node) -> list[str]:
        event = node.history.event
        if isinstance(event, Outcome):
            return [f"resign:{3 - event.winner}" if event.winner else "agreed", *notes(node)]
        return [f"{node.history.number}. {event}{node.glyph}", *notes(node)]

    yield from notes(root)
    depth = 0
    for word in with_variations(root, entry):
        depth += {"(": 1, ")": -1}.get(word, 0)
        if depth > MAX_DEPTH:
            raise IsolateError(
                f"Variations are nested over {MAX_DEPTH:,} deep, which is the limit."
            )
        yield word


def with_variations(root: Node, entry: Callable[[Node], list[str]]) -> Iterator[str]:
    """Yield the words of `entry` for each node after the root, with variations in brackets."""
    # Words to give, and nodes whose continuations are still to be written, last first.
    waiting: list[str | Node] = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
        elif item.children:
            main, *others = item.children
            asides: list[str | Node] = []
            for node in others:
                asides += ["(", *entry(node), node, ")"]
            waiting += reversed([*entry(main), *asides, main])


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        joint = "" if not line or line.endswith("(") or word == ")" else " "
        if joint and len(line) + len(word) >= _LINE_WIDTH:
            yield line
            line = word
        else:
            line += joint + word
    if line:
        yield line
