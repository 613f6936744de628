"""Reading a message from the browser, which may hold anything."""

from typing import TypeVar

from ..rules.errors import IsolateError
from ..rules.words import quoted

Value = TypeVar("Value")


class Message:
    def __init__(self, content: object) -> None:
        if not isinstance(content, dict):
            raise IsolateError(f"The board sent {quoted(content)}, which is not a message.")
        self._content = content

    def get(self, key: str, kind: type[Value]) -> Value:
        value = self._content.get(key)
        if type(value) is not kind:
            raise IsolateError(f"The board sent a message with {quoted(value)} as its {key}.")
        return value

    def optional(self, key: str, kind: type[Value]) -> Value | None:
        return None if self._content.get(key) is None else self.get(key, kind)
