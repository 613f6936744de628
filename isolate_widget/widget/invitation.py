"""Invitations to a board: the public `Invitation`, and the card that shows one in a cell."""

from __future__ import annotations

from typing import Any

import anywidget
from IPython import display

from ..base.arguments import whole_number
from ..base.errors import IsolateError
from ..base.locks import Lock
from ..base.scheduler import Jobs, has_threads
from ..base.words import listing
from ..session import bundles
from ..session.guests.actors import Guest
from ..session.protocol import LinkView
from ..session.session import Session
from ..sharing import addresses
from .fallback import mark_while_live, stand_in

_NEAR = "It opens only on this computer."
_FAR = "Anyone on this network who has the link can use it, and it is not encrypted."


class Invitation:
    """A link to a board, as `IsolateWidget.invite` makes it.

    A cell shows it with its QR code. Neither that output nor its `repr` holds the link itself,
    so the notebook can be saved and passed on.
    """

    def __init__(self, session: Session, seat: int | None, host: str | None, port: int) -> None:
        if not has_threads():
            raise IsolateError("Python in a browser cannot listen for guests.")
        from ..sharing.server import open_link

        if seat is not None:
            seat = whole_number(seat, "seat", least=1, most=len(session.mode.shown.names))
        self._session = session
        self._guest = Guest(seat)
        self._address = addresses.read_host(host)
        port = whole_number(port, "port", most=65535)
        port, token = open_link(session, self._guest, self._address.bound, port)
        self._url = f"http://{self._address.in_links}:{port}/{token}"
        session.admit(self._guest)

    @property
    def url(self) -> str:
        return self._url

    @property
    def seat(self) -> int | None:
        """The seat that the guest has now, which a rematch changes, or None for watchers."""
        return self._guest.seat

    def close(self) -> None:
        """End the link at once. The seat becomes the owner's, or if nobody came, what it was."""
        self._guest.leave()
        self._session.act(lambda mode: mode.dismiss(self._guest))

    def __repr__(self) -> str:
        return f"<Invitation {self._purpose}: {'ended' if self._guest.has_left else 'open'}>"

    @property
    def _purpose(self) -> str:
        return f"to seat {self.seat}" if self.seat else "to watch"

    def _ipython_display_(self) -> None:
        show_invitation(self)

    def _display_(self) -> object:
        """Give marimo what it is to show."""
        return InvitationCard(self)

    def _view(self) -> LinkView:
        import segno

        is_far = not self._address.is_loopback
        return {
            "url": self.url,
            "code": segno.make_qr(self.url).png_data_uri(scale=5),
            "lan": is_far,
            "advice": self._advice(),
            "addresses": list(addresses.lan_addresses().items()) if is_far else [],
        }

    def _advice(self) -> str:
        if self._address.is_loopback:
            return _NEAR
        adapters = addresses.lan_addresses()
        adapters.pop(self._address.in_links, None)
        others = listing((f"{address} ({name})" for address, name in adapters.items()), "or")
        if not others:
            return _FAR
        return f"{_FAR} If it does not open, invite at another address of this computer: {others}."


class Invitations:
    """The invitations of one board."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._made: list[Invitation] = []

    def make(self, seat: int | None, host: str | None, port: int) -> Invitation:
        invitation = Invitation(self._session, seat, host, port)
        self._made.append(invitation)
        return invitation

    def link(self, seat: int | None, lan: bool | str | None) -> LinkView:
        """Return a seat's latest link, or replace it if it has another reach than `lan`.

        `lan` is True for other devices, False for this one, an address, or None for any link.
        """
        self._made = [made for made in self._made if not made._guest.has_left]
        latest = next((made for made in reversed(self._made) if made.seat == seat), None)
        if latest and lan in (None, not latest._address.is_loopback):
            return latest._view()
        host = "lan" if lan is True else lan
        new = self.make(seat, host or None, 0)
        if latest:
            latest.close()
        return new._view()


_UNASKED_AFTER_SECONDS = (0.5, 1, 2, 4, 8)
_STAND_IN = "<p>An invitation is not saved with its notebook.</p>"
_ADVICE = "Run the cell again for a new link."


class InvitationCard(anywidget.AnyWidget):
    """The widget that shows a link. It gets the link in a message, which no notebook saves."""

    _esm = bundles.INVITATION

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        self._invitation = invitation
        self.on_msg(self._answer)
        # A kernel that is busy with a cell may not hear the card ask, but can still send.
        self._jobs = Jobs(Lock(), invitation._session.report)
        for seconds in _UNASKED_AFTER_SECONDS:
            self._jobs.start(lambda _: self._send_link(), bool, after=seconds)

    def _answer(self, *_message: object) -> None:
        self._jobs.end()
        self._send_link()

    def _send_link(self) -> None:
        invitation = self._invitation
        link = None if invitation._guest.has_left else invitation._view()
        self.send({"title": f"Invitation {invitation._purpose}", "link": link})


def show_invitation(invitation: Invitation) -> None:
    """Display the card, and under it the words that stand in for it in a saved notebook."""
    card = InvitationCard(invitation)
    note = stand_in([mark_while_live(card)], _STAND_IN, _ADVICE)
    data, metadata = card._repr_mimebundle_() or ({}, {})
    show: Any = display.display
    show(data | {"text/plain": repr(invitation)}, metadata=metadata, raw=True)
    show({"text/html": note, "text/plain": ""}, raw=True)
