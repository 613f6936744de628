"""Intents that wait until every person in the game has agreed to them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ...base.errors import IsolateError
from ...base.words import listing
from ...game.snapshot import Snapshot, new_serial
from ..protocol import Intent, RequestView
from .actors import Actor, Guest
from .participants import Company, peoples_seats

_WISHES = {
    "takeback": "to take back move {number}",
    "draw": "for a draw",
    "rematch": "for a rematch",
    "place": "to have all the tiles placed",
    "play_on": "to play on from this position, which takes back the moves after it",
    "delete": "to delete this move and all after it",
    "promote": "to make this line the game",
}


@dataclass(eq=False)
class _Request:
    """It is held until no seat is `awaited`, and lapses when its `occasion` has passed."""

    intent: Intent
    asker: Actor
    occasion: object
    awaited: set[int]
    number: int = field(default_factory=new_serial)
    declined_by: int | None = None


class Consent:
    """Somebody who holds all the people's seats, as an owner with no guests does, never waits."""

    def __init__(self, company: Company) -> None:
        self._company = company
        self._requests: list[_Request] = []
        """All but the last have been declined."""

    @property
    def _open(self) -> _Request | None:
        return next((request for request in self._requests if not request.declined_by), None)

    def follow(self, game: Snapshot) -> None:
        self._requests = [r for r in self._requests if r.occasion == self._occasion(r.intent, game)]

    def _occasion(self, intent: Intent, game: Snapshot) -> object:
        """A rematch stays on offer while the owner looks through the game."""
        moment = game.end if intent["type"] == "rematch" else game.node
        seated = [(guest, guest.seat) for guest in self._company.guests if guest.seat]
        return game.serial, moment.serial, peoples_seats(game), seated

    def settle(self, intent: Intent, actor: Actor, game: Snapshot) -> Intent | None:
        """Take a request or an answer to one. Give the intent to act on, if all have now agreed."""
        self.follow(game)
        request, seats = self._open, self._company.seats_of(actor, game)
        if intent["type"] in _WISHES:
            if not request or request.intent != intent:  # To ask for the same is to accept.
                request = self._ask(intent, actor, game)
        elif not request or intent.get("number") != request.number:
            raise IsolateError("That request is no longer open.")
        elif intent["type"] == "decline":
            if actor is request.asker:
                self._requests.remove(request)
            request.declined_by = min(seats, default=None)
            if isinstance(actor, Guest) and request.intent["type"] == "takeback":
                actor.moves.add(game.node.serial)  # Or the owner could just undo it after all.
            return None
        request.awaited -= seats
        if request.awaited:
            return None
        self._requests.remove(request)
        return request.intent

    def _ask(self, intent: Intent, actor: Actor, game: Snapshot) -> _Request:
        if self._open:
            raise IsolateError("Another request is still waiting for its answer.")
        askers = {old.asker for old in self._requests if old.intent == intent}
        if askers == {actor}:  # Once somebody else has asked for it too, it is worth asking again.
            raise IsolateError("That has just been declined.")
        if actor in askers:
            self._requests = [old for old in self._requests if old.intent != intent]
        request = _Request(intent, actor, self._occasion(intent, game), peoples_seats(game))
        self._requests.append(request)
        return request

    def view(self, actor: Actor, game: Snapshot, names: Mapping[int, str]) -> RequestView | None:
        """Describe the latest request to this person, who knows the seats by these names."""
        if not self._requests:
            return None
        request = self._requests[-1]
        asker = min(self._company.seats_of(request.asker, game), default=0)
        who = "You asked" if actor is request.asker else f"{names.get(asker, 'The host')} asks"
        words = f"{who} {_WISHES[request.intent['type']].format(**request.intent)}."
        view: RequestView = {"number": request.number, "words": words, "answer": None}
        if request.declined_by:
            view["words"] += f" {names[request.declined_by]} declined."
            return view if actor is request.asker else None
        if request.awaited & self._company.seats_of(actor, game):
            view["answer"] = "accept"
        else:
            view["words"] += f" Waiting for {listing(names[s] for s in sorted(request.awaited))}."
            view["answer"] = "withdraw" if actor is request.asker else None
        return view
