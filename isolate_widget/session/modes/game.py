"""What playing, reviewing and editing share: the board's game, its computers and its notes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from ...base.errors import IsolateError
from ...coach.reviews import played_on
from ...coach.words import Voice
from ...drawing.captions import Names
from ...engine.levels import Player
from ...game.annotations import read_glyph
from ...game.game import Game, game_of, snapshot_of, update
from ...game.names import NamesLike, read_names, with_computers
from ...game.snapshot import Snapshot
from ...rules.cells import read_cell
from ...rules.move import Move, read_moves
from ...rules.position import Position, playable
from ..computers import seats_of
from ..players import PERSON
from ..protocol import View
from ..saving.board import GameSaver
from ..views.game import game_view, spoken_names
from .mode import Mode, Policy, TraitValues

if TYPE_CHECKING:
    from ..session import Session


class GameMode(Mode):
    saver: GameSaver
    lets_computers_move = False

    def __init__(self, session: Session, saver: GameSaver) -> None:
        super().__init__(session, saver.game)
        self.saver = saver
        self.seats = seats_of(saver.game)
        self.participants = session.participants

    @property
    def kept(self) -> Snapshot:
        """Give the board's own game. An editor or a review may be showing something else."""
        return snapshot_of(self.saver.game)

    @property
    def games_on_show(self) -> list[Game]:
        offered = [self.saver.offer.game] if self.saver.offer else []
        return [self.game, self.saver.game, *offered]

    def begin(self) -> None:
        self.seats.join(self.session, self.lets_computers_move)

    def end(self) -> None:
        super().end()
        self.seats.leave(self.session)

    @property
    def computers(self) -> dict[int, Player]:
        return {seat: computer.player for seat, computer in self.kept.computers.items()}

    @property
    def you(self) -> int | None:
        return self.participants.only_seat_of(self.participants.owner, self.kept)

    @property
    def spoken_names(self) -> Names:
        return spoken_names(self.kept, self.you)

    def voice(self, you: int | None) -> Voice:
        return Voice.to(you, self.kept.start, self.kept)

    def trait_values(self) -> TraitValues:
        values = TraitValues.of(self.game, self.shown, self.seats.pace)
        return values._replace(computer=MappingProxyType(self.computers))

    def game_view(self, shown: Snapshot, *, can_move: bool) -> View:
        """Make the part of the owner's view that these modes share."""
        menu = self.saver.menu
        labels = {seat: menu.label(player) for seat, player in self.computers.items()}
        view = game_view(shown, can_move=can_move, you=self.you)
        view["isStudy"] = self.kept.use == "studying"
        view["players"] = [labels.get(seat, PERSON) for seat in shown.names]
        view["playerMenu"] = menu.titles()
        view["compiling"] = self.is_compiling
        self.saver.add_to(view)
        return view

    def play(self, game: Game, *, is_analysing: bool = False) -> None:
        """Go on to play this game. The one that it replaces is kept."""
        if not seats_of(game).watchers:
            seats_of(game).pace = self.seats.pace
        self.participants.take_places(snapshot_of(game))
        update(game, self.participants.introduced)
        self.saver.replace(game)
        self.session.play(self.saver, is_analysing)

    def new_game(
        self, start: Position, names: NamesLike | None, players: Mapping[int, Player | None]
    ) -> Game:
        """Make a game, with those of the computers that it has seats for."""
        seats = playable(start).seats
        computers = self.saver.menu.read({seat: players.get(seat) for seat in seats}, len(seats))
        game = Game(start, names=with_computers(read_names(names, len(seats)), computers, seats))
        update(game, lambda now: now.seated(computers))
        return game

    def by_a_person(self, change: Callable[[Snapshot], Snapshot], game: Game | None = None) -> None:
        """Change the game, or an earlier one, as a person has asked. From now on it is kept."""
        game = game or self.saver.game
        update(game, change)
        self.saver.keep(game)

    def set_game(self, game: Game) -> None:
        self.play(game)

    def set_position(self, position: Position) -> None:
        if position.problems():
            self.play(game_of(Snapshot.starting_at(position)))
        else:
            self.play(self.new_game(position, None, self.computers))

    def set_cursor(self, number: int) -> None:
        raise IsolateError(f"That cannot be done {self.where}.")

    def set_pace(self, pace: float) -> None:
        self.seats.set_pace(pace)

    def set_computer(self, players: Mapping[int, Player | None]) -> None:
        computers = self.saver.menu.read(players, len(self.kept.names))
        update(self.saver.game, lambda now: now.seated(computers))
        self.seats.pause(False)

    def set_editing(self, on: bool) -> None:
        if on:
            self.session.edit(self.saver, self.shown.history.position)

    @Policy()
    def on_edit(self) -> None:
        self.set_editing(True)

    @Policy(about="game")
    def on_seat(self, seat: int, player: str) -> None:
        self.set_computer({**self.computers, seat: self.saver.menu.find(player)})
        self.saver.keep(self.saver.game, is_played=False)

    @Policy()
    def on_comment(self, game: int, node: int, text: str) -> None:
        try:
            self._annotate(game, node, lambda now: now.commented(text))
        except IsolateError as error:
            raise IsolateError(f"{error} Your comment was: {text}") from None

    @Policy()
    def on_glyph(self, game: int, node: int, text: str) -> None:
        self._annotate(game, node, lambda now: now.annotated(now.node.annotation, read_glyph(text)))

    @Policy(about="node", is_on_the_grid=True)
    def on_point(self, text: str) -> None:
        """Draw an arrow or mark a cell, or take it away again."""
        target = Move.parse(text) if "-" in text else read_cell(text)
        shown = self.shown
        self._annotate(shown.serial, shown.node.serial, lambda now: now.pointing_at(target))

    @Policy(about="node", is_on_the_grid=True)
    def on_keep(self, text: str) -> None:
        """Add a line of the engine's to the game, as a variation from the position on show."""
        moves = list(played_on(self.shown, read_moves(text)).history.moves)
        self.by_a_person(lambda now: now.with_line(moves, {}, 0, ""))
        self.session.confirm("The whole line is now in the list, as a variation.")

    def _annotate(self, game: int, node: int, change: Callable[[Snapshot], Snapshot]) -> None:
        found = self.saver.find(game)
        if not found:
            raise IsolateError("That game has left this board.")
        self.by_a_person(lambda now: now.annotated_at(node, change), found)
