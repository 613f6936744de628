"""What makes two steps the same question: all that decides which answers are right.

Progress files store these digests, so a change to how they are made needs a new version.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator

from .functions import description
from .goals.goal import Goal
from .step import Step


def question_of(step: Step) -> str:
    """A digest, so that a progress file does not give away the answer."""
    parts = [
        str(step.position),
        re.sub("<[^>]*>", "<>", repr(step.goal)),
        list(map(description, _functions(step.goal))),
        step.moves or (None if step.goal.turns else 1),
        str(step.replies),
        step.opponent,
    ]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _functions(part: object) -> Iterator[Callable[..., object]]:
    """The author's own functions in a goal, which its repr only names."""
    if isinstance(part, Goal | tuple):
        for inner in part if isinstance(part, tuple) else vars(part).values():
            yield from _functions(inner)
    elif callable(part):
        yield part
