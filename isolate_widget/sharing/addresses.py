"""Choosing the address to listen on. It lists the interfaces, and connects to nothing."""

import ipaddress
import re
import socket
from typing import NamedTuple

from ..base.errors import IsolateError
from ..base.words import quoted

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|ppp|tail|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|virtual|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
"""The names of containers', virtual machines' and tunnels' adapters. A phone is seldom on those."""


class Address(NamedTuple):
    bound: str
    in_links: str
    is_loopback: bool


def read_host(host: object) -> Address:
    """Read the `host` of an invitation: None, "lan" or an address of this computer."""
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
    """Return the IPv4 address at which other devices are likeliest to find this computer."""
    found = lan_addresses()
    if not found:
        raise IsolateError("This computer is on no network that other devices could reach it by.")
    return next(iter(found))


def lan_addresses() -> dict[str, str]:
    """Map each IPv4 address that other devices might reach to its adapter, the likeliest first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    adapters = {
        ipaddress.ip_address(entry.address): name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    }

    def doubts(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> tuple[bool, ...]:
        is_virtual = _VIRTUAL.search(adapters[address]) is not None
        # A computer is usually the first of a network only if it made that network itself.
        is_first = str(address).endswith(".1")
        return is_virtual, is_first, not address.is_private

    usable = (address for address in adapters if not (address.is_loopback or address.is_link_local))
    return {str(address): adapters[address] for address in sorted(usable, key=doubts)}
