"""The render modes that the PettingZoo and Gymnasium environments share."""

from typing import Any

import numpy

from ..base.errors import IsolateError
from ..base.words import quoted
from ..drawing.picture import steady_picture
from ..rules.position import Position

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}


def read_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *(modes := METADATA["render_modes"])):
        raise IsolateError(f"render_mode must be one of {modes}, not {quoted(mode)}.")
    return mode


def rendered(position: Position, mode: str | None) -> Any:
    if mode == "rgb_array":
        from ..drawing.raster import image_of, on_white

        return numpy.array(on_white(image_of(steady_picture(position))))
    if mode == "human":
        print(position.text())
    return position.text() if mode == "ansi" else None
