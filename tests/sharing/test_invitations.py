"""The server behind a link, on loopback alone."""

import contextlib
import json
import socket
import threading
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from ipywidgets import Widget
from tornado import netutil
from websocket import WebSocketBadStatusException

from isolate_widget import Game, IsolateError, IsolateWidget
from isolate_widget.sharing import addresses, server
from isolate_widget.widget.invitation import InvitationCard
from tests.browserless import click, message_on, send, until, view

from .client import Screen, fetch


@pytest.fixture
def w():
    widget = IsolateWidget()
    yield widget
    widget.close()


@pytest.fixture(autouse=True)
def close_screens():
    yield
    while Screen.opened:
        Screen.opened.pop().socket.shutdown()


def port_of(invitation):
    return urlsplit(invitation.url).port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def refusal(url, **options):
    with pytest.raises(WebSocketBadStatusException) as raised:
        Screen(url, **options)
    return raised.value.status_code


def test_guest_plays_a_watcher_follows_and_the_owner_sees_who_is_there(w):
    seat, gallery = w.invite(seat=1), w.invite()
    assert seat.url.startswith("http://127.0.0.1:")
    guest, watcher = Screen(seat.url), Screen(gallery.url)
    assert view(w)["participants"]["screens"] == [[0, 1], [1, 1]]
    guest.send("move", text="R@c3")
    assert watcher.until(lambda view: view["tiles"])["tiles"] == {"c3": "R"} == w.position.tiles
    guest.socket.close()
    until(lambda: view(w)["participants"]["screens"] == [[0, 1], [1, 0]])
    assert Screen(seat.url).view["participants"]["own"] == [1]


def test_page_has_strict_headers_and_nothing_is_served_without_the_token(w):
    url = w.invite(seat=2).url
    base, token = url.rsplit("/", 1)
    status, headers, _ = fetch(url)
    assert (status, headers["Referrer-Policy"], len(token)) == (200, "no-referrer", 32)
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert [fetch(f"{url}/{name}")[0] for name in ("board.js", "guest.js", "")] == [200, 200, 302]
    for wrong in (f"{base}/", url[:-1], f"{url}0", f"{base}/%C3%A9", f"{base}/x/board.js"):
        assert (fetch(wrong)[0], refusal(wrong)) == (404, 404)
    assert fetch(f"{url}/../cli.py")[0] == fetch(f"{url}/grid.js")[0] == 404
    assert token not in str(view(w))


@pytest.mark.parametrize(
    "origin", ["http://other.invalid", "http://127.0.0.1:1", "null", "http://["]
)
def test_socket_from_another_origin_is_refused(w, origin):
    assert refusal(w.invite(seat=2).url, origin=origin) == 403


@pytest.mark.parametrize(
    ("origin", "forwarded"),
    [
        ("https://tunnel.invalid", "tunnel.invalid"),
        ("https://tunnel.invalid", "Tunnel.invalid:443"),
        ("http://tunnel.invalid", "tunnel.invalid:80"),
        ("https://tunnel.invalid", "tunnel.invalid:443, inner.invalid:8080"),
        ("https://tunnel.invalid:8443", "tunnel.invalid:8443"),
        ("https://[::1]", "[::1]:443"),
    ],
)
def test_socket_through_a_tunnel_is_let_in(w, origin, forwarded):
    options = {"origin": origin, "header": [f"X-Forwarded-Host: {forwarded}"]}
    assert Screen(w.invite(seat=2).url, **options).view["participants"]["own"] == [2]


@pytest.mark.parametrize("forwarded", ["a.invalid, b.invalid", "tunnel.invalid:8443", ",", "[:x"])
def test_socket_from_elsewhere_than_its_tunnel_is_refused(w, forwarded):
    options = {"origin": "https://tunnel.invalid", "header": [f"X-Forwarded-Host: {forwarded}"]}
    assert refusal(w.invite(seat=2).url, **options) == 403


def test_socket_from_another_port_of_its_tunnels_host_is_refused(w):
    options = {
        "origin": "https://tunnel.invalid:8443",
        "header": ["X-Forwarded-Host: tunnel.invalid"],
    }
    assert refusal(w.invite(seat=2).url, **options) == 403


def test_ping_timeout_is_left_to_tornado():
    """Before 6.5, one no longer than the interval drops every page. Now a longer one warns."""
    settings = server.application(None, None).settings
    assert settings["websocket_ping_interval"] == server.PING_SECONDS
    assert "websocket_ping_timeout" not in settings


@pytest.mark.parametrize("promise", ["Content-Length: 1", "Transfer-Encoding: chunked"])
def test_request_whose_body_never_comes_is_closed(w, monkeypatch, promise):
    monkeypatch.setattr(server, "REQUEST_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()  # A server that is already there has the usual limit.
    w.invite(port=address[1])
    with socket.create_connection(address, timeout=30) as connection:
        connection.sendall(f"POST / HTTP/1.1\r\nHost: localhost\r\n{promise}\r\n\r\n".encode())
        assert connection.recv(1) == b""


def test_close_ends_one_link_at_once_and_the_last_one_frees_the_port(w):
    first, second = w.invite(seat=1), w.invite(seat=2)
    guest = Screen(first.url)
    first.close()
    assert (fetch(first.url)[0], guest.closing_code()) == (404, server.ENDED)
    assert (fetch(second.url)[0], repr(first)) == (200, "<Invitation to seat 1: ended>")
    w.close()
    until(lambda: not is_listening(port_of(second)))
    with pytest.raises(IsolateError, match="closed"):
        w.invite()


def test_port_can_be_used_again_straight_away(w):
    invitation = w.invite()
    port = port_of(invitation)
    for _ in range(20):
        invitation.close()
        invitation = w.invite(port=port)
        assert fetch(invitation.url)[0] == 200


def test_port_that_is_taken_is_an_error_that_changes_nothing():
    w = IsolateWidget(computer={2: "easy"})
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(IsolateError, match="use"):
        w.invite(seat=2, port=other.getsockname()[1])
    assert (dict(w.computer), "participants" in view(w)) == ({2: "easy"}, False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seat": 3}, "seat must be a whole number from 1 to 2"),
        ({"seat": True}, "seat must"),
        ({"port": 70000}, "port must"),
        ({"host": "my laptop"}, "host must"),
        ({"host": True}, "host must"),
    ],
)
def test_bad_argument_is_named(w, options, cause):
    with pytest.raises(IsolateError, match=cause):
        w.invite(**options)


@pytest.mark.parametrize("text", ["", "{", "[" * 2000, "null", '{"intent": {"type": "recent"}}'])
def test_unreadable_message_is_refused_to_its_sender_alone(w, text):
    guest = Screen(w.invite(seat=1).url)
    guest.socket.send(text)
    assert "cannot be read" in guest.until(lambda view: view["notice"])["notice"]["text"]
    assert (view(w)["notice"], guest.send("move", text="R@c3")["tiles"]) == (None, {"c3": "R"})


def test_message_that_is_too_large_or_too_many_close_the_socket(w):
    url = w.invite().url
    large, fast = Screen(url), Screen(url)
    large.socket.send("x" * (server.MESSAGE_BYTES + 1))
    for _ in range(server.BURST * 10):
        fast.socket.send("1")
    assert (large.closing_code(), fast.closing_code()) == (1009, 1008)


def test_screens_beyond_the_limits_are_refused(w, monkeypatch):
    monkeypatch.setattr(server, "SCREENS", server.SCREENS_FOR_A_SEAT + 1)
    seat, gallery = w.invite(seat=2).url, w.invite().url
    screens = [Screen(seat) for _ in range(server.SCREENS_FOR_A_SEAT)]
    assert refusal(seat) == fetch(seat)[0] == 503
    screens.append(Screen(gallery))
    assert refusal(gallery) == 503
    screens[0].socket.close()
    until(lambda: fetch(gallery)[0] == 200)


def test_idle_connections_are_limited_and_do_not_count_screens(w, monkeypatch):
    monkeypatch.setattr(server, "REQUESTS", 3)
    invitation = w.invite()
    screens = [Screen(invitation.url) for _ in range(5)]
    with contextlib.ExitStack() as stack:
        address = ("127.0.0.1", port_of(invitation))
        idle = [stack.enter_context(socket.create_connection(address)) for _ in range(4)]
        assert idle[-1].recv(1) == b""
        click(w, "R@c3")
        assert screens[0].until(lambda view: view["tiles"])


def test_watcher_that_reads_nothing_delays_nobody_and_skips_to_the_latest():
    w = IsolateWidget(Game())
    url = w.invite().url
    slow, quick = Screen(url, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)]), Screen(url)
    for number in range(120):
        w.game.annotate(comment=(text := f"{number} {'x' * 90_000}"))
        quick.until(lambda view, text=text: view["comment"] == text)
    seen = []
    slow.until(lambda view: seen.append(view) or view["comment"] == text)
    assert len(seen) < 100
    w.close()


def test_slow_observer_holds_up_no_screen(w):
    release = threading.Event()
    w.observe(lambda _: release.wait(), "position")
    guest, url = Screen(w.invite(seat=1).url), w.invite().url
    assert guest.send("move", text="R@c3")["tiles"] == Screen(url).view["tiles"] == {"c3": "R"}
    release.set()


@contextlib.contextmanager
def lock_held(board):
    """Have another thread hold a board's lock until the block ends."""
    is_held, release = threading.Event(), threading.Event()

    def hold():
        is_held.set()
        release.wait()

    threading.Thread(target=board._session.lock.run, args=[hold], daemon=True).start()
    is_held.wait()
    try:
        yield
    finally:
        release.set()


def test_board_whose_lock_is_held_delays_no_other_boards_guest(w):
    busy = IsolateWidget()
    seat, gallery = busy.invite(seat=1), busy.invite()
    player, leaver, watcher = Screen(seat.url), Screen(seat.url), Screen(gallery.url)
    with lock_held(busy):
        player.socket.send(json.dumps(message_on(player.view, "move", text="Y@a1")))
        seat._guest.redraw()
        leaver.socket.close()
        newcomer = Screen(seat.url, waits=False)
        gallery._guest.leave()
        assert watcher.closing_code() == server.ENDED
        other = w.invite(seat=1)
        assert Screen(other.url).send("move", text="R@c3")["tiles"] == {"c3": "R"}
    assert newcomer.until(lambda view: view["tiles"])["tiles"] == {"a1": "Y"}
    busy.close()


def test_quiet_board_sends_heartbeats(w, monkeypatch):
    monkeypatch.setattr(server, "BEAT_SECONDS", 0.01)
    assert Screen(w.invite().url).socket.recv() == ""


def test_boards_button_reuses_its_link_and_replaces_it_for_other_devices(w, monkeypatch):
    sent = []
    w.send = sent.append
    monkeypatch.setattr(addresses, "lan_address", lambda: "127.0.0.1")
    for lan in (None, None, False, True):
        send(w, "invite", seat=2, lan=lan)
    urls = [reply["link"]["url"] for reply in sent]
    assert urls[0] == urls[1] == urls[2] != urls[3]
    assert [fetch(url)[0] for url in urls[2:]] == [404, 200]


def interfaces(monkeypatch, down=(), **found):
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in found.items()}
    states = {name: SimpleNamespace(isup=name not in down) for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "socket", None)  # Nothing may be connected to.


def test_lan_is_the_real_interface_that_is_up(monkeypatch):
    others = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2", "en5": "169.254.1.1"}
    interfaces(monkeypatch, down=["eth0"], **others, wlan0="192.168.1.7")
    assert addresses.read_host(" LAN ") == ("192.168.1.7", "192.168.1.7", False)
    assert addresses.read_host("0.0.0.0") == ("0.0.0.0", "192.168.1.7", False)
    assert addresses.read_host("::1") == ("::1", "[::1]", True)


def test_no_network_is_said(monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1")
    with pytest.raises(IsolateError, match="no network"):
        addresses.read_host("lan")


@pytest.mark.parametrize(
    "virtual",
    [
        {"VirtualBox Host-Only Network": "192.168.56.2"},
        {"VMware Network Adapter VMnet8": "192.168.80.2"},
        {"vEthernet (WSL)": "172.20.0.2"},
        {"Ethernet 2": "192.168.56.1"},
    ],
    ids=str,
)
def test_lan_passes_over_a_virtual_adapter(monkeypatch, virtual):
    interfaces(monkeypatch, **virtual, WLAN="192.168.1.7")
    assert addresses.lan_address() == "192.168.1.7"


@pytest.fixture
def two_networks(monkeypatch):
    """The computer seems to be on two networks, but its servers listen only on loopback."""
    found = {"10.0.0.2": "Ethernet", "192.168.1.7": "Wi-Fi"}
    bind = netutil.bind_sockets
    monkeypatch.setattr(netutil, "bind_sockets", lambda port, *_, **__: bind(port, "127.0.0.1"))
    monkeypatch.setattr(addresses, "lan_addresses", found.copy)


@pytest.fixture
def messages(monkeypatch):
    """All that any widget sends to its front-end, other than its state."""
    sent = []
    monkeypatch.setattr(Widget, "send", lambda _, content: sent.append(content))
    return sent


@pytest.mark.usefixtures("two_networks")
def test_board_and_cell_both_offer_the_other_addresses(w, messages):
    send(w, "invite", seat=2, lan=True)
    InvitationCard(w.invite(host="192.168.1.7"))._handle_custom_msg("link", [])
    in_panel, in_cell = (message["link"] for message in messages)
    assert in_panel["url"].startswith("http://10.0.0.2:")
    assert in_panel["advice"].endswith(": 192.168.1.7 (Wi-Fi).")
    assert in_cell["advice"].endswith(": 10.0.0.2 (Ethernet).")


@pytest.mark.usefixtures("two_networks")
def test_panel_moves_its_link_to_another_address(w, messages):
    send(w, "invite", seat=2, lan=True)
    send(w, "invite", seat=2, lan=messages[0]["link"]["addresses"][1][0])
    assert messages[1]["link"]["url"].startswith("http://192.168.1.7:")


def test_card_is_sent_the_link_when_it_asks_until_the_link_ends(w, messages, clock):
    invitation = w.invite(seat=2)
    card = InvitationCard(invitation)
    card._handle_custom_msg("link", [])
    clock.advance(60)
    invitation.close()
    card._handle_custom_msg("link", [])
    first, second = messages
    assert (first["title"], first["link"]["url"]) == ("Invitation to seat 2", invitation.url)
    assert second["link"] is None


def test_card_that_cannot_be_heard_is_sent_the_link_unasked(w, messages, clock):
    invitation = w.invite()
    InvitationCard(invitation)
    clock.advance(1)
    assert messages[-1]["link"]["url"] == invitation.url


@pytest.mark.usefixtures("clock")
def test_neither_outputs_nor_widget_state_hold_the_link(w):
    invitation = w.invite(seat=2)
    shell = InteractiveShell.instance(user_ns={"invitation": invitation})
    try:
        with capture_output() as shown:
            shell.run_cell("display(invitation, [invitation]); print(invitation)")
    finally:
        InteractiveShell.clear_instance()
    outputs = [output.data for output in shown.outputs]
    card = outputs[0]["application/vnd.jupyter.widget-view+json"]["model_id"]
    state = Widget.get_manager_state()["state"][card]
    saved = str([outputs, shown.stdout, state])
    assert "<Invitation to seat 2: open>" in shown.stdout
    assert invitation.url.rsplit("/", 1)[1] not in saved
    assert "base64" not in saved
