"""Image files of positions and games."""

from ..base.errors import IsolateError
from ..base.files import PathLike, write_atomically
from ..game.game import Game, snapshot_of
from .media import Gif, Png
from .picture import line_pictures
from .shapes import Picture


def png_of(picture: Picture, path: PathLike | None) -> Png:
    """Draw a PNG, and save it if there is a path."""
    from .raster import png

    return Png(_saved(png(picture), path))


def gif_of(game: Game, path: PathLike | None, seconds: float, size: int | None) -> Gif:
    """Animate a game up to its cursor, and save that if there is a path."""
    from .raster import gif

    if not (isinstance(seconds, int | float) and 0.02 <= seconds <= 60):
        raise IsolateError(f"seconds must be from 0.02 to 60, not {seconds!r}.")
    pictures = [picture.scaled(size) for picture in line_pictures(snapshot_of(game))]
    return Gif(_saved(gif(pictures, seconds), path))


def _saved(data: bytes, path: PathLike | None) -> bytes:
    if path is not None:
        write_atomically(path, data)
    return data
