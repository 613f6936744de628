"""The review of a finished game, as the board shows it."""

import threading
from collections.abc import Callable

from ..engine.backends import build_for
from ..engine.reviewing import NODES_PER_MOVE, Judgement, judge_all
from ..engine.running import Limits
from ..game.game import LOCK, Game, changing, tree_of
from ..rules.errors import IsolateError
from .coach import line_view
from .jobs import Job, backend_when_ready
from .view import Json

_PROGRESS_STEPS = 25


class Reviewer:
    def __init__(
        self, game: Game, redraw: Callable[[], None], report: Callable[[BaseException], None]
    ) -> None:
        self._game, self._redraw = game, redraw
        self._line = tree_of(game).line()
        """The game under review. The cursor may leave it to follow a better line."""
        self._judgements: list[Judgement] = []
        self._progress = 0.0
        self._suggested: Judgement | None = None
        self._job = Job(self._work, self._done, report)

    @property
    def is_compiling(self) -> bool:
        return not build_for(self._game.start.size).done.is_set()

    def _work(self, cancelled: threading.Event) -> list[Judgement]:
        def advance(done: int, total: int) -> None:
            with LOCK:
                if done / total - self._progress >= 1 / _PROGRESS_STEPS and done < total:
                    self._progress = done / total
                    self._redraw()

        start, moves = self._line[0].position, [n.effect.move for n in self._line if n.effect]
        limits = Limits(nodes=NODES_PER_MOVE, cancelled=cancelled)
        return judge_all(backend_when_ready(start.size, cancelled), start, moves, limits, advance)

    def _done(self, judgements: list[Judgement]) -> None:
        self._judgements, self._progress = judgements, 1
        self._redraw()

    def stop(self) -> None:
        self._job.cancel()

    def goto(self, number: int) -> None:
        """Return to the game under review, after this many of its moves."""
        with changing(self._game):
            self._suggested = None
            tree_of(self._game).follow(self._line)
            self._game.goto(number)

    def leave_any_variation(self) -> None:
        if (path := tree_of(self._game).line()) != self._line:
            shared = sum(a is b for a, b in zip(path, self._line, strict=False))
            self.goto(self._line[min(shared, len(self._line) - 1)].number)

    def show_better(self, number: int) -> None:
        """Add the better line as a variation, and stand at its start."""
        judgement = next((j for j in self._judgements if j.number == number), None)
        if not judgement or not judgement.better:
            raise IsolateError(f"Move {number} has no better line.")
        with changing(self._game):
            self.goto(number - 1)
            for move in judgement.better.moves:
                if not self._game.outcome:
                    self._game.play(move)
            self._game.goto(number - 1)
            self._suggested = judgement

    def view(self) -> Json:
        tree, suggested = tree_of(self._game), self._suggested
        on_course = tree.line() == self._line
        ahead = tree.cursor.onward
        return {
            "progress": self._progress,
            "onCourse": on_course,
            "insteadOf": suggested.number if suggested and not on_course else None,
            "next": str(ahead.effect.move) if not on_course and ahead and ahead.effect else None,
            "shares": [[round(share, 2) for share in j.shares] for j in self._judgements],
            "proved": [j.number for j in self._judgements if j.winner],
            "faults": [
                {
                    "number": j.number,
                    "seat": j.seat,
                    "move": str(j.move),
                    "verdict": j.verdict,
                    "proved": j.proved,
                    "better": line_view(j.better),
                }
                for j in self._judgements
                if j.better
            ],
        }
