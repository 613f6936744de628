"""House rules derived from the fields of `Rules`, so that a new one is tested unasked."""

from dataclasses import fields
from typing import get_args, get_type_hints

from isolate_widget import Rules

_SAMPLES = {bool: [False, True], int: [2], type(None): [None]}


def house_rules():
    """Yield the rules with one field changed, for each other value that its type suggests."""
    for field in fields(Rules):
        kind = get_type_hints(Rules)[field.name]
        for option in get_args(kind) or [kind]:
            for value in _SAMPLES.get(option, [option]):
                if value != field.default:
                    yield Rules(**{field.name: value})
