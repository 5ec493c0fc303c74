"""What everything that draws can do."""

import pathlib
from abc import ABC, abstractmethod
from collections.abc import Callable

from . import _arguments, _native


def save(path: _arguments.Path, svg: Callable[[], str], png: Callable[[], bytes]) -> None:
    file = pathlib.Path(_arguments.path("path", path))
    suffix = file.suffix.lower()
    if suffix not in (".svg", ".png"):
        raise ValueError(f"the name of a picture ends in .svg or .png, unlike {file.name!r}")
    file.write_bytes(png() if suffix == ".png" else svg().encode())


class Drawable(ABC):
    __slots__ = ()

    @abstractmethod
    def _picture(self) -> _native.Picture | _native.HeatMap: ...

    def svg(self) -> str:
        """The picture as an SVG document. Past 64 rows it is a plot of at most 5,000 dots."""
        return self._picture().svg()

    def png(self) -> bytes:
        """The picture as a PNG file."""
        return self._picture().png()

    def save(self, path: _arguments.Path) -> None:
        """Write the picture to a file whose name ends in .svg or .png."""
        save(path, self.svg, self.png)

    def _repr_svg_(self) -> str:
        return self.svg()
