"""Reading and writing lessons as text. docs/teaching.md has the format. Reading runs no code."""

import ast
import inspect
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..base.arguments import read_number
from ..base.errors import IsolateError, NotationError
from ..base.text import decode, is_fence, is_utf_16, plain
from ..base.words import listing, quoted
from . import goals
from .goals.goal import MAX_DEPTH, TOO_DEEP, Goal
from .step import Step

VERSIONS = ("1", "2")
"""Version 2 adds chapters. A lesson that has none is the same in both."""
_FIRST_LINE = "Isolate lesson 1"
_MAX_TEXT = 5_000_000
_MAX_GOAL = 2_000

_HEADER = re.compile(r"isolate\s+lesson,?\s+(?:version\s+|v)?(\S+)")
_FIELD = re.compile(r"(if\s[^:]{1,60}|[a-z]+)\s*:", re.IGNORECASE)
_PROSE = ("chapter", "title", "text", "hint", "success")
_KEYS = (*_PROSE, "position", "goal", "moves", "replies", "opponent", "arrows", "marks")
_GOALS = {
    name: function
    for name, function in inspect.getmembers(goals, inspect.isfunction)
    if function.__module__ == goals.__name__
}
"""The functions that a `Goal:` line may call."""


def write(title: str, steps: Sequence[Step]) -> str:
    """Return a lesson as text. What `read` would not give back unchanged is refused."""
    version = 2 if any(step.chapter for step in steps) else 1
    blocks = [
        f"Isolate lesson {version}\nTitle: {title}".rstrip(" ") + "\n",
        *map(_step_text, steps),
    ]
    text = "\n".join(blocks)
    try:
        _check_storable(text)
    except NotationError as error:
        raise IsolateError(f"This lesson cannot be saved. {error}") from None
    for step, block in zip(steps, blocks[1:], strict=True):
        if cause := _why_unreadable(step, block):
            raise IsolateError(f"The step {quoted(step.id)} cannot be saved. {cause}")
    return text


def _step_text(step: Step) -> str:
    fields = [
        ("Chapter", step.chapter),
        ("Step", step.id),
        ("Title", step.title),
        ("Text", step.text),
        ("Position", step.position),
        ("Goal", repr(step.goal)),
        ("Moves", step.moves),
        ("Replies", step.replies),
        ("Opponent", step.opponent),
        ("Arrows", step.arrows),
        ("Marks", " ".join(step.marks)),
        *(("Hint", hint) for hint in step.hints),
        *((f"If {move}", words) for move, words in step.responses.items()),
        ("Success", step.success),
    ]
    entries = [f"{key}: {value}".replace("\n", "\n| ") for key, value in fields if value]
    return "".join(line.rstrip(" ") + "\n" for entry in entries for line in entry.split("\n"))


def _check_storable(text: str) -> None:
    """Raise unless a file can hold the text, and would be decoded to the same again."""
    plain(text, "a lesson", _MAX_TEXT)
    try:
        data = text.encode()
    except UnicodeEncodeError as error:
        nearby = text[max(error.start - 20, 0) : error.end]
        raise NotationError(f"{quoted(nearby)} ends in half of a character.") from None
    if is_utf_16(data):
        raise NotationError("It has so many null characters that it would be read as UTF-16.")


def _why_unreadable(step: Step, text: str) -> str | None:
    """Say why a step's text would not be read back as that step, if it would not."""
    if "<" in repr(step.goal):
        return "It has a function for a goal."
    try:
        _, (again,) = read(f"{_FIRST_LINE}\nTitle:\n{text}")
    except NotationError as error:
        return re.sub(r"^Line \d+, ", "In its ", str(error))
    changed = [name for name, value in vars(again).items() if value != getattr(step, name)]
    return f"Its {listing(changed)} would not be read back the same." if changed else None


@dataclass
class _Field:
    """One `Key: value` entry of a lesson's text, with the number of its first line."""

    number: int
    key: str
    lines: list[str] = field(default_factory=list)

    @property
    def value(self) -> str:
        return "\n".join(self.lines)

    def error(self, cause: object) -> NotationError:
        return NotationError(f"Line {self.number}, {self.key}: {cause}")


def read(text: str | bytes) -> tuple[str, list[Step]]:
    """Return a lesson's title and steps."""
    text = decode(text) if isinstance(text, bytes) else text
    plain(text, "a lesson", _MAX_TEXT)
    groups: list[list[_Field]] = [[]]
    for entry in _fields(text):
        follows_a_chapter = [before.key for before in groups[-1]] == ["chapter"]
        if entry.key == "chapter" or (entry.key == "step" and not follows_a_chapter):
            groups.append([])
        groups[-1].append(entry)
    head, *steps = groups
    if not head:
        raise NotationError("The lesson has no 'Title:' line.")
    for index, entry in enumerate(head):
        if index > 0 or entry.key != "title":
            raise entry.error("only the lesson's 'Title:' comes before the first 'Step:'.")
    return head[0].value, [_step(*group) for group in steps]


def _fields(text: str) -> Iterator[_Field]:
    """Yield the fields after the first line. Keys are made plain, and prose stays as typed."""
    current: _Field | None = None
    has_header = False
    for number, raw in enumerate(text.splitlines(), 1):
        line = plain(raw, "a line", _MAX_TEXT).strip()
        if not line or is_fence(line):
            continue
        key = _FIELD.match(line)
        name = " ".join(key[1].lower().split()) if key else ""
        is_field = name in (*_KEYS, "step") or name.startswith("if ")
        if not has_header:
            if is_field or line.startswith("|"):
                raise NotationError(f"Line {number}: '{_FIRST_LINE}' must come first.")
            has_header = _is_header(line, number)
        elif current and line.startswith("|") and current.key != "position":
            after_bar = re.split("[|\uff5c]", raw, maxsplit=1)[1]
            current.lines.append(re.sub("^[ \t\u00a0]", "", after_bar))
        elif is_field:
            if current:
                yield current
            after_colon = re.split("[:\uff1a]", raw, maxsplit=1)[-1]
            current = _Field(number, name, [after_colon.strip()])
        elif current and current.key == "position" and not key:
            current.lines.append(line)
        else:
            raise NotationError(
                f"Line {number}, {quoted(line)}: start with a field such as 'Text:', or with "
                f"'|' to go on with the one above. The fields are {listing(['step', *_KEYS])}."
            )
    if not has_header:
        raise NotationError(f"This is not a lesson: it has no line '{_FIRST_LINE}'.")
    if current:
        yield current


def _is_header(line: str, number: int) -> bool:
    """Say whether a line is a lesson's first. Another version's first line is an error."""
    header = _HEADER.fullmatch(line.lower())
    if header and header[1].isdigit() and header[1] not in VERSIONS:
        raise NotationError(
            f"Line {number}: this lesson has version {header[1]}, "
            f"and only {listing(VERSIONS)} are known."
        )
    return header is not None and header[1] in VERSIONS


def _step(*fields: _Field) -> Step:
    """Make a step from its `Step:` field, any `Chapter:` before it, and the fields that follow."""
    first = next((entry for entry in fields[:2] if entry.key == "step"), None)
    if not first:
        raise fields[0].error("a chapter's name goes just before its first 'Step:'.")
    entries = [entry for entry in fields if entry is not first]
    options: dict[str, Any] = {"id": first.value, "text": "", "hint": [], "responses": {}}
    seen = set()
    for entry in entries:
        if entry.key in seen and entry.key != "hint":
            raise entry.error("it is given twice in this step.")
        seen.add(entry.key)
        try:
            name, value = _option(entry)
            # Trying each field on its own is what lets an error name its line.
            Step(**{"text": "", "position": "RB/..", name: value})
        except IsolateError as error:
            raise entry.error(error) from None
        if name == "hint":
            options[name] += value
        elif name == "responses":
            options[name] |= value
        else:
            options[name] = value
    if "position" not in options:
        raise first.error("this step has no 'Position:'.")
    return Step(**options)


def _option(entry: _Field) -> tuple[str, Any]:
    """Return the name and value of the argument of `Step` that a field gives."""
    if entry.key.startswith("if "):
        return "responses", {entry.key.removeprefix("if "): entry.value}
    if entry.key == "hint":
        return "hint", [entry.value]
    if entry.key in _PROSE:
        return entry.key, entry.value
    value = plain(entry.value, "a field", _MAX_TEXT).strip()
    if entry.key == "goal":
        return "goal", read_goal(value)
    if entry.key == "moves":
        return "moves", read_number(value, "moves")
    return entry.key, value


def read_goal(text: str) -> Goal:
    """Read what `repr` gives for a goal: calls to `goals` on constants, joined by &, | and ~."""
    source = " ".join(plain(text, "a goal", _MAX_GOAL).lower().split())
    try:
        return _goal(ast.parse(source, mode="eval").body, MAX_DEPTH)
    except IsolateError:
        raise
    except (SyntaxError, TypeError, ValueError, RecursionError, MemoryError):
        raise NotationError(
            f"{quoted(text)} is not a goal: write it as in isolate(2) & spare('B'), "
            f"with {listing(_GOALS, 'or')}."
        ) from None


def _goal(node: ast.expr, depth_left: int) -> Goal:
    if depth_left < 0:
        raise NotationError(TOO_DEEP)
    match node:
        case ast.BinOp(left, ast.BitAnd(), right):
            return _goal(left, depth_left - 1) & _goal(right, depth_left - 1)
        case ast.BinOp(left, ast.BitOr(), right):
            return _goal(left, depth_left - 1) | _goal(right, depth_left - 1)
        case ast.UnaryOp(ast.Invert(), operand):
            return ~_goal(operand, depth_left - 1)
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("goals"), name), values, keywords):
            if name in _GOALS:
                return _called(name, values, keywords)
    raise SyntaxError


def _called(name: str, values: list[ast.expr], keywords: list[ast.keyword]) -> Goal:
    """Call a function of `goals`. An error names the argument that does not fit."""
    function = _GOALS[name]
    arguments = list(map(_constant, values))
    options: dict[str, object] = {}
    for keyword in keywords:
        if keyword.arg in options:
            raise NotationError(f"{name}() is given {keyword.arg} twice.")
        options[str(keyword.arg)] = _constant(keyword.value)
    try:
        inspect.signature(function).bind(*arguments, **options)
    except TypeError as error:
        raise NotationError(f"{name}() cannot be called like that: {error}.") from None
    goal: Goal = function(*arguments, **options)
    return goal


def _constant(node: ast.expr) -> object:
    """Read an argument. A bare word other than true or false is text, as in `spare(blue)`."""
    if isinstance(node, ast.Name):
        return {"true": True, "false": False}.get(node.id, node.id)
    return ast.literal_eval(node)
