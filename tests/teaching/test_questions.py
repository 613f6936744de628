import itertools

import pytest

from isolate_widget import Step, goals
from isolate_widget.teaching.progress.records import question_of
from tests.examples import TWO_AT_ONCE

HELPER = "def f(g):\n    return len(g.moves) > {}\ngoal = lambda g: f(g)"
MAKER = "def make(n):\n    return lambda g: len(g.moves) > n\ngoal = make({})"
CLASS = "class C:\n    def __call__(self, g):\n        return self.n\ngoal = C()\ngoal.n = {}"
LOG = "seen = {}\ndef goal(g):\n    seen.append(g)"


@pytest.fixture
def question(tmp_path):
    files = (tmp_path / f"{number}.py" for number in itertools.count())

    def question(source, has_file=True):
        names, file = {}, next(files)
        if has_file:
            file.write_text(source)
        exec(compile(source, file, "exec"), names)
        return question_of(Step("", TWO_AT_ONCE, ~(goals.spare("G") & names["goal"])))

    return question


@pytest.mark.parametrize("has_file", [True, False])
@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        ("goal = lambda g: len(g.moves) {} 1", ">", "<"),
        ("goal = lambda g: g.moves[{}]", "1:", ":1"),
        ("def goal(g):\n    return any(c == '{}' for c in g.position.tiles)", "a4", "a5"),
        ("cells = {{'a1', '{}'}}\ngoal = lambda g: cells & set(g.position.tiles)", "a4", "a5"),
        ("goal = lambda g, n={}: len(g.moves) > n", 1, 2),
        ("import functools\ngoal = functools.partial(lambda n, g: n, {})", 1, 2),
        ("def goal(g):\n    return {} or goal(g)", 1, 2),
        (HELPER, 1, 2),
        (MAKER, 1, 2),
        (CLASS, 1, 2),
    ],
)
def test_edited_function_is_another_question(question, has_file, source, before, after):
    first, again, edited = (question(source.format(v), has_file) for v in (before, before, after))
    assert first == again != edited


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "def goal(g):\n    return 'a5' in g.moves",
            '\ndef low(g: object):\n  "Why."\n  return ("a5"\n in g.moves)  # So.\ngoal = low',
        ),
        ("title, goal = 'A', lambda g: g.moves", "title, goal = 'B', lambda g: g.moves"),
        ("g = 1\ngoal = lambda g: g.moves", "g = 2\ngoal = lambda g: g.moves"),
        ("goal = lambda g: later", "goal = lambda g: later\nlater = object()"),
        (LOG.format([]), LOG.format([1])),
    ],
)
def test_function_that_does_the_same_is_the_same_question(question, before, after):
    assert question(before) == question(after)
