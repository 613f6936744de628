"""The short story of a game: why it ended as it did, and the moments that a person could see."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ..base.words import listing
from ..rules.cells import Cell
from ..rules.history import History
from ..rules.move import Moves
from . import words
from .reasons import Explanation, Reason, find
from .wins import ForcedWin, win_this_turn
from .words import Voice

MomentKind = Literal["allows", "misses", "helps", "ending", "run"]

_MOST_MOMENTS = 3
_MOST_HARD_WINS = 3
_HELP_DIFFICULTY = 2.5
"""Helping another seat is easier to see than a run of three slides, and harder than one of two."""


@dataclass(frozen=True)
class Moment:
    """Something to show on the board: after `start` moves of the game, this line."""

    kind: MomentKind
    start: int
    text: str
    cells: tuple[Cell, ...]
    line: Moves
    difficulty: float

    @property
    def can_be_retried(self) -> bool:
        return self.kind in ("allows", "misses", "helps")


@dataclass(frozen=True)
class Story:
    summary: str
    moments: Sequence[Moment]
    """The simplest first."""
    cause: Moment | None
    """The one of them that shows why the game was lost."""
    aside: str
    """The wins that were too hard to count as faults."""


def story_of(
    end: History, explanations: Mapping[int, Explanation], people: Collection[int], voice: Voice
) -> Story:
    """Tell the story for the people in some seats, from the explanations of their moves."""
    moves = [m for m in end.moments() if m.effect and m.number in explanations]
    own = [m for m in moves if m.effect and m.effect.seat in people]
    faults = (_easy_fault(after, explanations[after.number]) for after in own)
    cause = _cause_of_the_loss(end, own, explanations, people, voice)
    easy = sorted(filter(None, faults), key=_simplest_first)
    helps = [moment for moment in easy if moment.kind == "helps"]
    whys = [explanations[after.number] for after in own]
    gifts = sum(bool(find(why, "helps") and not find(why, "clears")) for why in whys)
    chosen = {moment.start: moment for moment in (_best_run(end, people, voice), cause) if moment}
    for moment in easy:
        if len(chosen) < _MOST_MOMENTS and moment not in helps[1:]:
            chosen.setdefault(moment.start, moment)
    return Story(
        _summary(end, cause, gifts, people, voice),
        sorted(chosen.values(), key=_simplest_first),
        cause,
        _hard_wins(own, explanations),
    )


def _simplest_first(moment: Moment) -> tuple[bool, float, int]:
    return moment.kind == "run", moment.difficulty, -moment.start


def _difficulty(win: ForcedWin) -> float:
    return win.own_moves + 10 * max(win.turns - 1, 0)


def _easy_fault(after: History, why: Explanation) -> Moment | None:
    """Make a moment of what was wrong with a move, if a newcomer could have seen it."""
    easy = [
        _moment(after, reason, reason.win)
        for reason in why.reasons
        if reason.kind in ("allows", "misses") and reason.win and reason.win.is_easy
    ]
    if easy:
        return min(easy, key=_simplest_first)
    helps = find(why, "helps")
    if helps and not find(why, "wins", "defends", "clears") and _had_a_choice(after):
        text = "This " + helps.text.removeprefix("It ")
        line = Moves([why.move])
        return Moment("helps", after.number - 1, text, helps.cells, line, _HELP_DIFFICULTY)
    return None


def _had_a_choice(after: History) -> bool:
    """Say whether the mover could have isolated nothing."""
    assert after.before
    position = after.before.position
    return any(not position.preview(move).isolated for move in position.legal_moves())


def _moment(after: History, reason: Reason, win: ForcedWin) -> Moment:
    """Show a win that a move missed or allowed, from the position before that move."""
    start = after.number - 1
    if reason.kind == "misses":
        return Moment("misses", start, reason.text, win.cells, win.line, _difficulty(win))
    assert after.effect
    assert after.before
    tiles = after.before.position.tiles
    cells = tuple(sorted(cell for cell in tiles if tiles[cell] == win.colour))
    line = Moves([after.effect.move, *win.line])
    text = reason.text if win.is_easy else f"{reason.text} That was hard to see."
    return Moment("allows", start, text, cells, line, _difficulty(win))


def _cause_of_the_loss(
    end: History,
    own: Sequence[History],
    explanations: Mapping[int, Explanation],
    people: Collection[int],
    voice: Voice,
) -> Moment | None:
    """Find the last move by which a loser let the winner win, or else show the winning run."""
    outcome = end.outcome
    if not outcome or not outcome.winner or set(people) == {outcome.winner}:
        return None
    turns_since = 0
    for after in reversed(own):
        for reason in explanations[after.number].reasons:
            win = reason.win if reason.kind == "allows" else None
            # If the game went on for longer than that win takes, the winner let it slip.
            if win and win.seat == outcome.winner and turns_since < max(win.turns, 1):
                return _moment(after, reason, win)
        is_losers = after.effect and after.effect.seat != outcome.winner
        turns_since += bool(is_losers and after.effect and not after.effect.extra_move)
    return _ending(end, outcome.winner, voice) if outcome.reason == "cleared" else None


def _ending(end: History, winner: int, voice: Voice) -> Moment | None:
    runs = list(_runs(end))
    if not runs or runs[-1][0].effect is None or runs[-1][0].effect.seat != winner:
        return None
    start = runs[-1][0].before
    win = win_this_turn(start, winner) if start else None
    if not win:
        return None
    text = f"{voice.opening(winner)} could win from here. {words.how(win, voice, 'could')}"
    return Moment("ending", win.start.number, text, win.cells, win.line, _difficulty(win))


def _runs(end: History) -> Iterator[list[History]]:
    """Yield each stretch of moves in which one seat isolated a tile every time."""
    moves = [moment for moment in end.moments() if moment.effect]
    for seat, run in groupby(moves, lambda m: m.effect and m.effect.isolated and m.effect.seat):
        if seat:
            yield list(run)


def _best_run(end: History, people: Collection[int], voice: Voice) -> Moment | None:
    """Praise the run of a person's that won, or else that cleared most of their own tiles."""

    def worth(run: list[History]) -> tuple[bool, int]:
        effects = [moment.effect for moment in run if moment.effect]
        seat = effects[0].seat
        taken = [colour for effect in effects for colour in effect.isolated.values()]
        outcome = run[-1].outcome
        own = sum(colour in end.position.seats[seat] for colour in taken)
        return bool(outcome and outcome.winner == seat), own if 2 * own > len(taken) else 0

    theirs = [run for run in _runs(end) if run[0].effect and run[0].effect.seat in people]
    fine = [run for run in theirs if not run[-1].outcome or worth(run)[0]]
    run = max(fine, key=worth, default=None)
    if not run or not run[0].effect or worth(run) < (False, 2):
        return None
    has_won, count = worth(run)
    seat = run[0].effect.seat
    did = "won the game" if has_won else f"cleared {words.several(count, 'tile')}"
    did += "" if has_won else f" of {voice.their(seat)} own"
    text = f"Well played! {voice.opening(seat)} {did} in {words.several(len(run), 'slide')}."
    line = Moves(moment.effect.move for moment in run if moment.effect)
    return Moment("run", run[0].number - 1, text, (), line, 0)


def _summary(
    end: History, cause: Moment | None, gifts: int, people: Collection[int], voice: Voice
) -> str:
    outcome = end.outcome
    if not outcome:
        result = "The game is not over."
    elif not outcome.winner:
        result = "The game was a draw."
    elif outcome.reason == "resigned":
        loser = voice.who(3 - outcome.winner)
        result = f"{voice.opening(outcome.winner)} won, because {loser} resigned."
    elif cause and cause.kind == "allows":
        result = f"{voice.opening(outcome.winner)} won, and move {cause.start + 1} let that happen."
    else:
        result = f"{voice.opening(outcome.winner)} won."
    has_won = outcome is not None and outcome.winner in people
    if gifts < 2 or len(people) != 1 or has_won:
        return result
    times = "Twice" if gifts == 2 else words.several(gifts, "time").capitalize()
    return f"{result} {times}, {voice.who(*people)} cleared only another player's tiles."


def _hard_wins(own: Sequence[History], explanations: Mapping[int, Explanation]) -> str:
    missed = {moment.number: find(explanations[moment.number], "misses") for moment in own}
    hard = [
        f"at move {number} ({words.length(reason.win)})"
        for number, reason in missed.items()
        if reason and reason.win and not reason.win.is_easy
    ]
    if not hard:
        return ""
    return f"There was a win {listing(hard[:_MOST_HARD_WINS])}, but it was hard to find."
