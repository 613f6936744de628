"""Where boards keep a person's games and progress, when nobody has named a file."""

import os
from pathlib import Path

import platformdirs

from . import browser


def games_folder() -> Path | None:
    """The folder of the recent games, or None if boards are to write nothing."""
    chosen = os.environ.get("ISOLATE_RECENT_GAMES", "").strip()
    if chosen.lower() in ("off", "0", "no", "false"):
        return None
    if chosen:
        return Path(os.path.expanduser(chosen))
    if drive := browser.drive():
        return drive / "recent-games"
    return platformdirs.user_data_path("isolate-widget", appauthor=False) / "games"


def progress_file(lesson: str) -> Path | None:
    """The file for the work on a lesson, which is named by text that is safe in a path."""
    if drive := browser.drive():
        return drive / "my-progress.json"
    games = games_folder()
    return games / "progress" / f"{lesson}.json" if games else None
