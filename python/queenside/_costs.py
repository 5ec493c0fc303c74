"""The cost of each move on a board."""

from dataclasses import dataclass, field

from . import _native
from ._picture import Drawable


@dataclass(frozen=True)
class Costs(Drawable):
    """What hill climbing sees. It prints as a grid, and draws as a board of up to 64 rows."""

    attacking_pairs: int
    """As the board stands."""
    squares: tuple[tuple[int, ...], ...]
    """By row and column, the attacking pairs with that row's queen on that square."""
    best: tuple[tuple[int, int], ...]
    """The moves that leave the fewest, each as (row, column)."""
    _text: str = field(repr=False, compare=False)
    _svg: str | None = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def _draw(self) -> str:
        if self._svg is None:
            raise ValueError(f"a picture of costs has up to {_native.MAX_CHEQUERED_N} rows")
        return self._svg
