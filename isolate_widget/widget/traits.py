"""The boards' traits. Those about the game are read from the session, so the two never differ.

Every use of a private name of traitlets is in `SessionTrait`, and test_board.py checks each.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

import traitlets

from ..base.arguments import whole_number
from ..base.words import quoted
from ..drawing.overlay import Overlay, is_mapping
from ..rules.position import Position
from ..session.views.presentation import CONTROLS, PANELS, read_controls

Read = TypeVar("Read")
Given = TypeVar("Given")

_AS_IT_IS = object()


def notify_observers(owner: traitlets.HasTraits, name: str, old: object, new: object) -> None:
    """Tell a trait's observers of a change that was made without setting the trait."""
    owner.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=owner, type="change"))


# Colab has traitlets 5.7, whose own classes take no type arguments.
class Trait(traitlets.TraitType, Generic[Read, Given]):  # type: ignore[type-arg]
    """A trait that gives a value of type `Read`, and takes one of type `Given`."""

    if TYPE_CHECKING:

        def __get__(self, obj: Any, cls: Any = None) -> Read: ...  # type: ignore[override]
        def __set__(self, obj: Any, value: Given) -> None: ...


class _ReadOnlyDict(dict[Any, Any]):
    """A trait's dictionary. A board would not notice a change in place, so that is refused."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            "A board's dictionary cannot be changed in place. Set a whole value, "
            "as in board.labels = {'a1': 1} or board.labels |= {'a1': 1}."
        )

    __setitem__ = __delitem__ = clear = pop = popitem = setdefault = update = _refuse

    def __ior__(self, other: Any) -> Any:  # type: ignore[misc]
        return self | dict(other)

    def __reduce__(self) -> tuple[object, ...]:
        """Make copies plain dictionaries, which can be changed."""
        return dict, (dict(self),)


class _ReadOnlyList(list[Any]):
    """A trait's list. A board would not notice a change in place, so that is refused."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            "A board's list cannot be changed in place. Set a whole value, "
            "as in board.marks = ['a1'] or board.marks += ['a1']."
        )

    __setitem__ = __delitem__ = append = clear = extend = insert = _refuse
    pop = remove = reverse = sort = _refuse

    def __iadd__(self, other: Iterable[Any]) -> Any:  # type: ignore[misc]
        return [*self, *other]

    def __imul__(self, times: Any) -> Any:  # type: ignore[misc]
        return self * times

    def __reduce__(self) -> tuple[object, ...]:
        """Make copies plain lists, which can be changed."""
        return list, (list(self),)


class SessionTrait(Trait[Read, Given]):
    """A trait whose value the session holds. Setting it to that value changes nothing."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        value = getattr(obj._session.mode.trait_values(), str(self.name))
        return _ReadOnlyDict(value) if isinstance(value, Mapping) else value

    def set(self, obj: Any, value: Any) -> None:
        if value is _AS_IT_IS or self.read_only:
            return
        value = self._validate(obj, value)

        def change(mode: object) -> None:
            if value != self.get(obj):
                getattr(mode, f"set_{self.name}")(value)

        obj._session.act(change)

    def _cross_validate(self, obj: Any, value: Any) -> Any:
        """Stop the end of `hold_trait_notifications` from setting the value that it just read.

        A computer may move in between, and the old position would then start a new game.
        """
        checked = super()._cross_validate(obj, value)
        return _AS_IT_IS if obj._cross_validation_lock and checked is value else checked


class GameTrait(SessionTrait[Any, Any], traitlets.Instance):  # type: ignore[type-arg]
    pass


class PaceTrait(SessionTrait[Any, Any], traitlets.Float):  # type: ignore[type-arg]
    pass


class PositionTrait(SessionTrait[Any, Any]):
    def validate(self, obj: Any, value: object) -> object:
        if not isinstance(value, Position | str):
            raise TypeError(f"Expected a Position or its text, not {quoted(value)}.")
        return Position.parse(value) if isinstance(value, str) else value


class OverlayPart(Trait[Any, Any]):
    """One option of an `Overlay`. It keeps a good value as given, but read-only."""

    def validate(self, obj: Any, value: Any) -> Any:
        if value is None:
            value = self.default_value
        if is_mapping(value):
            value = _ReadOnlyDict(value.items())
        elif isinstance(value, Iterable) and not isinstance(value, str):
            value = _ReadOnlyList(value)
        Overlay.read(**{str(self.name): value}).check(obj.position.size)
        return value


class Controls(Trait[Any, Any]):
    """The panels on show. By default they are all, with the tabs if the board began a new game."""

    def default(self, obj: Any = None) -> object:
        return _ReadOnlyList(CONTROLS if obj is None or obj._began_a_game else PANELS)

    def validate(self, obj: Any, value: object) -> object:
        return self.default(obj) if value is None else _ReadOnlyList(read_controls(value))


class Width(Trait[int | None, int | None]):
    default_value = None
    allow_none = True

    def validate(self, obj: Any, value: object) -> int:
        return whole_number(value, "width, in pixels,", least=60, most=2000)
