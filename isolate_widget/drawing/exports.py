"""Image files of positions and games."""

from typing import Any

from ..game.files import PathLike, write_atomically
from ..game.game import Game, snapshot_of
from ..rules.errors import IsolateError
from ..rules.position import Position
from . import raster
from .picture import line_pictures, picture_of


def png_of(shown: Position | Game, path: PathLike | None, options: dict[str, Any]) -> bytes:
    return _kept(raster.png(picture_of(shown, **options)), path)


def gif_of(game: Game, path: PathLike | None, seconds: float, size: int | None) -> bytes:
    if not (isinstance(seconds, int | float) and 0.02 <= seconds <= 60):
        raise IsolateError(f"seconds must be from 0.02 to 60, not {seconds!r}.")
    pictures = [picture.scaled(size) for picture in line_pictures(snapshot_of(game))]
    return _kept(raster.gif(pictures, seconds), path)


def _kept(data: bytes, path: PathLike | None) -> bytes:
    if path is not None:
        write_atomically(path, data)
    return data
