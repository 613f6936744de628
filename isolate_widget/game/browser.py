"""Python that runs in a browser, where only JupyterLite's drive outlasts the page."""

import sys
from functools import cache
from pathlib import Path


@cache
def drive() -> Path | None:
    """None on a computer. Each call on a file there is a request to the page, and so is slow."""
    return Path("/drive") if sys.platform == "emscripten" and Path("/drive").is_dir() else None
