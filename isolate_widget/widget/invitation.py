"""An invitation as a cell shows it.

A notebook saves a cell's outputs and may save its widgets' state, but never their messages. So the
link and its QR code travel only in a message.
"""

from typing import Any

import anywidget
from IPython import display

from ..game.locks import Lock
from ..session import bundles
from ..session.scheduler import Jobs
from ..sharing.invitation import Invitation
from .fallback import mark_while_live, stand_in

_UNASKED_AFTER_SECONDS = (0.5, 1, 2, 4, 8)
_STAND_IN = (
    "<p>An invitation is not saved with its notebook. Run the cell again for a new link.</p>"
)


class InvitationCard(anywidget.AnyWidget):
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
    note = stand_in([mark_while_live(card)], _STAND_IN)
    data, metadata = card._repr_mimebundle_() or ({}, {})
    show: Any = display.display
    show(data | {"text/plain": repr(invitation)}, metadata=metadata, raw=True)
    show({"text/html": note, "text/plain": ""}, raw=True)
