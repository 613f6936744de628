"""Building a site, and serving it as any static host would."""

import re
import subprocess
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from .lab import ISOLATE, Notebook

PATIENCE = 180_000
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
    """Open the site in a browser that is new to it, and check that no other host is asked."""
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
