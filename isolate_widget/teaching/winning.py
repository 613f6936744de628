"""Released pickles of these goals name this module."""

from .goals.proved import AvoidLosing, Finish, Win

__all__ = ["AvoidLosing", "Finish", "Win"]
