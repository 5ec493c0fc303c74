"""What everything that draws can do."""

import pathlib
from abc import ABC, abstractmethod

from . import _arguments, _native
from ._files import write_whole


class HasPicture(ABC):
    __slots__ = ()

    @abstractmethod
    def _draw(self) -> str: ...

    def svg(self) -> str:
        """The picture as an SVG document. A board past 64 rows is a plot of at most 5,000 dots."""
        return self._draw()

    def png(self) -> bytes:
        """The picture as a PNG file."""
        return _native.png(self.svg())

    def save(self, path: _arguments.Path) -> None:
        """Write the picture to a file whose name ends in .svg or .png."""
        file = pathlib.Path(_arguments.path("path", path))
        suffix = file.suffix.lower()
        if suffix not in (".svg", ".png"):
            raise ValueError(f"the name of a picture ends in .svg or .png, unlike {file.name!r}")
        write_whole(file, [self.png() if suffix == ".png" else self.svg().encode()])


class Drawable(HasPicture):
    """A notebook shows it as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return self.svg()
