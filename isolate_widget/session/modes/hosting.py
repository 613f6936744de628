"""A game's board with guests at it: how they come and go, and what each of them sees."""

from __future__ import annotations

from functools import partial

from ...base.errors import IsolateError
from ...base.locks import Steps, outcome_of
from ...game.game import update
from ...game.snapshot import Snapshot
from ..guests.actors import Actor, Guest
from ..guests.participants import as_guests_see
from ..protocol import Intent, ParticipantsView, Reply, View
from ..views.game import game_view
from .menu import MenuMode
from .mode import Policy

NO_SEAT = "You have no seat in this game, so you are watching."


class HostingMode(MenuMode):
    listens_to_guests = True

    def follow(self) -> None:
        self.participants.follow(self.kept)

    def waiting(self, actor: Actor) -> str:
        """Say in words which other person keeps this one from moving, if any does."""
        return f"The host is busy {self.where}." if isinstance(actor, Guest) else ""

    def is_held_up(self, game: Snapshot) -> bool:
        """Say whether guests are waiting while the owner looks back."""
        return False

    def guest_view(self, game: Snapshot, guest: Guest) -> View:
        """Make a guest's view, apart from the owner's so that nothing of that can be in it."""
        you = self.participants.only_seat_of(guest, self.shown)
        return game_view(game, can_move=False, you=you)

    def view_for(self, actor: Actor) -> View:
        if isinstance(actor, Guest):
            seen = as_guests_see(self.shown)
            view = self.guest_view(seen, actor)
        else:
            seen = self.shown
            view = self.view()
        if self.participants.guests:
            view["participants"] = self._participants_view(actor, seen)
        return view

    def _participants_view(self, actor: Actor, seen: Snapshot) -> ParticipantsView:
        game = self.shown
        own = self.participants.seats_of(actor, game)
        return {
            "isGuest": isinstance(actor, Guest),
            "hasGivenName": isinstance(actor, Guest) and bool(actor.name),
            "own": sorted(own),
            "screens": self.participants.screens(actor),
            "seated": sorted(self.participants.guest_seats(game)),
            "isHeldUp": self.is_held_up(game),
            # A player can ask for a rematch while the owner looks through the game.
            "isOver": self.kept.is_over if own else seen.is_over,
            "waiting": self.waiting(actor),
            "lastOwnMove": self.participants.last_move_of(actor, game),
            "request": self.session.consent.view(actor, game, seen.names),
        }

    def permit(self, intent: Intent, actor: Actor, policy: Policy) -> None:
        if isinstance(actor, Guest) and not self.participants.seats_of(actor, self.kept):
            raise IsolateError(NO_SEAT)
        super().permit(intent, actor, policy)

    def admit(self, guest: Guest) -> None:
        """Let a guest in. They take over from any computer in their seat."""
        super().admit(guest)
        if guest.seat and guest.seat in self.computers:
            guest.displaced = (self.kept.serial, self.computers[guest.seat])
            self.set_computer({**self.computers, guest.seat: None})
        update(self.saver.game, self.participants.introduced)

    def dismiss(self, guest: Guest) -> None:
        """End a guest's link. If nobody ever came, the computer that made way for them returns."""
        super().dismiss(guest)
        displaced = guest.displaced
        guest.displaced = None
        if not (displaced and guest.seat and guest.screens is None):
            return
        game, computer = displaced
        if others := self.participants.guests_in(guest.seat):
            others[0].displaced = displaced
        elif game == self.kept.serial:
            self.set_computer({guest.seat: computer, **self.computers})

    @Policy()
    def on_invite(self, seat: int, lan: bool | str | None) -> Steps[Reply]:
        if not self.session.inviter:
            raise IsolateError("This board cannot have guests.")
        link = yield partial(outcome_of, partial(self.session.inviter, seat or None, lan))
        try:
            return {"link": link.result()}
        except IsolateError as error:
            return {"refusal": str(error)}

    @Policy()
    def on_uninvite(self, number: int) -> None:
        for guest in self.participants.guests_in(number or None):
            self.dismiss(guest)

    @Policy(sender="player")
    def on_name(self, seat: int, text: str, actor: Actor) -> None:
        if not (isinstance(actor, Guest) and seat in self.participants.seats_of(actor, self.kept)):
            raise IsolateError("That is for the guest in that seat to say.")
        update(self.saver.game, lambda now: self.participants.name(seat, text, now))

    @Policy(sender="player")
    def on_accept(self, number: int, actor: Actor) -> Steps[None]:
        if agreed := self.session.consent.accept(number, actor, self.shown):
            yield from self.perform(agreed, actor)

    @Policy(sender="player")
    def on_decline(self, number: int, actor: Actor) -> None:
        self.session.consent.decline(number, actor, self.shown)
