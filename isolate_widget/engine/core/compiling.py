"""Marks that tell the compiler how to treat a function. One with no mark is inlined."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def not_inlined(function: Function) -> Function:
    """For a function that is large, or calls itself."""
    vars(function)["is_inlined"] = False
    return function


def entry(function: Function) -> Function:
    """For a function that Python calls. Compiled, it runs without the GIL."""
    vars(function)["is_entry"] = True
    return not_inlined(function)
