"""Explaining a move, by reasons that are each proved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..base.words import listing
from ..drawing.answers import Answer
from ..drawing.overlay import Overlay
from ..game.game import Game, history_of, snapshot_of
from ..rules.cells import Cell
from ..rules.history import History
from ..rules.move import Move, Moves, as_move
from ..rules.position import Effect, Position, playable, state_of
from . import words
from .wins import ForcedWin, cannot_win, short_win, threat_of, win_this_turn
from .words import Voice

ReasonKind = Literal[
    "wins", "delays", "allows", "misses", "loses", "defends", "threatens", "clears", "helps"
]

_MOST_SENTENCES = 3
_DWARFS = {
    "wins": ("defends", "threatens", "clears", "helps"),
    "allows": ("defends", "threatens", "helps"),
    "misses": ("threatens",),
    "loses": ("defends", "threatens", "helps"),
}
"""For the weightiest reason, the kinds that are not worth saying beside it."""
_SEEN_FROM_BEFORE = ("wins", "delays", "misses", "defends")
"""The kinds whose cells are those of the position before the move."""
_NOTHING = "This clears no player's tile, and it makes or stops no threat to win."


@dataclass(frozen=True)
class Reason:
    """One fact about a move."""

    kind: ReasonKind
    text: str
    cells: tuple[Cell, ...]
    """The tiles to look at, where they stand as the line begins."""
    line: Moves = Moves()  # noqa: RUF009
    """The moves that show it."""
    win: ForcedWin | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Explanation(Answer):
    """What `explain` found. As text it is one to three plain sentences."""

    move: Move
    reasons: tuple[Reason, ...]
    """The weightiest first."""
    position: Position = field(kw_only=True, compare=False)
    """The position before the move."""

    def __str__(self) -> str:
        if not self.reasons:
            return _NOTHING
        first, *others = self.reasons
        text = first.text
        for reason in others:
            longer = f"{text} {reason.text}"
            if longer.count(". ") < _MOST_SENTENCES and reason.kind not in _DWARFS.get(
                first.kind, ()
            ):
                text = longer
        return text

    def __repr__(self) -> str:
        return f"<Explanation of {self.move}: {self}>"

    def _sentence(self) -> str:
        return f"{self.move}: {self}"

    def _overlay(self) -> Overlay:
        """Point out the move, and ring the weightiest reason's tiles where they stand before it."""
        if not self.reasons:
            return Overlay.read(arrows=[self.move])
        reason = self.reasons[0]
        cells = list(reason.cells)
        if reason.kind not in _SEEN_FROM_BEFORE:
            origins = {end: start for start, end in self.position.preview(self.move).moved.items()}
            cells = [origins.get(cell, cell) for cell in cells]
        return Overlay.read(arrows=[self.move], marks=cells)


def explain(position: Position | Game, move: Move | str) -> Explanation:
    """Say why a move is good or bad. Every reason is proved, and a mere preference is not given.

    >>> p = Position.parse("....../....../R...../YG..../....BY/....BG")
    >>> print(explain(p, "a3-b3"))
    This wins the game: all your red tiles are gone.
    """
    history = history_of(position)
    game = snapshot_of(position) if isinstance(position, Game) else None
    voice = Voice.to(playable(history.position).turn, history.position, game)
    return explained(history.after(as_move(move)), voice)


def explained(after: History, voice: Voice) -> Explanation:
    """Explain the move that led to a moment."""
    before = after.before
    effect = after.effect
    assert before
    assert effect
    reasons = [
        *_about_wins(before, after, effect, voice),
        *_about_threats(before, after, effect.seat, voice),
        *_about_tiles(effect, voice),
    ]
    return Explanation(effect.move, tuple(reasons), position=before.position)


def find(explanation: Explanation, *kinds: ReasonKind) -> Reason | None:
    """Return the weightiest reason that is of one of these kinds."""
    return next((reason for reason in explanation.reasons if reason.kind in kinds), None)


def _reason(kind: ReasonKind, text: str, win: ForcedWin) -> Reason:
    return Reason(kind, text, win.cells, win.line, win)


def _about_wins(before: History, after: History, effect: Effect, voice: Voice) -> Iterator[Reason]:
    mover = effect.seat
    had = short_win(before, mover)
    if kept := _win_beginning_with(effect, before, after, had):
        yield _reason("wins", _says_wins(kept, voice), kept)
        if had and had.turns < kept.turns:
            yield _reason("delays", f"There was a quicker win, in {words.length(had)}.", had)
        return
    rivals = [seat for seat in after.position.seats if seat != mover]
    losses = [loss for rival in rivals if (loss := short_win(after, rival))]
    allowed = [loss for loss in losses if _could_be_prevented(before, loss)]
    yield from (_reason("allows", words.lets_win(loss, voice), loss) for loss in allowed)
    if had and cannot_win(after, mover, had.turns):
        yield _reason("misses", f"{voice.opening(mover)} could have {_won(had, voice)}.", had)
    for loss in [] if allowed else losses:
        yield _reason("loses", words.lets_win(loss, voice, "This still lets"), loss)


def _win_beginning_with(
    effect: Effect, before: History, after: History, had: ForcedWin | None
) -> ForcedWin | None:
    """Find the mover's shortest win that begins with this move, as seen from before it."""
    if had and had.line[0] == effect.move:
        return had
    rest = short_win(after, effect.seat)
    if not rest:
        return None
    turns = max(rest.turns + (after.position.turn != effect.seat), 1)
    return ForcedWin(before, effect.seat, turns, Moves([effect.move, *rest.line]))


def _could_be_prevented(before: History, loss: ForcedWin) -> bool:
    """Say whether some move would have kept a seat from winning so soon."""
    if loss.line:
        return cannot_win(before, loss.seat, loss.turns)
    outcomes = (before.after(move).outcome for move in before.position.legal_moves())
    return any(not outcome or outcome.winner != loss.seat for outcome in outcomes)


def _says_wins(win: ForcedWin, voice: Voice) -> str:
    whose = voice.whose(win.seat)
    if len(win.line) == 1:
        return f"This wins the game: all {whose} {words.tiles(win.colour)}s are gone."
    if win.is_one_run:
        tiles = words.last_tiles(win)
        return f"This wins: with it, {whose} {tiles} can be cut off in {words.length(win)}."
    return f"This forces a win in {words.length(win)}, whatever the answer."


def _won(win: ForcedWin, voice: Voice) -> str:
    """Say how a win would have gone, in words that can follow "could have"."""
    if not win.is_one_run:
        return f"forced a win in {words.length(win)}"
    tiles = f"{voice.their(win.seat)} {words.last_tiles(win)}"
    return f"won by cutting off {tiles} in {words.length(win)}"


def _about_threats(before: History, after: History, mover: int, voice: Voice) -> Iterator[Reason]:
    rival = state_of(before.position).next_seat
    threat = threat_of(before, rival)
    if threat and not _still_wins(after, rival):
        text = f"This stops a threat: {voice.who(rival)} could have {_won(threat, voice)}."
        yield _reason("defends", text, threat)
    if after.position.turn != mover and (own := threat_of(after, mover)):
        tiles = f"{voice.whose(mover)} {words.last_tiles(own)}"
        text = f"It threatens to win, by cutting off {tiles} in {words.length(own)}."
        yield _reason("threatens", text, own)


def _still_wins(after: History, rival: int) -> bool:
    if after.outcome or after.position.turn == rival:
        return win_this_turn(after, rival) is not None
    return threat_of(after, rival) is not None


def _about_tiles(effect: Effect, voice: Voice) -> Iterator[Reason]:
    taken = {
        seat: {cell: colour for cell, colour in effect.isolated.items() if colour in colours}
        for seat, colours in effect.position.seats.items()
    }
    if own := taken.pop(effect.seat):
        text = f"It clears {voice.whose(effect.seat)} {words.tiles(own.values())}."
        yield Reason("clears", text, tuple(sorted(own)))
    if helped := {seat: tiles for seat, tiles in taken.items() if tiles}:
        theirs = {cell: colour for tiles in helped.values() for cell, colour in tiles.items()}
        their = voice.their(*helped) if len(helped) == 1 else "their"
        names = listing(map(voice.who, helped))
        text = f"It helps {names}, by clearing {their} {words.tiles(theirs.values())}."
        yield Reason("helps", text, tuple(sorted(theirs)))
