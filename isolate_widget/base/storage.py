"""Where a person's games and progress are kept when nobody has named a file."""

import os
import sys
from functools import cache
from pathlib import Path

import platformdirs


@cache
def drive() -> Path | None:
    """Find the folder that outlasts a page, if Python runs in a browser. Its files are slow."""
    return Path("/drive") if sys.platform == "emscripten" and Path("/drive").is_dir() else None


def games_folder() -> Path | None:
    """Give the folder of the recent games, or None if boards are to write nothing."""
    chosen = os.environ.get("ISOLATE_RECENT_GAMES", "").strip()
    if chosen.lower() in ("off", "0", "no", "false"):
        return None
    if chosen:
        return Path(os.path.expanduser(chosen))
    if home := drive():
        return home / "recent-games"
    return platformdirs.user_data_path("isolate-widget", appauthor=False) / "games"


def progress_file(name: str) -> Path | None:
    """Give the progress file with this name, which must be safe in a path. A browser has one."""
    if home := drive():
        return home / "my-progress.json"
    games = games_folder()
    return games / "progress" / f"{name}.json" if games else None
