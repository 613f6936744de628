"""Reading who is to move from the words around a board.

    statement = mover ("to move" | "moves" | "'s turn" | "is next" | ...)
              | ("to move" | "turn" | "next" | "you are" | ...) [":"] mover
    mover     = name {("and" | "/") name}
    name      = a colour | its letter | "seat 2" | "player two" | "second player"

A statement may stand anywhere in a line, and is obeyed. Without one, any other mention of a colour
or a seat is refused, since it may be meant as one. A colour that only describes something, as in
"the blue corner", is no mention.
"""

import re
from collections.abc import Iterator, Sequence

from ..colours import COLOUR_NAMES
from ..state import State
from .diagrams import EMOJI
from .lines import TextLine

_COLOUR = "|".join(COLOUR_NAMES.values())
_SEAT = r"(?:seat|player|side|p) ?(?:no\.? ?|number |[-#:=] ?)?\d\b"
_NAME = rf"\b(?:{_COLOUR}|black|white|[rybg]|ry|bg|{_SEAT})\b"
_MOVER = rf"(?P<mover>{_NAME}(?: ?(?:and|or|[/&+(-]) ?{_NAME}\)?){{0,3}})"
_VERB = "(?:move|play|slide|place|go|start|begin)"
_HEDGE = r"n't|\b(?:not?|never|if|when|after|before|then|last|previous|was|second|[a-l]\d\d?)\b"
"""A word by which a statement may be about another turn than this one."""
_STATEMENTS = (
    re.compile(rf"{_MOVER}(?: player| team| side)?(?:'s| is|:)? to {_VERB}\b"),
    re.compile(
        rf"{_MOVER}(?: player| team| side)?"
        r"(?:'?s? (?:turn|move|go)| (?:moves|starts|begins|has the move)| plays(?! \w)"
        rf"| {_VERB}e?s (?:first|next|now)|(?:'s| is)? (?:next|up|on move))\b(?!.*(?:{_HEDGE}))"
    ),
    re.compile(
        rf"(?:\bto {_VERB}(?: ?[:=-]| is)|\b(?:turn|mover|next|next up|next move) ?[:=-]"
        rf"|\byou(?: are|'re| play| play as)|^(?:to {_VERB}|turn)) ?{_MOVER}(?! ?[\w'])"
    ),
)

_TURN_WORD = re.compile(
    r"\b(?:mov|play|slid|plac|push|start|begin|turn|win|go(?:es)?\b|next|first|now|up\b|you|wait)"
)
_MENTION = re.compile(
    rf"\b(?:{_COLOUR})s?\b|\b(?:seat|player)\W*(?:\d|i+\b|iv\b)|\bp[1-4]\b"
    rf"|\b(?:turn|to {_VERB}) ?[:=] ?\d\b|(?:^\W*|: )(?!how|you|time)\w+ to move\b"
)
"""A colour, a seat, or a mover who is called something else."""
_OTHER_NAME = re.compile(
    rf"\b(?:mrs?|ms|miss|dr)\.? (?:{_COLOUR})|\b(?:plan|puzzle|part|group|class|level) [rybg]\b"
)
_DESCRIPTION = re.compile(
    rf"{_NAME} (?:vs?\.?|versus|against) {_NAME}"
    rf"|\b(?:{_COLOUR}) (?:tiles?|rows?|corners?)\b"
    rf"|\b(?:the|an?) (?:{_COLOUR}) (?!side|team)[a-z]{{3,}}"
)
"""A pairing, or a colour that is plainly an adjective."""

_MISSING_SPACE = re.compile(
    rf"\b(?:{_COLOUR}|seat ?\d)(?:'?s)?(?=to ?{_VERB}|turn|{_VERB})|to(?={_VERB}\b)"
)
"""A word that has run into the next, as in "Blue tomove"."""
_NUMBERS = ("one|first|1st", "two|second|2nd", "three|third|3rd", "four|fourth|4th")
_ADVICE = "Write 'Blue to move' or 'Seat 2 to move', or take it out."


def states_mover(line: TextLine) -> bool:
    """Say whether the line has a statement of who is to move."""
    return any(_stated_movers(line))


def check_titles(titles: Sequence[TextLine], state: State) -> None:
    """Refuse the titles of some moves, if they give the first to another seat than is to move."""
    with_mover(state, list(filter(states_mover, titles)), is_turn_known=True)


def with_mover(state: State, remarks: Sequence[TextLine], *, is_turn_known: bool) -> State:
    """Give the turn to the seat that the remarks name. If the turn is known, they must agree."""
    stated = [(line, mover) for line in remarks for mover in _stated_movers(line)]
    for line, mover in stated:
        seats = _seats_named(mover, state)
        if len(seats) != 1 or 0 in seats:
            raise line.error(f"{mover!r} is not one of the seats, {','.join(state.seats)}.")
        if is_turn_known and seats != {state.turn}:
            raise line.error(f"the rest of the text gives the move to seat {state.turn}.")
        state = state._replace(turn=seats.pop())
        is_turn_known = True
    if stated:
        return state
    for line in remarks:
        text = _normalised(line.text)
        agrees = is_turn_known and state.turn in _seats_named(text, state)
        if _may_name_mover(text) and not agrees:
            raise line.error(f"it is unclear whether this says who is to move. {_ADVICE}")
    return state


def _normalised(text: str) -> str:
    """Return the text in lower case, without emphasis, and with colours and seats spelt one way."""
    for emoji, colour in EMOJI.items():
        text = text.replace(emoji, f" {COLOUR_NAMES[colour]} ")
    text = re.sub(r'[*_`"]|(?<=[a-z])(?=[A-Z])', " ", text)
    text = " ".join(text.lower().split()).replace(" :", ":")
    text = _MISSING_SPACE.sub(r"\g<0> ", text)
    for seat, number in enumerate(_NUMBERS, 1):
        spelt_out = rf"\b(?:(?:seat|player) (?:{number})|(?:{number}) (?:seat|player))\b"
        text = re.sub(spelt_out, f"seat {seat}", text)
    return text


def _stated_movers(line: TextLine) -> Iterator[str]:
    for clause in re.split(r"[.,;!?] ", _normalised(line.text)):
        for statement in _STATEMENTS:
            for found in statement.finditer(clause):
                if re.search(_HEDGE, clause[: found.start()]):
                    break
                yield found["mover"]


def _may_name_mover(text: str) -> bool:
    text = _OTHER_NAME.sub("", text)
    if _TURN_WORD.search(text):
        return bool(re.search(_NAME, text) or _MENTION.search(text))
    return bool(_MENTION.search(_DESCRIPTION.sub("", text)))


def _seats_named(text: str, state: State) -> set[int]:
    """Return the seats that a text names, with 0 for a name that fits no seat."""
    seats: dict[str, int] = {}
    for seat, colours in enumerate(state.seats, 1):
        names = [str(seat), colours.lower(), *colours.lower()]
        names += [COLOUR_NAMES[colour] for colour in colours]
        seats |= dict.fromkeys(names, seat)
    found = re.findall(_NAME, text)
    return {seats.get(name[-1] if name[-1].isdigit() else name, 0) for name in found}
