"""Building a site, and serving it as any static host would."""

import getpass
import os
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browserless import until

from .lab import ISOLATE, Notebook, free_port

PATIENCE = 180_000
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
_NGINX = """
user {user};
daemon off;
pid {home}/pid;
events {{}}
http {{
    include /etc/nginx/mime.types;
    default_type application/octet-stream;
    access_log off;
    server {{ listen 127.0.0.1:{port}; root {root}; }}
}}
"""
_READ_STORED = """async path => {
    const get = (path) => jupyterapp.serviceManager.contents.get(path, { content: true });
    const found = await get(path).catch(() => ({ type: "directory", content: [] }));
    const listed = found.type === "directory" ? found.content : [found];
    const entries = listed.filter(({ name }) => !name.endsWith(".part")); // Not yet saved.
    const files = await Promise.all(entries.map(entry => get(entry.path).catch(() => ({}))));
    return files.map(({ format, content }) => {
        if (format === "base64") return atob(content);
        return format === "text" ? content : JSON.stringify(content ?? "");
    });
}"""


def build(folder, *arguments, command=ISOLATE):
    done = subprocess.run([*command, "site", folder, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wait_until_stored(notebook, path, pattern):
    """Wait for a file of the browser's, or one in a folder, to match. Views come before saves."""
    deadline = time.monotonic() + 60
    while True:
        texts = notebook.page.evaluate(_READ_STORED, path)
        if any(re.search(pattern, text, re.MULTILINE) for text in texts):
            return
        assert time.monotonic() < deadline, texts
        notebook.page.wait_for_timeout(100)


class _Quiet(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Know no more kinds of file than an old server does."""
        is_new = str(path).endswith((".mjs", ".wasm")) and self.server.is_old
        return "application/octet-stream" if is_new else super().guess_type(path)

    def log_message(self, *_):
        pass


@contextmanager
def serve(folder, is_old=False):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        server.is_old = is_old
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def serve_with_nginx(folder, home):
    if not shutil.which("nginx"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not on PATH.")
    port = free_port()
    settings = home / "nginx.conf"
    settings.write_text(_NGINX.format(user=getpass.getuser(), home=home, port=port, root=folder))

    def is_listening():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    with subprocess.Popen(["nginx", "-c", settings, "-e", home / "log"]) as process:
        try:
            until(is_listening)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@contextmanager
def student(browser, url, script="", **options):
    """Open the site in a browser that is new to it, and check that no other host is asked."""
    context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}} | options)
    context.add_init_script(script)
    context.set_default_timeout(PATIENCE)
    outside = []
    own = ("/".join(url.split("/")[:3]) + "/", "data:", "blob:", "attachment:")
    context.on("request", lambda asked: asked.url.startswith(own) or outside.append(asked.url))
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    try:
        yield Notebook(page)
    finally:
        context.close()
    assert not outside, outside


def started(visitor):
    """Wait until Python has started on a site's page, and give back its board."""
    board = visitor.board()
    board.root.get_by_text("Starting\u2026").wait_for(state="hidden")
    return board


def wait_until_kept_offline(visitor):
    is_kept = """async () => Boolean(
        (await navigator.serviceWorker.ready).active.state === "activated"
        && await caches.match(location.href))"""
    while not visitor.page.evaluate(is_kept):
        visitor.page.wait_for_timeout(100)
