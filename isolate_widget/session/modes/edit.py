"""Editing a position, which need not be playable. The game that it came from waits untouched."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ...game.game import Game, game_of, update
from ...game.snapshot import Snapshot
from ...rules.cells import read_cell
from ...rules.colours import ALL_TILES, in_order
from ...rules.house import Rules
from ...rules.position import Position, playable, state_of
from ..guests.actors import Guest
from ..protocol import Fields, View
from ..saving.board import GameSaver
from .hosting import HostingMode
from .mode import Policy, TraitValues

if TYPE_CHECKING:
    from ..session import Session


class EditMode(HostingMode):
    where = "in the editor"
    listens_to_guests = False

    def __init__(self, session: Session, saver: GameSaver, position: Position) -> None:
        super().__init__(session, saver)
        self._earlier: list[Position] = []
        self.set_position(position)

    @property
    def position(self) -> Position:
        return self.game.position

    def _names(self, position: Position) -> tuple[str, ...]:
        return self.kept.given_names[: len(position.seats)]

    def trait_values(self) -> TraitValues:
        return super().trait_values()._replace(editing=True)

    def set_position(self, position: Position) -> None:
        self.game = game_of(Snapshot.starting_at(position, self._names(position)))

    def set_editing(self, on: bool) -> None:
        if not on:
            self._finish(is_analysing=False)

    def _finish(self, *, is_analysing: bool) -> Game:
        """Start a game from the position. Whoever analyses it moves for every seat."""
        game = self.new_game(self.position, self._names(self.position), self.computers)
        if is_analysing:
            update(game, lambda now: now.seated({}))
        was_painted = self.saver.draft is not None
        self.saver.keep_draft(None)
        self.play(game, is_analysing=is_analysing)
        if was_painted:
            self.saver.keep(game)
        return game

    def _show(self, position: Position) -> None:
        """Put a position of a person's making on the board, and keep it for after a restart."""
        self.set_position(position)
        self.saver.keep_draft(position)

    def _change(self, position: Position) -> None:
        if position != self.position:
            self._earlier.append(self.position)
            self._show(position)

    def _without_its_past(self, position: Position) -> Position:
        """Drop from an edited position what it inherited from a game's earlier moves."""
        if self._earlier or position == self.position:
            return position
        ban = None if self.kept.history.number else position.ban
        return Position(state_of(position)._replace(quiet=0, ban=ban))

    def _change_tiles(self, tiles: Mapping[Any, str | None]) -> None:
        after = self.position.replace(tiles=tiles)
        if self.position.hand:
            after = after.replace(hand=_hand_after(self.position, after))
        self._change(self._without_its_past(after))

    @Policy(is_on_the_grid=True)
    def on_paint(self, cell: str, to: str) -> None:
        """Paint a cell with a colour, or erase its tile if that has the colour already."""
        self._change_tiles({cell: None if self.position[cell] == to else to})

    @Policy(is_on_the_grid=True)
    def on_carry(self, cell: str, to: str) -> None:
        """Swap the contents of two cells, or with no second cell, erase the first."""
        if to:
            swapped = {read_cell(cell): self.position[to], read_cell(to): self.position[cell]}
            self._change_tiles(swapped)
        else:
            self._change_tiles({read_cell(cell): None})

    @Policy()
    def on_clear(self) -> None:
        self._change_tiles(dict.fromkeys(self.position.tiles))

    @Policy()
    def on_fields(self, fields: Fields) -> None:
        position = Position.parse(fields["text"]) if "text" in fields else self.position
        changes: dict[str, Any] = {name: value for name, value in fields.items() if name != "text"}
        if "rules" in changes:
            changes["rules"] = Rules(**changes["rules"])
        position = position.replace(**changes)
        self._change(position if "text" in fields else self._without_its_past(position))

    @Policy()
    def on_undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())

    @Policy()
    def on_finish(self, fields: Fields, *, is_analysing: bool = False) -> None:
        """Take any fields that were typed and not yet sent, and start a game."""
        self.on_fields(fields)
        game = self._finish(is_analysing=is_analysing)
        self.saver.keep(game, is_played=False)

    @Policy()
    def on_finish_to_analyse(self, fields: Fields) -> None:
        self.on_finish(fields, is_analysing=True)

    @Policy()
    def on_cancel(self) -> None:
        playable(self.kept.start)
        self.saver.keep_draft(None)
        self.play(self.saver.game)

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        return _being_edited(super().guest_view(game, guest))

    def view(self) -> View:
        position = self.position
        view = _being_edited(self.game_view(self.shown, can_move=False))
        view["mode"] = "edit"
        if position.problems():
            view["commentary"] = "It cannot be played yet."
        elif position.outcome:
            view["commentary"] = f"The game would be over already ({position.outcome.reason})."
        else:
            view["commentary"] = "It can be played."
        view["editor"] = {
            "text": str(position),
            "seats": ",".join(position.seats.values()),
            "hand": position.hand,
            "problems": position.problems(),
            "canUndo": bool(self._earlier),
        }
        return view


def _hand_after(before: Position, after: Position) -> str:
    """Work out the hand after painting. Once placing has begun, tiles come from it and go back."""
    if after.tiles and not before.tiles and before.hand == ALL_TILES:
        return ""
    unused = Counter(ALL_TILES) - Counter(after.tiles.values())
    is_whole_set = in_order([*before.tiles.values(), *before.hand]) == ALL_TILES
    return in_order((unused if is_whole_set else unused & Counter(before.hand)).elements())


def _being_edited(view: View) -> View:
    view["phase"] = "editing"
    view["winner"] = None
    view["run"] = 0
    view["countdown"] = None
    view["headline"] = "Editing the position"
    view["commentary"] = ""
    return view
