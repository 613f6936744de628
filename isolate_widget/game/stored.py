"""A game as a board stores it: its record, with tags for what else it takes to carry on."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..rules.errors import IsolateError
from .annotations import checked_tags
from .reading import read_one
from .snapshot import Snapshot, Use
from .tree import Tree

_BOARD_TAG = re.compile(r"Isolate_(seat[1-4]|use|placed|given_[a-z]+)")
_USES: dict[str | None, Use] = {"studying": "studying", "replaying": "replaying"}


class StoredGame(NamedTuple):
    snapshot: Snapshot
    labels: dict[int, str]
    """Of the computers, by seat."""
    given: dict[str, str]
    """Arguments of the board's cell that the game no longer agrees with."""


def write_stored(game: Snapshot, given: Mapping[str, str]) -> tuple[str, str | None]:
    """The text, and why a tag was left out of it, if one was."""
    tags: dict[str, str] = {}
    complaint = None
    for name, value in game.tags.items():
        try:
            tags = tags if _BOARD_TAG.fullmatch(str(name)) else checked_tags(tags | {name: value})
        except IsolateError as error:
            complaint = f"The game is saved without one of its tags. {error}"
    tags |= {f"Isolate_seat{seat}": label for seat, (label, _) in game.computers.items()}
    tags |= {f"Isolate_given_{name}": text for name, text in given.items()}
    tags |= {} if game.use == "playing" else {"Isolate_use": game.use}
    if numbers := [str(node.history.number) for node in game.tree.placing() if node.is_automatic]:
        tags["Isolate_placed"] = " ".join(numbers)
    return replace(game, tags=tags).record(), complaint


def read_stored(text: bytes) -> StoredGame:
    return as_stored(read_one(text))


def as_stored(game: Snapshot) -> StoredGame:
    """A game that has been read, with the board's own tags taken out of it."""
    own = {m[1]: value for name, value in game.tags.items() if (m := _BOARD_TAG.fullmatch(name))}
    tags = {name: value for name, value in game.tags.items() if not _BOARD_TAG.fullmatch(name)}
    tree = _with_automatic(game.tree, re.findall(r"\d+", own.get("placed", "")))
    return StoredGame(
        replace(game, tree=tree, tags=tags, use=_USES.get(own.get("use"), "playing")),
        {seat: own[f"seat{seat}"] for seat in game.names if f"seat{seat}" in own},
        {name[6:]: text for name, text in own.items() if name.startswith("given_")},
    )


def _with_automatic(tree: Tree, numbers: list[str]) -> Tree:
    marked = tree.at_start()
    for node in marked.placing():
        marked = marked.forward(0)
        marked = marked.marked_automatic() if str(node.history.number) in numbers else marked
    return marked.placed_like(tree)


def needs_saving(game: Snapshot, saved: Snapshot | None) -> bool:
    """Whether it has changed, other than by looking through it once it is over."""
    if not saved or saved.serial != game.serial or not saved.is_over:
        return game is not saved
    return game.contents() != saved.contents() or not game.is_over
