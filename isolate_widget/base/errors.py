"""What goes wrong, in a player's words."""


class IsolateError(ValueError):
    """The base of this package's errors."""


class NotationError(IsolateError):
    """Text that cannot be read as a move or a position."""


class IllegalMoveError(IsolateError):
    """A move that the rules forbid."""


class InvalidPositionError(IsolateError):
    """A position that cannot be played."""
