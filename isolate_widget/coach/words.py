"""How the coach words players, tiles, moves and wins, in short sentences with no notation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..base.words import listing
from ..game.names import is_default
from ..game.snapshot import Snapshot
from ..rules.colours import COLOUR_NAMES, in_order
from ..rules.move import Move
from ..rules.position import Position
from .wins import ForcedWin

_YOU = "you"
_COMPUTER = "the computer"
_OPPONENT = "your opponent"
_ALL = 4
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True)
class Voice:
    """What to call each seat. Its sentences use no verb that would change with "you"."""

    names: Mapping[int, str]

    @staticmethod
    def to(you: int | None, position: Position, game: Snapshot | None = None) -> Voice:
        """Speak to the person in one seat, or with None about all of them."""

        def name(seat: int) -> str:
            if seat == you:
                return _YOU
            if game and list(game.computers) == [seat]:
                return _COMPUTER
            if game and (not you or seat in game.computers or not is_default(game.names[seat])):
                return game.names[seat]
            if you and len(position.seats) == 2:
                return _OPPONENT
            return f"the {COLOUR_NAMES[position.seats[seat][0]]} player"

        return Voice({seat: name(seat) for seat in position.seats})

    def who(self, seat: int) -> str:
        return self.names[seat]

    def opening(self, seat: int) -> str:
        """Give a seat's name as it opens a sentence. A name that somebody chose stays as it is."""
        name = self.names[seat]
        is_ours = name in (_YOU, _OPPONENT) or name.startswith("the ")
        return name[0].upper() + name[1:] if is_ours else name

    def whose(self, seat: int) -> str:
        return "your" if self.names[seat] == _YOU else f"{self.names[seat]}'s"

    def their(self, seat: int) -> str:
        """Give the possessive of a seat that has just been named."""
        return {_YOU: "your", _COMPUTER: "its"}.get(self.names[seat], "their")


def several(count: int, noun: str) -> str:
    """Count something in words.

    >>> several(1, "slide"), several(3, "red tile"), several(12, "turn")
    ('one slide', 'three red tiles', '12 turns')
    """
    number = _NUMBERS[count] if count < len(_NUMBERS) else count
    return f"{number} {noun}{'' if count == 1 else 's'}"


def tiles(colours: Iterable[str]) -> str:
    """Name some tiles so that they can follow "your".

    >>> tiles("R"), tiles("RRY")
    ('red tile', 'two red tiles and yellow tile')
    """
    counts = Counter(in_order(colours))
    names = {f"{COLOUR_NAMES[colour]} tile": count for colour, count in counts.items()}
    return listing(name if count == 1 else several(count, name) for name, count in names.items())


def last_tiles(win: ForcedWin) -> str:
    """Name the tiles that a win clears, as in "last two green tiles"."""
    count = win.start.position.remaining(win.seat)[win.colour]
    return f"{'last ' if count < _ALL else ''}{tiles(win.colour * count)}"


def length(win: ForcedWin) -> str:
    """Say how long a win takes: in slides if it is one run, and otherwise in turns."""
    if not win.is_one_run:
        return several(win.turns, "turn")
    moves = several(len(win.line), "move" if win.start.position.hand else "slide")
    return moves if win.is_easy else f"a run of {moves}"


def how(win: ForcedWin, voice: Voice, can: str = "can") -> str:
    """Say how a win goes, in a sentence whose seat has just been named."""
    if not win.is_one_run:
        return f"It {'takes' if can == 'can' else 'would take'} {length(win)}, whatever the answer."
    their = voice.their(win.seat).capitalize()
    return f"{their} {last_tiles(win)} {can} be cut off in {length(win)}."


def lets_win(win: ForcedWin, voice: Voice, lead: str = "This lets") -> str:
    """Say that a move has left another seat a forced win, or has given it the game."""
    who = voice.who(win.seat)
    if not win.line:
        colour = COLOUR_NAMES[win.colour]
        return f"{lead} {who} win at once: all {voice.their(win.seat)} {colour} tiles are gone."
    return f"{lead} {who} {'win' if win.is_one_run else 'force a win'}. {how(win, voice)}"


def doing(move: Move) -> str:
    """Word a move so that it can follow "by".

    >>> doing(Move.parse("f5-f4")), doing(Move.parse("R@c3"))
    ('sliding the tile on f5 down to f4', 'placing a red tile on c3')
    """
    if move.colour:
        return f"placing a {COLOUR_NAMES[move.colour]} tile on {move.target}"
    if move.origin:
        return f"sliding the tile on {move.origin} {move.direction} to {move.target}"
    return "passing"


def asking_for(move: Move) -> str:
    """Word a move as something to do, such as "Slide the tile on f5 down to f4"."""
    verb, _, rest = doing(move).partition(" ")
    order = {"sliding": "Slide", "placing": "Place", "passing": "Pass"}[verb]
    return f"{order} {rest}".strip()
