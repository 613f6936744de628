"""How the low levels keep a game going.

Left alone, they would soon leave only rows that can never meet, and then shuffle those to a draw.
"""

from ...rules.history import History
from ..core.evaluation import LIVELY
from .workspace import Child, Workspace

_STANDSTILL = 300
"""What a level will give up so that some tile can still be isolated within two moves."""


def appeals(space: Workspace, history: History, moves: list[Child], urge: int) -> list[float]:
    """What each move gains by its liveliness. The `urge` counts once for each quiet move so far."""
    position, end = history.position, space.root_children()[1]
    if position.hand or not urge:
        return [0] * len(moves)
    lives = [space.openings(child, end) / LIVELY for child in moves]
    repeats = [history.after(space.move(child)).times_seen - 1 for child in moves]
    if not any(lives) and position.is_dead():
        return [_STANDSTILL * times for times in repeats]  # The quickest way to the draw.

    def appeal(child: Child, life: float, times: int) -> float:
        if not life:  # A quiet move can usually be undone, and a removal never.
            return -_STANDSTILL * (3 if child.removes else 1)
        return urge * (position.quiet + 1) * (1 if child.removes else life - times)

    return list(map(appeal, moves, lives, repeats))
