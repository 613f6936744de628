"""Running the other programs that a build needs."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from ...base.errors import IsolateError

_LAST_LINES = 8


def run(what: str, command: Sequence[str], folder: Path, given: str = "") -> str:
    """Run a program with this input, and return its output. A failure has the last lines of it."""
    done = subprocess.run(
        command, cwd=folder, input=given, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = (done.stderr.strip() or done.stdout.strip()).splitlines()[-_LAST_LINES:]
        raise IsolateError("\n".join([f"{what} failed:", *lines]))
    return done.stdout
