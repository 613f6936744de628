"""Playing a game, and looking through it."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import TYPE_CHECKING

from ...game.game import update
from ...game.layout import fair_placements
from ...game.snapshot import Snapshot
from ...rules.errors import IllegalMoveError, IsolateError
from ...rules.history import Event
from ...rules.move import Move
from ...rules.state import Outcome
from ..coach import Coach
from ..computers import winning_computer
from ..keeper import Keeper
from ..protocol import View
from .game import GameMode

if TYPE_CHECKING:
    from ..session import Session


class PlayMode(GameMode):
    where = "while a game is being played"
    lets_computers_move = True

    def __init__(self, session: Session, keeper: Keeper, is_analysing: bool = False) -> None:
        super().__init__(session, keeper)
        self.coach = Coach(self.new_jobs(), session.changed, is_analysing)

    def follow(self) -> None:
        game = self.shown
        self.coach.follow(game.history)
        self.keeper.follow()
        if self.coach.is_wanted or any(isinstance(c.player, str) for c in game.computers.values()):
            self.need_the_engine()

    def view(self) -> View:
        state = self.seats.state(game := self.shown)
        view = self.game_view(game, can_move=not state)
        view["computer"], view["notice"] = state, self.seats.trouble(game)
        self.coach.add_to(view, game)
        return view

    def _persons_turn(self) -> Snapshot:
        if self.seats.state(game := self.shown):
            name = game.names[game.history.position.turn]
            raise IllegalMoveError(f"It is not your turn: {name} is to move.")
        return game

    def _play(self, seen: Snapshot, *events: Event) -> None:
        def played(now: Snapshot) -> Snapshot:
            if now.node.serial != seen.node.serial:
                raise IsolateError("The game had moved on, so nothing was done.")
            return now.played_on_a_board(*events)

        self.by_a_person(played)
        self.keeper.offer = None

    def on_move(self, text: str) -> None:
        self._play(self._persons_turn(), Move.parse(text))

    def on_explain(self, text: str) -> None:
        self._persons_turn()
        self.explain(text)

    def on_place(self) -> None:
        game = self.shown
        self._play(game, *fair_placements(game.history.position, random.Random()))

    def on_draw(self) -> None:
        game = self.shown
        is_watched = len(game.computers) == len(game.names)
        if seat := not (is_watched or self.coach.is_dead(game.history)) and winning_computer(game):
            raise IsolateError(f"{game.names[seat]} declines the draw, because it is ahead.")
        self._play(game, Outcome(None, "agreed"))

    def on_resign(self, number: int) -> None:
        game = self.shown
        if number in game.computers and len(game.computers) < len(game.names):
            raise IsolateError(f"{game.names[number]} does not resign.")
        self._play(game, game.resignation(number))

    def on_undo(self) -> None:
        """Go back to where a person had the move, or else by one move."""
        update(self.game, lambda now: now.taken_back(_steps_to_a_person(now, -1)))

    def on_redo(self) -> None:
        update(self.game, lambda now: now.stepped(_steps_to_a_person(now, 1)))

    def on_goto(self, number: int) -> None:
        self.game.goto(number)

    def on_visit(self, number: int) -> None:
        update(self.game, lambda now: now.visiting(number))

    def on_branch(self, text: str) -> None:
        update(self.game, lambda now: now.branched(Move.parse(text)))

    def on_promote(self) -> None:
        self.by_a_person(Snapshot.promoted)

    def on_delete(self) -> None:
        self.by_a_person(Snapshot.pruned)

    def on_pause(self, on: bool) -> None:
        self.seats.pause(on)

    def on_play_on(self) -> None:
        """Let the computers move from the cursor, wherever it is."""
        update(self.game, lambda now: replace(now, is_playing_on=True))
        self.seats.pause(False)

    def on_hint(self) -> None:
        self._persons_turn()
        self.coach.hint()

    def on_analyse(self, on: bool) -> None:
        self.coach.analyse(on)

    def on_review(self, on: bool) -> None:
        if on:
            self.session.review(self.keeper, self.coach.is_analysing)


def _steps_to_a_person(game: Snapshot, way: int) -> int:
    """How far it is to a person's turn or the end of the line. With no such place, one step."""
    nodes = list(game.node.ahead()) if way > 0 else game.path()[-2::-1]
    for steps, node in enumerate(nodes if len(game.computers) < len(game.names) else [], 1):
        if node.history.position.turn not in game.computers or not node.children:
            return steps
    return 1
