"""Building a site, and serving it as any static host would."""

import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from .lab import ISOLATE, Notebook

PATIENCE = 180_000


def build(folder, *arguments, command=ISOLATE):
    done = subprocess.run([*command, "site", folder, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def student(browser, url):
    """A browser that has never been to the site, and asks for nothing from another host."""
    context, outside = browser.new_context(viewport={"width": 1280, "height": 900}), []
    own = ("/".join(url.split("/")[:3]) + "/", "data:", "blob:", "attachment:")
    context.on("request", lambda asked: asked.url.startswith(own) or outside.append(asked.url))
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    yield Notebook(page)
    context.close()
    assert not outside, outside
