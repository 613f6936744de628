"""Intents that wait until every person in the game has agreed to them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...base.errors import IsolateError
from ...base.words import listing
from ...game.snapshot import Snapshot, new_serial
from ..protocol import Intent, RequestView
from .actors import Actor, Guest
from .participants import Participants, peoples_seats


@dataclass(eq=False)
class _Request:
    """An intent that is held until no seat is `awaited`. It lapses when its occasion passes."""

    intent: Intent
    wish: str
    asker: Actor
    occasion: object
    awaited: set[int]
    number: int = field(default_factory=new_serial)
    declined_by: int | None = None


class Consent:
    """The requests at one board. An owner with no guests holds every seat, and so never waits."""

    def __init__(self, participants: Participants) -> None:
        self._participants = participants
        self._requests: list[_Request] = []
        """All but the last have been declined."""

    @property
    def _open(self) -> _Request | None:
        return next((request for request in self._requests if not request.declined_by), None)

    def follow(self, game: Snapshot) -> None:
        """Drop the requests whose occasion has passed."""
        self._requests = [r for r in self._requests if r.occasion == self._occasion(r.intent, game)]

    def _occasion(self, intent: Intent, game: Snapshot) -> object:
        """Give what must stay the same. A rematch stays on offer while the owner looks back."""
        moment = game.end if intent["type"] == "rematch" else game.node
        seated = [(guest, guest.seat) for guest in self._participants.guests if guest.seat]
        return game.serial, moment.serial, peoples_seats(game), seated

    def ask(self, intent: Intent, wish: str, actor: Actor, game: Snapshot) -> bool:
        """Make a request, and say whether all now agree. To ask for the same is to accept."""
        self.follow(game)
        request = self._open
        if request and request.intent != intent:
            raise IsolateError("Another request is still waiting for its answer.")
        if not request:
            self._check_not_just_declined(intent, actor)
            occasion = self._occasion(intent, game)
            request = _Request(intent, wish.format(**intent), actor, occasion, peoples_seats(game))
            self._requests.append(request)
        return self.accept(request.number, actor, game) is not None

    def _check_not_just_declined(self, intent: Intent, actor: Actor) -> None:
        """Refuse to ask again, until somebody else has asked for the same."""
        askers = {old.asker for old in self._requests if old.intent == intent}
        if askers == {actor}:
            raise IsolateError("That has just been declined.")
        if actor in askers:
            self._requests = [old for old in self._requests if old.intent != intent]

    def accept(self, number: int, actor: Actor, game: Snapshot) -> Intent | None:
        """Agree to a request. Return its intent if this person was the last to do so."""
        request = self._numbered(number, game)
        request.awaited -= self._participants.seats_of(actor, game)
        if request.awaited:
            return None
        self._requests.remove(request)
        return request.intent

    def decline(self, number: int, actor: Actor, game: Snapshot) -> None:
        """Refuse a request, or withdraw one's own."""
        request = self._numbered(number, game)
        if actor is request.asker:
            self._requests.remove(request)
            return
        request.declined_by = min(self._participants.seats_of(actor, game), default=None)
        if isinstance(actor, Guest) and request.intent["type"] == "takeback":
            actor.moves.add(game.node.serial)  # Or the owner could just undo it after all.

    def _numbered(self, number: int, game: Snapshot) -> _Request:
        self.follow(game)
        if not self._open or self._open.number != number:
            raise IsolateError("That request is no longer open.")
        return self._open

    def view(self, actor: Actor, game: Snapshot, names: Mapping[int, str]) -> RequestView | None:
        """Describe the latest request to this person, who knows the seats by these names."""
        if not self._requests:
            return None
        request = self._requests[-1]
        is_own = actor is request.asker
        asker = min(self._participants.seats_of(request.asker, game), default=0)
        who = "You asked" if is_own else f"{names.get(asker, 'The host')} asks"
        words = f"{who} {request.wish}."
        view: RequestView = {"number": request.number, "words": words, "answer": None}
        if request.declined_by:
            view["words"] += f" {names[request.declined_by]} declined."
            return view if is_own else None
        if request.awaited & self._participants.seats_of(actor, game):
            view["answer"] = "accept"
        else:
            view["words"] += f" Waiting for {listing(names[s] for s in sorted(request.awaited))}."
            view["answer"] = "withdraw" if is_own else None
        return view
