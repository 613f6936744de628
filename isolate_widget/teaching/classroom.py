"""Released pickles of `Feedback` name this module."""

from .feedback import Feedback

__all__ = ["Feedback"]
