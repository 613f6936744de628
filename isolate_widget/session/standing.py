"""How a person has done against one level, and whether it is time for another."""

from itertools import islice

from ..engine.levels import LEVELS
from ..game.game import Game, snapshot_of
from ..game.snapshot import Snapshot
from .protocol import StandingView
from .saving import recent

_MOST_GAMES = 200
_LATEST = 4
_ENOUGH = 3
"""Another level is due after so many wins, or losses, in the latest games against this one."""


def standing(game: Game, seat: int, level: str) -> StandingView:
    """Count this game, in which the computer has this seat, and the recent ones like it."""
    results = [_result(snapshot_of(game), seat)]
    for entry in islice(recent.shared.newest(), _MOST_GAMES):
        now = snapshot_of(entry.game)
        labels = entry.computer_labels
        is_a_duel = len(now.names) == 2 and list(labels.values()) == [level]
        if is_a_duel and entry.whose == "person" and entry.game is not game:
            results.append(_result(now, *labels))
    ended = list(filter(None, results))
    won, drawn, lost = map(ended.count, ("won", "drawn", "lost"))
    words = f"Against {level} you have won {won}, drawn {drawn} and lost {lost}."
    return {"words": words, "due": _level_that_is_due(level, ended[:_LATEST])}


def _result(game: Snapshot, computers_seat: int) -> str | None:
    outcome = game.tree.at_start().cursor.main_end().history.outcome
    if not outcome:
        return None
    return {None: "drawn", computers_seat: "lost"}.get(outcome.winner, "won")


def _level_that_is_due(level: str, latest: list[str]) -> str | None:
    ladder = list(LEVELS)
    last = latest[0] if latest else "drawn"
    step = {"won": 1, "lost": -1}.get(last, 0) if latest.count(last) >= _ENOUGH else 0
    rung = ladder.index(level) + step
    return ladder[rung] if step and 0 <= rung < len(ladder) else None
