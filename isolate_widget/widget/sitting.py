"""One widget's time with one game: its place at the table, its coach and its review."""

from collections.abc import Callable

from ..game.game import Game, changing, tree_of
from .coach import Coach
from .players import Roster, shown_names
from .reviewer import Reviewer
from .table import table_of
from .view import NO_CHOICES, Json, game_view


class Sitting:
    def __init__(
        self, game: Game, redraw: Callable[[], None], report: Callable[[BaseException], None]
    ) -> None:
        self.game, self._redraw, self._report = game, redraw, report
        self.table = table_of(game)
        self.coach = Coach(game, redraw, report)
        self.reviewer: Reviewer | None = None
        self.table.join(redraw)

    def end(self) -> None:
        self.table.leave(self._redraw)
        self.coach.stop()
        if self.reviewer:
            self.reviewer.stop()
            self.table.paused = False

    def set_reviewing(self, on: bool) -> None:
        """The computers sit still during a review, so that the lines can be tried by hand."""
        if on and not self.reviewer:
            self.reviewer = Reviewer(self.game, self._redraw, self._report)
            self.table.pause(True)
        elif reviewer := not on and self.reviewer:
            self.reviewer = None
            reviewer.stop()
            reviewer.leave_any_variation()
            self.table.pause(False)

    @property
    def is_computers_turn(self) -> bool:
        return self.table.to_move is not None and not self.reviewer

    def undo(self) -> None:
        """Go back to where a person had the move, or else by one move."""
        earlier = tree_of(self.game).path[-2::-1]
        self._repeat(self.game.undo, [node.position.turn for node in earlier])

    def redo(self) -> None:
        ahead = list(tree_of(self.game).cursor.line_ahead())
        stops = [node.position.turn if node.onward else None for node in ahead]
        self._repeat(self.game.redo, stops)

    def _repeat(self, step: Callable[[], bool], turns: list[int | None]) -> None:
        players = self.table.players
        by_one = self.reviewer or len(players) == len(self.game.names)
        people = (index for index, seat in enumerate(turns, 1) if seat not in players)
        with changing(self.game):
            for _ in range(1 if by_one else next(people, 1)):
                step()

    def view(self, roster: Roster) -> Json:
        table, coach, reviewer = self.table, self.coach, self.reviewer
        view = game_view(self.game, shown_names(self.game, table.players))
        if self.is_computers_turn:
            view |= NO_CHOICES
        if coach.is_dead:
            view["commentary"] += " No tile can ever be isolated again."
        return view | {
            "dead": coach.is_dead,
            "coach": coach.view(),
            "review": reviewer and reviewer.view(),
            "table": {
                "players": [roster.key_of(table.players.get(seat)) for seat in self.game.names],
                "choices": roster.keys(),
                "state": self._table_state(),
                "trouble": table.trouble,
                "compiling": any(part and part.is_compiling for part in (table, coach, reviewer)),
            },
        }

    def _table_state(self) -> str | None:
        if not self.is_computers_turn:
            return None
        if self.table.is_thinking:
            return "thinking"
        return "back" if self.table.is_looking_back else "paused" if self.table.paused else "failed"
