"""The boards' traits. Those of the game are a session's facts, so that the two can never differ."""

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets

from ..drawing.overlay import Overlay, is_mapping
from ..rules.numbers import whole_number
from ..rules.position import Position
from ..rules.words import quoted
from ..session.presentation import CONTROLS, read_controls

Value = TypeVar("Value")
Given = TypeVar("Given")

_AS_IT_IS = object()

if TYPE_CHECKING:
    Trait = traitlets.TraitType
else:

    class Trait(traitlets.TraitType):
        """Before 5.10, which hosted notebooks may have, a trait takes no type arguments."""

        def __class_getitem__(cls, _):
            return cls


class Fact(Trait[Value, Given]):
    """The session notifies its observers. Setting it to its own value changes nothing."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._session.mode.facts(), str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        if value is _AS_IT_IS or self.read_only:
            return
        value = self._validate(obj, value)
        obj._session.act(
            lambda mode: value == self.get(obj) or getattr(mode, f"set_{self.name}")(value)
        )

    def _cross_validate(self, obj: Any, value: Any) -> Any:
        """Leaving `hold_trait_notifications` sets a trait to what it has just read from it.

        A computer may move in between, and the old position would then start a new game.
        """
        checked = super()._cross_validate(obj, value)
        return _AS_IT_IS if obj._cross_validation_lock and checked is value else checked


class GameFact(Fact[Any, Any], traitlets.Instance):  # type: ignore[type-arg]
    pass


class PaceFact(Fact[Any, Any], traitlets.Float):  # type: ignore[type-arg]
    pass


class PositionFact(Fact[Any, Any]):
    def validate(self, obj: Any, value: object) -> object:
        if not isinstance(value, Position | str):
            raise TypeError(f"Expected a Position or its text, not {quoted(value)}.")
        return Position.parse(value) if isinstance(value, str) else value


class _Copied(Trait[Any, Any]):
    """It hands out copies, so that a value that was read, changed and set again counts as new."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return copy.copy(super().get(obj, cls))


class OverlayPart(_Copied):
    """It keeps what it was given, as a plain dictionary or list, once that is known to be good."""

    def validate(self, obj: Any, value: Any) -> Any:
        if value is None:
            return self.default_value
        if is_mapping(value):
            value = dict(value.items())
        elif isinstance(value, Iterable) and not isinstance(value, str):
            value = list(value)
        Overlay.read(**{str(self.name): value}).check(obj.position.size)
        return value


class Controls(_Copied):
    default_value = list(CONTROLS)  # noqa: RUF012

    def validate(self, obj: Any, value: object) -> object:
        return self.default_value if value is None else read_controls(value)


class Width(Trait[int | None, int | None]):
    default_value, allow_none = None, True

    def validate(self, obj: Any, value: object) -> int:
        return whole_number(value, "width, in pixels,", least=60, most=2000)
