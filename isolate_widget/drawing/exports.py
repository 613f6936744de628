"""Image files of positions and games."""

from ..base.errors import IsolateError
from ..base.files import PathLike, write_atomically
from ..game.game import Game, snapshot_of
from . import raster
from .media import Gif, Png
from .picture import line_pictures
from .shapes import Picture


def png_of(picture: Picture, path: PathLike | None) -> Png:
    return Png(_kept(raster.png(picture), path))


def gif_of(game: Game, path: PathLike | None, seconds: float, size: int | None) -> Gif:
    if not (isinstance(seconds, int | float) and 0.02 <= seconds <= 60):
        raise IsolateError(f"seconds must be from 0.02 to 60, not {seconds!r}.")
    pictures = [picture.scaled(size) for picture in line_pictures(snapshot_of(game))]
    return Gif(_kept(raster.gif(pictures, seconds), path))


def _kept(data: bytes, path: PathLike | None) -> bytes:
    if path is not None:
        write_atomically(path, data)
    return data
