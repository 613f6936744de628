"""A game's board with guests at it: who may do what, and what each of them sees."""

from __future__ import annotations

from ...base.errors import IsolateError
from ...game.game import update
from ...game.snapshot import Snapshot
from ..guests.actors import Actor, Guest
from ..guests.participants import as_guests_see
from ..protocol import Intent, View
from ..views.game import game_view
from .game import GameMode

NO_SEAT = "You have no seat in this game, so you are watching."


class HostingMode(GameMode):
    def follow(self) -> None:
        self.company.follow(self.kept)

    def waiting(self, actor: Actor) -> str:
        """Which other person keeps this one from moving, in words."""
        return f"The host is busy {self.where}." if isinstance(actor, Guest) else ""

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        """It is made apart from the owner's, so that nothing meant for the owner can be in it."""
        return game_view(game, can_move=False)

    def view_for(self, actor: Actor) -> View:
        company, game = self.company, self.shown
        own = company.seats_of(actor, game)
        if isinstance(actor, Guest):
            seen = as_guests_see(game)
            view = self.guest_view(seen, actor)
        else:
            seen = game
            view = self.view()
        if company.guests:
            view["company"] = {
                "isGuest": isinstance(actor, Guest),
                "own": sorted(own),
                "screens": company.screens(actor),
                "seated": sorted(company.guest_seats(game)),
                "isHeldUp": self.is_held_up(game),
                # A player can ask for a rematch while the owner looks through the game.
                "isOver": self.kept.is_over if own else seen.is_over,
                "waiting": self.waiting(actor),
                "lastOwnMove": company.last_move_of(actor, game),
                "request": self.session.consent.view(actor, game, seen.names),
            }
        return view

    def is_held_up(self, game: Snapshot) -> bool:
        return False

    def permit(self, intent: Intent, actor: Actor) -> None:
        super().permit(intent, actor)
        seats = self.company.seats_of(actor, self.kept)
        if isinstance(actor, Guest) and not seats:
            raise IsolateError(NO_SEAT)
        if isinstance(actor, Guest) and intent["type"] == "rematch" and not self.kept.is_over:
            raise IsolateError("The game is not over yet.")
        if intent["type"] == "name" and not (isinstance(actor, Guest) and intent["seat"] in seats):
            raise IsolateError("That is for the guest in that seat to say.")

    def admit(self, guest: Guest) -> None:
        """They take over from any computer in their seat."""
        super().admit(guest)
        if guest.seat and guest.seat in self.kept.computers:
            guest.displaced = self.kept.serial, self.kept.computers[guest.seat].player
            self.set_computer({**self.facts().computer, guest.seat: None})
        update(self.keeper.game, self.company.introduced)

    def dismiss(self, guest: Guest) -> None:
        """If nobody ever came, the computer that made way for them returns."""
        super().dismiss(guest)
        displaced, guest.displaced = guest.displaced, None
        if not (displaced and guest.seat and guest.screens is None):
            return
        if others := self.company.guests_in(guest.seat):
            others[0].displaced = displaced
        elif displaced[0] == self.kept.serial:
            self.set_computer({guest.seat: displaced[1], **self.facts().computer})

    def on_name(self, seat: int, text: str) -> None:
        update(self.keeper.game, lambda now: self.company.name(seat, text, now))

    def on_uninvite(self, number: int) -> None:
        for guest in self.company.guests_in(number or None):
            self.dismiss(guest)
