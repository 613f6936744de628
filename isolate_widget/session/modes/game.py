"""What playing, reviewing and editing share: a kept game, and the ways to another."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ...base.errors import IsolateError
from ...base.words import counted, quoted
from ...engine.levels import Player
from ...game.annotations import read_glyph
from ...game.game import Game, game_of, snapshot_of, update
from ...game.layout import placing_the_rest
from ...game.names import NamesLike, read_names, with_computers
from ...game.records import reading
from ...game.records.lines import lines_of_text
from ...game.snapshot import Snapshot, new_serial
from ...rules.cells import read_cell
from ...rules.colours import ALL_TILES
from ...rules.house import Rules
from ...rules.move import Move
from ...rules.position import Position, playable
from ...teaching.drafting import first_moves_in_words, step_source
from ..computers import seats_of
from ..protocol import Reply, View
from ..roster import PERSON
from ..saving.keeper import Keeper
from ..saving.stored import StoredGame
from ..views.game import game_view, listed
from ..views.replay import replay_page
from .mode import Facts, Mode, SlowReply

if TYPE_CHECKING:
    from ..session import Session

_MAX_UPLOAD = 5_000_000


class GameMode(Mode):
    lets_computers_move = False

    def __init__(self, session: Session, keeper: Keeper) -> None:
        super().__init__(session, keeper.game)
        self.keeper, self.seats, self.company = keeper, seats_of(keeper.game), session.company

    @property
    def kept(self) -> Snapshot:
        return snapshot_of(self.keeper.game)

    @property
    def games_on_show(self) -> list[Game]:
        return [
            self.game,
            self.keeper.game,
            *([offer.game] if (offer := self.keeper.offer) else []),
        ]

    def begin(self) -> None:
        self.seats.join(self.session, self.lets_computers_move)

    def end(self) -> None:
        super().end()
        self.seats.leave(self.session)

    def save(self) -> None:
        self.keeper.save()

    def facts(self) -> Facts:
        players = MappingProxyType({seat: c.player for seat, c in self.kept.computers.items()})
        return Facts.of(self.game, self.shown, self.seats.pace)._replace(computer=players)

    def game_view(self, shown: Snapshot, *, can_move: bool) -> View:
        view, roster = game_view(shown, can_move=can_move), self.keeper.roster
        labels = {seat: roster.label(player) for seat, (_, player) in self.kept.computers.items()}
        view["players"] = [labels.get(seat, PERSON) for seat in shown.names]
        view["roster"], view["compiling"] = roster.titles(), self.is_compiling
        self.keeper.add_to(view)
        return view

    def play(self, game: Game, *, is_analysing: bool = False) -> None:
        """Go on to play this game. The one that it replaces is kept."""
        if not seats_of(game).watchers:
            seats_of(game).pace = self.seats.pace
        self.company.take_places(snapshot_of(game))
        update(game, self.company.introduced)
        self.keeper.replace(game)
        self.session.play(self.keeper, is_analysing)

    def successor(
        self, start: Position, names: NamesLike | None, players: Mapping[int, Player | None]
    ) -> Game:
        """A new game, with those of the computers that it has seats for."""
        seats = playable(start).seats
        computers = self.keeper.roster.read({seat: players.get(seat) for seat in seats}, len(seats))
        game = Game(start, names=with_computers(read_names(names, len(seats)), computers, seats))
        update(game, lambda now: now.seated(computers))
        return game

    def by_a_person(self, change: Callable[[Snapshot], Snapshot], game: Game | None = None) -> None:
        """Change the game, or an earlier one, as a person has asked: from now on it is kept."""
        update(game := game or self.keeper.game, change)
        self.keeper.adopt(game)

    def set_game(self, game: Game) -> None:
        self.play(game)

    def set_position(self, position: Position) -> None:
        if position.problems():
            self.play(game_of(Snapshot.starting_at(position)))
        else:
            self.play(self.successor(position, None, self.facts().computer))

    def set_cursor(self, number: int) -> None:
        self.handle({"type": "goto", "number": number})

    def set_pace(self, pace: float) -> None:
        self.seats.set_pace(pace)

    def set_computer(self, players: Mapping[int, Player | None]) -> None:
        computers = self.keeper.roster.read(players, len(self.kept.names))
        update(self.keeper.game, lambda now: now.seated(computers))
        self.seats.pause(False)

    def set_editing(self, on: bool) -> None:
        if on:
            self.session.edit(self.keeper, self.shown.history.position)

    def on_edit(self) -> None:
        self.set_editing(True)

    def on_seat(self, seat: int, player: str) -> None:
        self.set_computer({**self.facts().computer, seat: self.keeper.roster.find(player)})
        self.keeper.adopt(self.keeper.game, is_played=False)

    def _annotate(self, game: int, node: int, change: Callable[[Snapshot], Snapshot]) -> None:
        if not (found := self.keeper.find(game)):
            raise IsolateError("That game has left this board.")
        self.by_a_person(lambda now: now.annotated_at(node, change), found)

    def on_comment(self, game: int, node: int, text: str) -> None:
        try:
            self._annotate(game, node, lambda now: now.commented(text))
        except IsolateError as error:
            raise IsolateError(f"{error} Your comment was: {text}") from None

    def on_glyph(self, game: int, node: int, text: str) -> None:
        self._annotate(game, node, lambda now: now.annotated(now.node.annotation, read_glyph(text)))

    def on_point(self, text: str) -> None:
        """Draw an arrow or mark a cell, or take it away again."""
        shown, target = self.shown, Move.parse(text) if "-" in text else read_cell(text)
        self._annotate(shown.serial, shown.node.serial, lambda now: now.pointing_at(target))

    def on_start(
        self, seats: list[str], names: list[str], players: list[str], placed: bool, **board: Any
    ) -> None:
        start = Position.start(
            seats=seats, size=tuple(board["size"]), rules=Rules(**board["rules"])
        )
        game = self.successor(
            start, names, dict(enumerate(map(self.keeper.roster.find, players), 1))
        )
        folded = [" ".join(name.casefold().split()) for name in game.names.values()]
        for name, other in zip(game.names.values(), folded, strict=True):
            if folded.count(other) > 1:
                raise IsolateError(f"Two seats are called {quoted(name)}: give each its own name.")
        if placed:
            update(game, placing_the_rest(start))
        self.play(game)
        self.keeper.adopt(game, is_played=False)

    def on_rematch(self) -> None:
        """Every player moves up a seat. They keep their colours, except in a set position."""
        start, names = self.kept.start, list(self.kept.names.values())
        if start.hand == ALL_TILES:
            colours = list(start.seats.values())
            start = start.replace(seats=[*colours[1:], colours[0]])
        # A record that `Game.load` has read names its computers only in its tags.
        recorded = self.keeper.roster.recall(StoredGame.from_tags(self.kept).labels)
        computers = self.kept.computers or recorded
        players = {seat - 1 or len(names): c.player for seat, c in computers.items()}
        game = self.successor(start, [*names[1:], names[0]], players)
        placing = list(self.kept.tree.placing())
        if placing and all(node.is_automatic for node in placing):
            update(game, placing_the_rest(start))
        self.company.move_up(len(names))
        self.play(game)
        self.keeper.adopt(game, is_played=False)

    def on_recent(self, named: str, before: str) -> SlowReply:
        return partial(self.keeper.page, named, before)

    def on_resume(self, text: str) -> None:
        self.play(self.keeper.reopen(text))
        if draft := self.keeper.draft:
            self.session.edit(self.keeper, draft)

    def on_forget(self, text: str) -> None:
        self.keeper.delete(text)

    def on_dismiss(self) -> None:
        self.keeper.offer = None

    def on_download(self, text: str) -> SlowReply:
        return partial(_download, self.kept, text)

    def on_load(self, text: str) -> Reply | None:
        if len(data := base64.b64decode(text)) > _MAX_UPLOAD:
            raise IsolateError(f"That file is over {_MAX_UPLOAD:,} bytes: open it with Game.load.")
        errors: list[IsolateError] = []
        self.keeper.opened = games = list(reading.read_each(lines_of_text(data), errors.append))
        if not games:
            raise errors[0]
        if errors:
            left_out = f"{counted(len(errors), 'game')} of that file cannot be read."
            self.session.tell(f"{left_out} {errors[0]}")
        elif len(games) == 1:
            self.on_choose(0)
            return None
        return {"games": [listed(game, str(number)) for number, game in enumerate(games)]}

    def on_choose(self, number: int) -> None:
        """Open one game of the last file, with the computers that were playing it."""
        if not 0 <= number < len(self.keeper.opened):
            raise IsolateError("That file is no longer open.")
        stored = StoredGame.from_tags(self.keeper.opened[number])
        game = replace(stored.game, use="studying", chosen=None, draft=None, serial=new_serial())
        self.play(game_of(game.seated(self.keeper.roster.recall(stored.labels))))


def _download(game: Snapshot, form: str) -> Reply:
    if form == "step":
        return {"file": ("step.py", step_source(game)), "accepts": first_moves_in_words(game)}
    if form == "html":
        return {"file": ("game.html", replay_page(game))}
    record = StoredGame.of(replace(game, use="playing", chosen=None, draft=None)).text()
    return {"file": ("game.isolate", record)}
