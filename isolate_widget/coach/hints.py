"""A hint in stages: what to look for, then the tile, and then the move and why."""

from dataclasses import dataclass

from ..rules.cells import Cell
from ..rules.history import History
from ..rules.move import Move
from ..rules.position import state_of
from . import words
from .reasons import Explanation, explained, find
from .wins import threat_of
from .words import Voice

_PREFERRED = "The computer prefers this move."


@dataclass(frozen=True)
class Stage:
    """Some words, with the cells to ring and any move to draw."""

    text: str
    cells: tuple[Cell, ...] = ()
    move: Move | None = None


def warning(history: History, voice: Voice, *, only_if_easy: bool = False) -> Stage | None:
    """Point out the run with which the next seat would win, if nothing were done about it."""
    threat = threat_of(history, state_of(history.position).next_seat)
    if not threat or (only_if_easy and not threat.is_easy):
        return None
    who = voice.opening(threat.seat)
    return Stage(
        f"Careful! {who} could win next. {words.how(threat, voice, 'could')}", threat.cells
    )


def stages(history: History, move: Move, voice: Voice) -> list[Stage]:
    """Lead up to a move that the engine has chosen. A threat comes first."""
    why = explained(history.after(move), voice)
    found = [_what_to_look_for(why, voice, warning(history, voice))]
    if move.origin:
        found.append(Stage("Push the ringed tile.", (move.origin,)))
    elif move.target:
        found.append(Stage("Place a tile on the ringed cell.", (move.target,)))
    reasons = str(why) if why.reasons else _PREFERRED
    return [*found, Stage(f"{words.asking_for(move)}. {reasons}", move=move)]


def _what_to_look_for(why: Explanation, voice: Voice, threat: Stage | None) -> Stage:
    wins = find(why, "wins")
    if wins and wins.win:
        seat = wins.win.seat
        who = f"There is a threat, but {voice.who(seat)}" if threat else voice.opening(seat)
        text = f"{who} can win in {words.length(wins.win)}. Look at the ringed tiles."
        return Stage(text, wins.cells)
    if threat:
        onward = " Look for a way to stop that." if find(why, "defends") else ""
        return Stage(threat.text + onward, threat.cells)
    if reason := find(why, "clears"):
        return Stage("Look for a slide that leaves a ringed tile with no neighbour.", reason.cells)
    if find(why, "threatens"):
        return Stage("Look for a move that sets up a win for the next turn.")
    if why.move.colour:
        return Stage("Look for a cell where a row could slide away and leave the tile alone.")
    return Stage("The next player cannot win at once as things stand. Look for a useful slide.")
