"""Released pickles of combined goals name this module."""

from .goals.goal import Both, Custom, Either, Not

__all__ = ["Both", "Custom", "Either", "Not"]
