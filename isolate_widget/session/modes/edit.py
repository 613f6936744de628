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
from ..saving.keeper import Keeper
from .hosting import HostingMode
from .mode import Facts

if TYPE_CHECKING:
    from ..session import Session


class EditMode(HostingMode):
    where = "in the editor"

    def __init__(self, session: Session, keeper: Keeper, position: Position) -> None:
        super().__init__(session, keeper)
        self._earlier: list[Position] = []
        self.set_position(position)

    @property
    def position(self) -> Position:
        return self.game.position

    def _names(self, position: Position) -> tuple[str, ...]:
        return self.kept.given_names[: len(position.seats)]

    def facts(self) -> Facts:
        return super().facts()._replace(editing=True)

    def set_position(self, position: Position) -> None:
        self.game = game_of(Snapshot.starting_at(position, self._names(position)))

    def set_editing(self, on: bool) -> None:
        if not on:
            self._finish(is_analysing=False)

    def _finish(self, *, is_analysing: bool) -> Game:
        """Start a game from the position. Whoever analyses it moves for every seat."""
        names, players = self._names(self.position), self.facts().computer
        game = self.successor(self.position, names, players)
        if is_analysing:
            update(game, lambda now: now.seated({}))
        was_painted = self.keeper.draft is not None
        self.keeper.keep_draft(None)
        self.play(game, is_analysing=is_analysing)
        if was_painted:
            self.keeper.adopt(game)
        return game

    def _show(self, position: Position) -> None:
        """Put a position of a person's making on the board, and keep it for after a restart."""
        self.set_position(position)
        self.keeper.keep_draft(position)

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
        """Set these cells. Once placing has begun, tiles come from the hand and go back to it."""
        before, after = self.position, self.position.replace(tiles=tiles)
        if after.tiles and not before.tiles and before.hand == ALL_TILES:
            return self._change(after.replace(hand="-"))
        rest = Counter(ALL_TILES) - Counter(after.tiles.values())
        is_whole_set = in_order([*before.tiles.values(), *before.hand]) == ALL_TILES
        hand = rest if is_whole_set else rest & Counter(before.hand)
        after = after.replace(hand=in_order(hand.elements())) if before.hand else after
        return self._change(self._without_its_past(after))

    def on_paint(self, cell: str, to: str) -> None:
        """Painting a tile with its own colour erases it."""
        self._change_tiles({cell: None if self.position[cell] == to else to})

    def on_carry(self, cell: str, to: str) -> None:
        target = {read_cell(to): self.position[cell]} if to else {}
        self._change_tiles({read_cell(cell): self.position[to] if to else None, **target})

    def on_clear(self) -> None:
        self._change_tiles(dict.fromkeys(self.position.tiles))

    def on_fields(self, fields: Fields) -> None:
        position = Position.parse(fields["text"]) if "text" in fields else self.position
        changes: dict[str, Any] = {name: value for name, value in fields.items() if name != "text"}
        if "rules" in changes:
            changes["rules"] = Rules(**changes["rules"])
        position = position.replace(**changes)
        self._change(position if "text" in fields else self._without_its_past(position))

    def on_undo(self) -> None:
        if self._earlier:
            self._show(self._earlier.pop())

    def on_finish(self, fields: Fields, *, is_analysing: bool = False) -> None:
        """The fields are any that were typed and not yet taken, which must be readable."""
        self.on_fields(fields)
        self.keeper.adopt(self._finish(is_analysing=is_analysing), is_played=False)

    def on_finish_to_analyse(self, fields: Fields) -> None:
        self.on_finish(fields, is_analysing=True)

    def on_cancel(self) -> None:
        playable(self.kept.start)
        self.keeper.keep_draft(None)
        self.play(self.keeper.game)

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        return _being_edited(super().guest_view(game, guest))

    def view(self) -> View:
        view, position = _being_edited(self.game_view(self.shown, can_move=False)), self.position
        view["mode"], view["commentary"] = "edit", "It can be played."
        if position.problems():
            view["commentary"] = "It cannot be played yet."
        elif position.outcome:
            view["commentary"] = f"The game would be over already ({position.outcome.reason})."
        view["editor"] = {
            "text": str(position),
            "seats": ",".join(position.seats.values()),
            "hand": position.hand,
            "problems": position.problems(),
            "canUndo": bool(self._earlier),
        }
        return view


def _being_edited(view: View) -> View:
    view["phase"], view["winner"], view["countdown"] = "editing", None, None
    view["headline"], view["commentary"] = "Editing the position", ""
    return view
