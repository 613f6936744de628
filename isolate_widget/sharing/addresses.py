"""Where to listen. It is found by listing the interfaces, and nothing is ever connected to."""

import ipaddress
import socket
from typing import NamedTuple

from ..rules.errors import IsolateError
from ..rules.words import quoted

LOOPBACK = "127.0.0.1"
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "tun",
    "utun",
    "wg",
    "tail",
)
"""How the names of containers' and tunnels' interfaces start. A phone is seldom on those."""


class Address(NamedTuple):
    bound: str
    in_links: str
    is_loopback: bool


def read_host(host: object) -> Address:
    if not isinstance(host, str | None):
        raise _unreadable(host)
    text = (host or "localhost").strip().lower().removeprefix("[").removesuffix("]")
    if text == "lan":
        text = lan_address()
    try:
        address = ipaddress.ip_address(LOOPBACK if text == "localhost" else text)
    except ValueError:
        raise _unreadable(host) from None
    if address.is_unspecified:
        return Address(str(address), lan_address(), False)
    in_links = f"[{address}]" if address.version == 6 else str(address)
    return Address(str(address), in_links, address.is_loopback)


def _unreadable(host: object) -> IsolateError:
    return IsolateError(f"host must be 'lan' or an address of this computer, not {quoted(host)}.")


def lan_address() -> str:
    """The IPv4 address at which other devices are likeliest to find this computer."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for address in (
            ipaddress.ip_address(e.address) for e in entries if e.family == socket.AF_INET
        )
        if name in up and not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        raise IsolateError("This computer is on no network that other devices could reach it by.")
    return min(found, key=lambda entry: entry[:2])[2]
