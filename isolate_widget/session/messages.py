"""Checking a message from the browser, which may hold anything, against the protocol."""

import json
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import cache
from typing import Annotated, Any, Literal, cast, get_args, get_origin, get_type_hints, is_typeddict

from ..base.errors import IsolateError
from ..base.words import listing, quoted
from .protocol import Intent, Message

_INTENTS = {
    name: kind for kind in get_args(Intent) for name in get_args(kind.__annotations__["type"])
}
_TYPE_NAMES = {int: "a whole number", str: "text", bool: "true or false", type(None): "null"}


def decoded(content: object) -> object:
    """Give the value of a message that came as JSON text, and any other as it is."""
    if not isinstance(content, str):
        return content
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _unreadable(f"it is not JSON ({error})") from None


def receipt(content: object) -> tuple[str, int] | None:
    """Give the sender and the number of a message, even if the rest of it cannot be read."""
    match content:
        case {"sender": str(sender), "number": int(number)}:
            return sender, number
    return None


def read_message(content: object) -> Message:
    """Check a decoded message. The error names the first field that is wrong."""
    if fault := next(_faults(content, Message, "message"), None):
        raise _unreadable(fault)
    return cast(Message, content)


def _unreadable(cause: str) -> IsolateError:
    return IsolateError(f"The board sent a message that cannot be read: {cause}.")


def _faults(value: Any, kind: Any, place: str) -> Iterator[str]:
    """Say each way in which the value at this place in a message is not of its kind."""
    if get_origin(kind) is Annotated:  # It stands for the fields of a dataclass.
        kind = get_args(kind)[1]
    origin = get_origin(kind)
    parts = get_args(kind)
    if kind == Intent or is_typeddict(kind) or is_dataclass(kind):
        if not isinstance(value, dict):
            yield f"{place} must be an object, not {quoted(value)}"
        elif kind != Intent:
            yield from _field_faults(value, kind, place)
        elif isinstance(value.get("type"), str) and value["type"] in _INTENTS:
            yield from _field_faults(value, _INTENTS[value["type"]], place)
        else:
            yield f"{place}.type must name an intent, not {quoted(value.get('type'))}"
    elif origin in (list, tuple):
        yield from _item_faults(value, kind, place)
    elif origin is Literal:
        if value not in parts:
            yield f"{place} must be {listing(map(repr, parts), 'or')}, not {quoted(value)}"
    elif type(value) not in (parts or [kind]):
        wanted = listing((_TYPE_NAMES[each] for each in parts or [kind]), "or")
        yield f"{place} must be {wanted}, not {quoted(value)}"


@cache
def _fields_of(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _field_faults(value: dict[Any, Any], kind: Any, place: str) -> Iterator[str]:
    fields = _fields_of(kind)
    for name in sorted(getattr(kind, "__required_keys__", fields.keys()) - value.keys()):
        yield f"{place}.{name} is missing"
    for name, item in value.items():
        if name in fields:
            yield from _faults(item, fields[name], f"{place}.{name}")
        else:
            yield f"{place} has no field named {quoted(name)}"


def _item_faults(value: Any, kind: Any, place: str) -> Iterator[str]:
    if not isinstance(value, list):
        yield f"{place} must be a list, not {quoted(value)}"
        return
    kinds = get_args(kind) * len(value) if get_origin(kind) is list else get_args(kind)
    if len(kinds) != len(value):
        yield f"{place} must have {len(kinds)} items, not {len(value)}"
    for index, (item, item_kind) in enumerate(zip(value, kinds, strict=False)):
        yield from _faults(item, item_kind, f"{place}[{index}]")
