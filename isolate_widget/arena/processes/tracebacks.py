"""A bot's error, as its author needs to see it."""

import linecache
import re
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType

_PACKAGE = Path(__file__).parents[2]
_MACHINERY = {"threading.py", "_base.py"}
_FRAME_WITHOUT_SOURCE = re.compile(r'^  File "(.+)", line (\d+), in .*\n(?!    )', re.MULTILINE)


def reason_text(error: BaseException) -> str:
    """Its type and its message."""
    return f"{type(error).__name__}: {traceback.TracebackException.from_exception(error)}"


def traceback_text(error: BaseException) -> str:
    described = traceback.TracebackException.from_exception(error)
    described.stack = _bots_frames(described.stack)
    return "".join(described.format())


def stack_text(frame: FrameType) -> str:
    return "".join(_bots_frames(traceback.extract_stack(frame)).format())


def with_source(text: str) -> str:
    """A traceback with the lines of a notebook's cells, which another process cannot read."""

    def completed(frame: re.Match[str]) -> str:
        line = linecache.getline(frame[1], int(frame[2])).strip()
        return f"{frame[0]}    {line}\n" if line else frame[0]

    return _FRAME_WITHOUT_SOURCE.sub(completed, text)


def _bots_frames(frames: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    """Those from the first that belongs neither to this package nor to Python's threads."""
    kept = list(frames)
    while kept and (
        (path := Path(kept[0].filename)).is_relative_to(_PACKAGE) or path.name in _MACHINERY
    ):
        del kept[0]
    return traceback.StackSummary.from_list(kept)
