"""The picture methods that positions and games share."""

from __future__ import annotations

from os import PathLike
from typing import Any


class Drawable:
    __slots__ = ()

    def svg(self: Any, **options: Any) -> str:
        """A picture. It takes `arrows`, `marks`, `labels`, `caption`, `size` and `legal`."""
        from ..drawing.picture import picture_of

        return picture_of(self, **options).svg()

    def png(self: Any, path: str | PathLike[str] | None = None, **options: Any) -> bytes:
        """The picture as a PNG, which is also saved if a path is given. It needs Pillow."""
        from ..drawing.exports import png_of

        return png_of(self, path, options)

    def _repr_svg_(self) -> str:
        return self.svg()
