"""A learner's stored work, and which lesson and step each piece of it belongs to."""

import ast
import hashlib
import json
import linecache
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import CodeType, FunctionType

from ...base.text import title_form
from ...rules.move import Move
from ...rules.position import Position
from ..goals.goal import FunctionGoal, Goal
from ..step import Step

_DEFAULT_ID = re.compile(r"(step-[0-9a-f]{6})(-\d+)?")


@dataclass(frozen=True)
class Record:
    """Progress on one step. It stops changing once the step is solved."""

    solved: bool = False
    tries: int = 0
    """Illegal moves, misses and the solution, each counted once."""
    hints: int = 0
    shown: bool = False
    """Whether the learner asked to be shown the solution."""
    skipped: bool = False


@dataclass(frozen=True)
class Entry:
    """A record, with the step that it was made on."""

    step: str
    question: str | None
    """None for work from version 1, until a lesson takes it up."""
    record: Record
    assumed: bool = False
    """Whether the work is from version 1, so that only its id says what it answered."""


Progress = dict[str, tuple[Entry, ...]]
"""By the lesson's title, oldest first."""


def spelling(title: str, known: Iterable[str]) -> str:
    """Find the known title that differs only in case or spacing, or else give this one.

    >>> spelling("CAFE  week1", ["Tea", "Cafe week 1"]), spelling("1 2", ["12"])
    ('Cafe week 1', '1 2')
    """
    return next((other for other in known if title_form(other) == title_form(title)), title)


def is_default_id(step: str) -> bool:
    """Say whether this is the id of an untitled step, a digest of its position and goal."""
    return bool(_DEFAULT_ID.fullmatch(step))


class Matcher:
    """Finds the work that counts for each step of a lesson."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps: dict[str, Step] = {}
        self.questions: dict[str, str] = {}
        for step in steps:
            self.add(step)

    def add(self, step: Step) -> None:
        self._steps[step.id] = step
        self.questions[step.id] = question_of(step)

    def match(self, entries: Sequence[Entry]) -> dict[str, Entry]:
        """Find each step's entry. One counts for one step at most, and sure matches go first."""
        free = dict(enumerate(entries))
        found = dict[str, Entry]()
        for claims in (self._unchanged, self._same_question, self._same_id, self._same_default_id):
            for index, entry in list(free.items()):
                if step := next((step for step in claims(entry) if step not in found), None):
                    found[step] = free.pop(index)
        return found

    def renamed(self, entries: Sequence[Entry]) -> list[Entry]:
        """Give the entries, with those that count for a step under its id and question."""
        steps = {entry: step for step, entry in self.match(entries).items()}
        return [
            replace(entry, step=steps[entry], question=self.questions[steps[entry]])
            if entry in steps
            else entry
            for entry in entries
        ]

    def records(self, renamed: Sequence[Entry]) -> dict[str, Record]:
        """Give the records of this lesson's steps as they are now, and of steps that it lacks."""
        return {
            entry.step: entry.record
            for entry in renamed
            if self.questions.get(entry.step, entry.question) == entry.question
        }

    def is_retitled(self, step: str, entry: Entry) -> bool:
        """Say whether work on a question about cells had another title, and so may differ."""
        had_a_title = not is_default_id(entry.step)
        return self._steps[step].goal.is_question and had_a_title and entry.step != step

    def _unchanged(self, entry: Entry) -> Iterator[str]:
        if entry.question and self.questions.get(entry.step) == entry.question:
            yield entry.step

    def _same_question(self, entry: Entry) -> Iterator[str]:
        return (step for step, question in self.questions.items() if question == entry.question)

    def _same_id(self, entry: Entry) -> Iterator[str]:
        if not entry.question and entry.step in self.questions:
            yield entry.step

    def _same_default_id(self, entry: Entry) -> Iterator[str]:
        """Match an untitled step by its id, a digest of its position and goal."""
        untitled = _DEFAULT_ID.fullmatch(entry.step)
        if untitled and not entry.question:
            yield from (step for step, key in self._default_ids.items() if key == untitled[1])

    @cached_property
    def _default_ids(self) -> dict[str, str]:
        return {key: Step("", step.position, step.goal).id for key, step in self._steps.items()}


def question_of(step: Step) -> str:
    """Digest all that decides a step's right answers, in a form that gives none away."""
    parts = [
        str(step.position),
        re.sub("<[^>]*>", "<>", repr(step.goal)),
        list(map(_description, _functions(step.goal))),
        step.moves or (None if step.goal.turns else 1),
        str(step.replies),
        step.opponent,
    ]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _functions(goal: Goal) -> Iterator[Callable[..., object]]:
    """Yield the author's own functions in a goal, which its repr only names."""
    if isinstance(goal, FunctionGoal):
        yield goal.function
    for part in goal.parts:
        yield from _functions(part)


_Definition = ast.FunctionDef | ast.Lambda


def _description(function: Callable[..., object]) -> object:
    """Describe a function by its code and the values that it reads, without calling it."""
    if isinstance(function, FunctionType | partial):
        return _described(function, ())
    owner = getattr(function, "__self__", function)
    method = getattr(function, "__func__", type(function).__call__)
    return _described([method, getattr(owner, "__dict__", None)], ())


def _described(value: object, within: tuple[int, ...]) -> object:
    """Describe a value as JSON, or as None if it has no lasting form.

    `within` has the ids of the values that contain this one, so that a cycle ends.
    """
    if id(value) in within:
        return None
    describe = partial(_described, within=(*within, id(value)))
    if isinstance(value, str | int | float | range | Move | Position):
        return str(value)
    if isinstance(value, set | frozenset):
        return sorted(map(describe, value), key=str)
    if isinstance(value, tuple | list):
        return list(map(describe, value))
    if isinstance(value, dict):
        pairs = [[describe(key), describe(item)] for key, item in value.items()]
        return [pair for pair in pairs if pair[1] is not None]
    if isinstance(value, partial):
        return describe([value.func, value.args, value.keywords])
    if isinstance(value, CodeType):
        return describe([value.co_code.hex(), value.co_names, value.co_consts])
    if isinstance(value, FunctionType):
        code = value.__code__
        source = _definitions(code)
        names = _names_read(source) if source else {*code.co_names, *code.co_freevars}
        given = [value.__defaults__, value.__kwdefaults__, dict(_values(value, names))]
        return [_syntax(source) or describe(code), describe(given)]
    return None


def _definitions(code: CodeType) -> list[_Definition]:
    """Find a function's source, which serves better than bytecode that differs between Pythons.

    Lambdas on one line cannot be told apart, so all of them are returned.
    """
    linecache.checkcache(code.co_filename)
    try:
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return []
    return [
        node
        for node in ast.walk(module)
        if isinstance(node, _Definition) and getattr(node, "name", "<lambda>") == code.co_name
        if [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]


def _syntax(node: object) -> object:
    """Describe code without its function's name, docstring, annotations, comments or layout."""
    match node:
        case list():
            return [tree for tree in map(_syntax, node) if tree]
        case ast.FunctionDef(args=arguments, body=body):
            return _syntax([arguments, body])
        case ast.arg(name):
            return name
        case ast.Expr(ast.Constant()):
            return None
        case ast.Constant(value):
            return ascii(value)
        case ast.AST():
            fields = {name: _syntax(field) for name, field in ast.iter_fields(node)}
            return [type(node).__name__, {name: tree for name, tree in fields.items() if tree}]
    return node


def _names_read(definitions: list[_Definition]) -> set[str]:
    """Return the names that a function reads, but not those it changes, such as a log of calls."""
    read = set()
    changed = set()
    for node in (node for definition in definitions for node in ast.walk(definition)):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case (
                ast.Name(name)
                | ast.arg(name)
                | ast.Subscript(ast.Name(name), _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
            ):
                changed.add(name)
    return read - changed


def _values(function: FunctionType, names: set[str]) -> Iterator[tuple[str, object]]:
    """Yield the value of each name that a function reads from outside itself.

    Imported functions are left out, so that updating a library changes nothing.
    """
    scope = function.__globals__
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    for name in sorted(names):
        if name in cells:
            with suppress(ValueError):  # It has no value yet.
                yield name, cells[name].cell_contents
        else:
            value = scope.get(name)
            if not isinstance(value, FunctionType) or value.__globals__ is scope:
                yield name, value
