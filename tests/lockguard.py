"""Noticing a search, a file or a user's function that is reached with a lock held."""

import pkgutil
import sys
import traceback
from types import FunctionType

from isolate_widget.base import locks

FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename"}
GATES = [
    "isolate_widget.engine.search.running:Run.__init__",
    "isolate_widget.game.layout:fair_placements",
    "isolate_widget.teaching.goals.goal:FunctionGoal.judge",
    "isolate_widget.arena.processes.bots:ask",
    "isolate_widget.session.computers:_ask",
    "isolate_widget.widget.base:SessionWidget._notify",
    "isolate_widget.widget.board:Board._tell_listeners",
]
"""Every search, and every call of a user's function, passes through one of these."""

found = []


def note(what):
    if locks.holds_a_lock():
        frames = traceback.StackSummary.extract(traceback.walk_stack(None), lookup_lines=False)
        path = " < ".join(frame.name for frame in frames[1:20])
        found.append(f"{what} was reached with a lock held: {path}")


def guarded(function, note=note):
    def run(*arguments, **options):
        note(function.__qualname__)
        return function(*arguments, **options)

    # With the package's globals, it is left out of the tracebacks that a board shows.
    return FunctionType(run.__code__, function.__globals__, closure=run.__closure__)


def audit(event, arguments):
    # Dask reads /proc whenever garbage is collected, which can happen under any lock.
    if event in FILE_EVENTS and not str(arguments[0]).startswith("/proc/"):
        note(f"{event} of {arguments[0]}")


def install():
    sys.addaudithook(audit)
    for gate in GATES:
        module, _, path = gate.partition(":")
        holder, _, name = path.rpartition(".")
        owner = pkgutil.resolve_name(f"{module}:{holder}")
        setattr(owner, name, guarded(getattr(owner, name)))
