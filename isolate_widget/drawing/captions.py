"""What a position or a game says about itself, on the board and under a picture."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..base.words import counted, listing
from ..rules.colours import COLOUR_NAMES, in_order, named
from ..rules.history import REPETITIONS, History
from ..rules.move import PASS
from ..rules.position import Effect, Position
from ..rules.state import Outcome

Names = Mapping[int, str]

YOU = "You"
_QUIET_WARNING = 10
_LEADS = ((0.6, "far ahead"), (0.3, "ahead"), (0.1, "slightly ahead"))


class Countdown(NamedTuple):
    """How near the draw by the quiet limit is."""

    quiet: int
    limit: int
    words: str
    is_urgent: bool


def seat_names(position: Position) -> Names:
    return {seat: f"Seat {seat}" for seat in position.seats}


def headline(
    position: Position, outcome: Outcome | None, names: Names, last: Effect | None = None
) -> str:
    """Whose turn it is, or who won."""
    if position.problems():
        return "Cannot be played"
    if outcome and not outcome.winner:
        return "Draw"
    name = names[(outcome and outcome.winner) or position.turn]
    s, to = ("", "Your turn to") if name == YOU else ("s", f"{name} to")
    if outcome:
        return f"{name} win{s}"
    if position.phase == "placing":
        return f"{to} place a tile"
    if position.legal_moves()[0] == PASS:
        return f"{name} must pass"
    return f"{name} move{s} again" if last and last.extra_move else f"{to} slide"


def reason(position: Position, outcome: Outcome, names: Names) -> str:
    """Why the game is over."""
    if outcome.winner and outcome.reason == "resigned":
        return f"{names[3 - outcome.winner]} resigned."
    if outcome.winner:
        left = {*position.tiles.values(), *position.hand}
        cleared = [colour for colour in position.seats[outcome.winner] if colour not in left]
        return f"Every {named(cleared)} tile is cleared."
    return {
        "blocked": "The board is blocked: no row can slide.",
        "quiet": f"No tile was isolated for {counted(position.quiet, 'move')} in a row.",
        "repetition": "The same position came up three times.",
        "agreed": "The players agreed to it.",
    }[outcome.reason]


def tiles_in_words(colours: str) -> str:
    """
    >>> tiles_in_words("BRR")
    '2 red and 1 blue'
    """
    counts = Counter(in_order(colours))
    return listing(f"{count} {COLOUR_NAMES[colour]}" for colour, count in counts.items())


def happening(effect: Effect, names: Names) -> str:
    """What a move did."""
    name, move = names[effect.seat], effect.move
    if move.colour:
        return f"{name} placed {COLOUR_NAMES[move.colour]} on {move.target}."
    if not move.origin:
        return f"{name} passed."
    taken = tiles_in_words("".join(effect.isolated.values()))
    return f"{name} slid {move.origin} to {move.target}{taken and f' and isolated {taken}'}."


def commentary(history: History, names: Names) -> str:
    """What just happened, and what the players should know before they move."""
    return " ".join(_remarks(history, names))


def imagined(history: History, names: Names) -> str:
    """What to say of a line that was not played, in which nobody has really won."""
    end, name = history.outcome, names[history.position.turn]
    if not end:
        return f"{name} would be next to move."
    return f"{names[end.winner]} would have won." if end.winner else "It would have been a draw."


def prospects(shares: Sequence[float], names: Names) -> str:
    """Who is ahead, from how the chances divide among the seats.

    >>> prospects([0.3, 0.7], {1: "North", 2: "South"})
    'South is ahead'
    """
    second, first = sorted(shares)[-2:]
    how = next((words for least, words in _LEADS if first - second >= least), None)
    return f"{names[shares.index(first) + 1]} is {how}" if how else "The game is about level"


def countdown(history: History) -> Countdown | None:
    """It runs through the second half of the quiet limit, and is urgent in the last few moves."""
    position, limit = history.position, history.position.rules.quiet_limit
    if not limit or position.hand or history.outcome:
        return None
    if (to_go := limit - position.quiet) > math.ceil(limit / 2) or position.problems():
        return None
    words = f"Draw in {counted(to_go, 'move')} unless a tile is isolated."
    is_urgent = to_go <= min(math.ceil(limit / 4), _QUIET_WARNING)
    return Countdown(position.quiet, limit, words, is_urgent)


def _remarks(history: History, names: Names) -> Iterator[str]:
    position = history.position
    if position.problems():
        return
    if history.effect:
        yield happening(history.effect, names)
    if history.outcome:
        yield reason(position, history.outcome, names)
        return
    if not history.effect:
        yield f"Be the first to clear all the tiles of {_goal(position)}."
    elif history.effect.move.colour and not position.hand:
        yield "Every tile is placed."
    if position.legal_moves()[0] == PASS:
        yield "The only slide left would push that row back."
    if history.times_seen == REPETITIONS - 1:
        yield "This position has come up twice: a third time is a draw."
    if (near := countdown(history)) and near.is_urgent:
        yield near.words


def _goal(position: Position) -> str:
    return "one of your colours" if len(position.seats[position.turn]) > 1 else "your colour"
