"""A game as a board stores it: its record, with tags for what else it takes to carry on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ...base.errors import IsolateError
from ...game.annotations import tag_problems
from ...game.names import default_name
from ...game.records.reading import read_one
from ...game.snapshot import Snapshot, Use
from ...rules.position import Position

_BOARD_TAG = re.compile(r"Isolate_(seat[1-4]|use|chosen|placed|editing|given_[a-z]+)")
_USES: dict[str | None, Use] = {"studying": "studying", "replaying": "replaying"}


@dataclass(frozen=True)
class StoredGame:
    game: Snapshot
    labels: dict[int, str]
    """The labels of the computers, by seat."""
    given: Mapping[str, str] = field(default_factory=dict)
    """Arguments of the board's cell that the game no longer agrees with."""

    @staticmethod
    def of(game: Snapshot) -> StoredGame:
        """Take a game from a board. No record can start where play cannot, so that is left out."""
        if game.start.problems():
            blank = Snapshot.starting_at(Position.start())
            game = replace(blank, serial=game.serial, draft=game.draft)
        return StoredGame(game, {seat: c.label for seat, c in game.computers.items()})

    @staticmethod
    def read(text: bytes) -> StoredGame:
        return StoredGame.from_tags(read_one(text))

    @staticmethod
    def from_tags(game: Snapshot) -> StoredGame:
        """Take the board's own tags out of a game that has been read."""
        tags = {name: text for name, text in game.tags.items() if not _BOARD_TAG.fullmatch(name)}
        own = {n.removeprefix("Isolate_"): text for n, text in game.tags.items() if n not in tags}
        draft = None
        with suppress(KeyError, IsolateError):
            draft = Position.parse(own["editing"])
        chosen = int(own["chosen"]) if re.fullmatch(r"[0-9]{1,9}", own.get("chosen", "")) else None
        use = _USES.get(own.get("use"), "playing")
        return StoredGame(
            replace(game, tags=tags, use=use, chosen=chosen, draft=draft),
            {seat: own[f"seat{seat}"] for seat in game.names if f"seat{seat}" in own},
            {name[6:]: text for name, text in own.items() if name.startswith("given_")},
        )

    def text(self) -> str:
        """Write the record. A tag that cannot be written is left out, and the rest is saved."""
        bad = tag_problems(self.game.tags)
        tags = {
            name: text
            for name, text in self.game.tags.items()
            if name not in bad and not _BOARD_TAG.fullmatch(name)
        }
        tags |= {f"Isolate_seat{seat}": label for seat, label in self.labels.items()}
        tags |= {f"Isolate_given_{name}": text for name, text in self.given.items()}
        if self.game.use != "playing":
            tags["Isolate_use"] = self.game.use
        if self.game.chosen is not None:
            tags["Isolate_chosen"] = str(self.game.chosen)
        if self.game.draft:
            tags["Isolate_editing"] = str(self.game.draft)
        return replace(self.game, tags=tags).record()

    def differs_from(self, saved: StoredGame | None) -> bool:
        """Say whether it has changed, other than by looking through it once it is over."""
        if not saved or saved.game.draft != self.game.draft:
            return True
        now = self.game
        then = saved.game
        if now is then:
            return False
        is_over = now.serial == then.serial and now.is_over and then.is_over
        return not is_over or now.contents() != then.contents()


def names_in(record: bytes) -> list[str]:
    """Pick the players' names out of a stored record, much faster than reading its game."""
    head = record.partition(b"\n\n")[0].decode(errors="replace")
    tags = dict(re.findall(r'^\[(Player\d|Start) "(.*)"\]', head, re.MULTILINE))
    seats = range(1, tags.get("Start", "RY,BG").count(",") + 2)
    return [re.sub(r"\\(.)", r"\1", tags.get(f"Player{n}", default_name(n))) for n in seats]


def is_unplayed(game: Snapshot) -> bool:
    """Say whether a game has no note, and is still waiting for a person's first move."""
    if game.has_commentary or game.is_over or game.tags.keys() - {"Date"}:
        return False
    computers = game.computers if len(game.computers) < len(game.names) else {}
    moves = ((node, node.history.effect) for node in game.line())
    return all(node.is_automatic or effect.seat in computers for node, effect in moves if effect)
