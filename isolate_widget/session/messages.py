"""Checking a message from the browser, which may hold anything, against the protocol."""

from types import UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin, is_typeddict

from ..rules.errors import IsolateError
from ..rules.words import quoted
from .protocol import Message


def read_message(content: object) -> Message:
    if not _fits(content, Message):
        intent = content.get("intent", content) if isinstance(content, dict) else content
        raise IsolateError(f"The board sent a message that cannot be read: {quoted(intent)}.")
    return cast(Message, content)


def _fits(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin in (list, tuple) and isinstance(value, list):
        kinds = parts * len(value) if origin is list else parts
        return len(kinds) == len(value) and all(map(_fits, value, kinds))
    if is_typeddict(kind) and isinstance(value, dict):
        fields = kind.__annotations__
        has_its_keys = kind.__required_keys__ <= value.keys() <= fields.keys()
        return has_its_keys and all(_fits(item, fields[key]) for key, item in value.items())
    return type(value) is kind
