"""Released pickles of these goals name this module."""

from .goals.immediate import AnyMove, Draw, Isolate, OneOf, Spare
from .goals.question import Cells

__all__ = ["AnyMove", "Cells", "Draw", "Isolate", "OneOf", "Spare"]
