"""Finding puzzles in a person's recent games against the computer."""

from collections.abc import Callable, Iterator
from itertools import islice

from ..base.scheduler import Jobs
from ..game.game import snapshot_of
from ..teaching.puzzles.mining import missed_at
from ..teaching.puzzles.puzzle import Puzzle
from .saving import recent

_GAMES = 10


class OwnPuzzles:
    """Looks at each of a person's moves once, in short jobs that let clicks through."""

    def __init__(self) -> None:
        self._seen: set[object] = set()
        self._is_looking = False

    def look(self, jobs: Jobs, take: Callable[[list[Puzzle]], object]) -> None:
        """Start on the moves that have not been looked at, and hand over each puzzle found."""
        if self._is_looking:
            return
        self._is_looking = True
        search = self._search()

        def done(found: list[Puzzle] | None) -> None:
            self._is_looking = found is not None
            if found is not None:
                take(found)
                jobs.start(lambda _: next(search, None), done)

        done([])

    def _search(self) -> Iterator[list[Puzzle]]:
        for entry in list(islice(recent.shared.newest(), _GAMES)):
            game = snapshot_of(entry.game)
            computers = entry.computer_labels
            if entry.whose != "person" or len(game.names) - len(computers) != 1:
                continue
            for after in game.tree.at_start().cursor.main_end().history.moments():
                effect = after.effect
                if effect and effect.seat not in computers and after.position not in self._seen:
                    self._seen.add(after.position)
                    yield list(filter(None, [missed_at(after)]))
