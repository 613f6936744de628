"""The words that describe a position or a game, on the board and under a picture."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import NamedTuple

from ..base.words import counted, listing
from ..game.names import default_name
from ..rules.colours import COLOUR_NAMES, in_order, named
from ..rules.history import REPETITIONS, History
from ..rules.house import Rules
from ..rules.move import PASS
from ..rules.position import Effect, Position
from ..rules.state import Outcome

Names = Mapping[int, str]

YOU = "You"
_QUIET_WARNING = 10
LEVEL = 0.1
"""A lead smaller than this is within the noise of an estimate."""
_LEADS = ((0.6, "far ahead"), (0.3, "ahead"), (LEVEL, "slightly ahead"))


class Countdown(NamedTuple):
    """How near the draw by the quiet limit is."""

    quiet: int
    limit: int
    words: str
    is_urgent: bool


def seat_names(position: Position) -> Names:
    return {seat: default_name(seat) for seat in position.seats}


def said_of(name: str, words: str) -> str:
    """Put a name before words that open with a verb. "you" stays small, for use in a sentence.

    >>> said_of("North", "is ahead"), said_of("You", "is ahead"), said_of("You", "wins at once")
    ('North is ahead', 'you are ahead', 'you win at once')
    """
    if name != YOU:
        return f"{name} {words}"
    verb, _, rest = words.partition(" ")
    verb = {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s"))
    return f"you {verb} {rest}"


def headline(
    position: Position, outcome: Outcome | None, names: Names, last: Effect | None = None
) -> str:
    """Say whose turn it is, or who won."""
    if position.problems():
        return "Cannot be played"
    if outcome and not outcome.winner:
        return "Draw"
    if outcome and outcome.winner:
        winner = names[outcome.winner]
        return "You win" if winner == YOU else f"{winner} wins"
    name = names[position.turn]
    whose_turn = "Your turn" if name == YOU else name
    if position.phase == "placing":
        return f"{whose_turn} to place a tile"
    if position.legal_moves()[0] == PASS:
        return f"{name} must pass"
    if last and last.extra_move:
        return "You move again" if name == YOU else f"{name} moves again"
    return f"{whose_turn} to slide"


def reason(position: Position, outcome: Outcome, names: Names) -> str:
    """Say why the game is over."""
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


def house_rules(rules: Rules) -> list[str]:
    """Write a sentence for each house rule in force, in the words of the New game form.

    >>> house_rules(Rules(contact="push"))
    ['House rule. A row that touches a tile takes it along.']
    """
    sentences = []
    for rule in fields(rules):
        value = getattr(rules, rule.name)
        if value == rule.default:
            continue
        choices = rule.metadata["choices"]
        ending = f" {choices[value]}" if choices else f": {value or 'no limit'}"
        sentences.append(f"House rule. {rule.metadata['label']}{ending}.")
    return sentences


def tiles_in_words(colours: str) -> str:
    """Count some tiles by colour, in words.

    >>> tiles_in_words("BRR")
    '2 red and 1 blue'
    """
    counts = Counter(in_order(colours))
    return listing(f"{count} {COLOUR_NAMES[colour]}" for colour, count in counts.items())


def happening(effect: Effect, names: Names) -> str:
    """Say what a move did."""
    name = names[effect.seat]
    move = effect.move
    if move.colour:
        return f"{name} placed {COLOUR_NAMES[move.colour]} on {move.target}."
    if not move.origin:
        return f"{name} passed."
    slide = f"{name} slid {move.origin} to {move.target}"
    taken = tiles_in_words("".join(effect.isolated.values()))
    return f"{slide} and isolated {taken}." if taken else f"{slide}."


def commentary(history: History, names: Names) -> str:
    """Say what just happened, and what the players should know before they move."""
    return " ".join(_remarks(history, names))


def imagined(history: History, names: Names) -> str:
    """Say how a line that was never played would have stood."""
    end = history.outcome
    if not end:
        return f"{names[history.position.turn]} would be next to move."
    return f"{names[end.winner]} would have won." if end.winner else "It would have been a draw."


def prospects(shares: Sequence[float], names: Names) -> str:
    """Say who is ahead, from how the chances divide among the seats.

    >>> prospects([0.3, 0.7], {1: "North", 2: "South"})
    'South is ahead'
    """
    second, first = sorted(shares)[-2:]
    how = next((words for least, words in _LEADS if first - second >= least), None)
    leader = names[shares.index(first) + 1]
    return said_of(leader, f"is {how}") if how else "The game is about level"


def countdown(history: History) -> Countdown | None:
    """Return how near the quiet limit's draw is, once half of that limit has passed."""
    position = history.position
    limit = position.rules.quiet_limit
    if not limit or position.hand or history.outcome:
        return None
    to_go = limit - position.quiet
    if to_go > math.ceil(limit / 2) or position.problems():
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
        yield f"A tile left with no neighbour is cleared. Be the first to clear {_goal(position)}."
    elif history.effect.move.colour and not position.hand:
        yield "Every tile is placed."
    if position.legal_moves()[0] == PASS:
        yield "The only slide left would push that row back."
    if history.times_seen == REPETITIONS - 1:
        yield "This position has come up twice: a third time is a draw."
    near = countdown(history)
    if near and near.is_urgent:
        yield near.words


def _goal(position: Position) -> str:
    return "one of your colours" if len(position.seats[position.turn]) > 1 else "your colour"
