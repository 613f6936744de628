"""The ways from one game to another: a new game, a rematch, the recent games and files."""

from __future__ import annotations

import base64
from dataclasses import replace
from functools import partial
from typing import Any

from ...base.errors import IsolateError
from ...base.locks import Steps
from ...base.words import counted, quoted
from ...game.game import Game, game_of, update
from ...game.layout import placing_the_rest
from ...game.records import reading
from ...game.records.scanning import lines_of_text
from ...game.snapshot import Snapshot, new_serial
from ...rules.colours import ALL_TILES
from ...rules.house import Rules
from ...rules.position import Position
from ...teaching.drafting import first_moves_in_words, step_source
from ..guests.actors import Actor, Guest
from ..protocol import Intent, Reply
from ..saving.stored import StoredGame
from ..views.game import listed
from ..views.replay import replay_page
from .game import GameMode
from .mode import Policy

_MAX_UPLOAD = 5_000_000


class MenuMode(GameMode):
    @Policy()
    def on_start(
        self, seats: list[str], names: list[str], players: list[str], placed: bool, **board: Any
    ) -> Steps[None]:
        """Start the game that the New game form describes."""
        rules = Rules(**board["rules"])
        start = Position.start(seats=seats, size=tuple(board["size"]), rules=rules)
        chosen = {seat: self.saver.menu.find(label) for seat, label in enumerate(players, 1)}
        game = self.new_game(start, names, chosen)
        _check_names_differ(game)
        if placed:
            update(game, (yield partial(placing_the_rest, start)))
        self._begin(game)

    def _is_over_for_a_guest(self, intent: Intent, actor: Actor) -> None:
        if isinstance(actor, Guest) and not self.kept.is_over:
            raise IsolateError("The game is not over yet.")

    @Policy(sender="player", about="game", asks="for a rematch", checks=(_is_over_for_a_guest,))
    def on_rematch(self) -> Steps[None]:
        yield from self._play_again(self.kept)

    @Policy(about="game")
    def on_level(self, text: str) -> Steps[None]:
        """Have a rematch in which the computers play at another level."""
        last = self.kept
        players = dict.fromkeys(last.computers, self.saver.menu.find(text))
        yield from self._play_again(last.seated(self.saver.menu.read(players, len(last.names))))

    def _play_again(self, last: Snapshot) -> Steps[None]:
        """Move every player up a seat. They keep their colours, except in a set position."""
        start = last.start
        if start.hand == ALL_TILES:
            colours = list(start.seats.values())
            start = start.replace(seats=[*colours[1:], colours[0]])
        names = list(last.names.values())
        # A record that `Game.load` has read names its computers only in its tags.
        computers = last.computers or self.saver.menu.recall(StoredGame.from_tags(last).labels)
        players = {seat - 1 or len(names): c.player for seat, c in computers.items()}
        game = self.new_game(start, [*names[1:], names[0]], players)
        placing = list(last.tree.placing())
        if placing and all(node.is_automatic for node in placing):
            update(game, (yield partial(placing_the_rest, start)))
        self.participants.move_up(len(names))
        self._begin(game)

    def _begin(self, game: Game) -> None:
        self.play(game)
        self.saver.keep(game, is_played=False)

    @Policy()
    def on_recent(self, named: str, before: str) -> Steps[Reply]:
        page: Reply = yield partial(self.saver.page, named, before)
        return page

    @Policy()
    def on_resume(self, text: str) -> Steps[None]:
        self.play((yield partial(self.saver.reopen, text)))
        if self.saver.draft:
            self.session.edit(self.saver, self.saver.draft)

    @Policy()
    def on_forget(self, text: str) -> Steps[None]:
        yield partial(self.saver.delete, text)

    @Policy()
    def on_dismiss(self) -> None:
        self.saver.offer = None

    @Policy()
    def on_download(self, text: str) -> Steps[Reply]:
        reply: Reply = yield partial(_download, self.kept, text)
        return reply

    @Policy()
    def on_load(self, text: str) -> Steps[Reply | None]:
        """Open a file's one game, or list its games for the person to choose from."""
        errors: list[IsolateError] = []
        games: list[Snapshot] = yield partial(_read_upload, text, errors)
        self.saver.opened = games
        if not games:
            raise errors[0]
        if errors:
            left_out = f"{counted(len(errors), 'game')} of that file cannot be read."
            self.session.tell(f"{left_out} {errors[0]}")
        elif len(games) == 1:
            self.on_choose(0)
            return None
        return {"games": [listed(game, str(number)) for number, game in enumerate(games)]}

    @Policy()
    def on_choose(self, number: int) -> None:
        """Open one game of the last file, with the computers that were playing it."""
        if not 0 <= number < len(self.saver.opened):
            raise IsolateError("That file is no longer open.")
        stored = StoredGame.from_tags(self.saver.opened[number])
        game = replace(stored.game, use="studying", chosen=None, draft=None, serial=new_serial())
        self.play(game_of(game.seated(self.saver.menu.recall(stored.labels))))


def _check_names_differ(game: Game) -> None:
    names = list(game.names.values())
    folded = [" ".join(name.casefold().split()) for name in names]
    for name, plain in zip(names, folded, strict=True):
        if folded.count(plain) > 1:
            raise IsolateError(f"Two seats are called {quoted(name)}: give each its own name.")


def _read_upload(text: str, errors: list[IsolateError]) -> list[Snapshot]:
    """Read the games of a file that came in base64. A bad game adds to `errors`."""
    data = base64.b64decode(text)
    if len(data) > _MAX_UPLOAD:
        raise IsolateError(f"That file is over {_MAX_UPLOAD:,} bytes: open it with Game.load.")
    return list(reading.read_each(lines_of_text(data), errors.append))


def _download(game: Snapshot, form: str) -> Reply:
    if form == "step":
        return {"file": ("step.py", step_source(game)), "accepts": first_moves_in_words(game)}
    if form == "html":
        return {"file": ("game.html", replay_page(game).html())}
    record = StoredGame.of(replace(game, use="playing", chosen=None, draft=None)).text()
    return {"file": ("game.isolate", record)}
