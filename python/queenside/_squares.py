"""Where queens stand, over all the solutions."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from . import _native
from ._call import Call, OnProgress, frozen
from ._estimate import Estimate, summarised
from ._picture import Drawable

Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class HeatMap(Drawable, Generic[Number]):
    """A number for each square. It draws as a heat map."""

    squares: tuple[tuple[Number, ...], ...]
    """By row and column."""
    estimate: Estimate | None = None
    """Of the total, if the map comes from a sample."""

    def _draw(self) -> str:
        basis = f", from {self.estimate.samples} samples" if self.estimate else ""
        title = f"Where queens stand for n = {len(self.squares)}{basis}"
        return _native.draw_heat_map(self.squares, title)


def count_by_square(
    n: int,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> HeatMap[int]:
    """The solutions with a queen on each square, for n up to 24.

    >>> count_by_square(8).squares[0]
    (4, 8, 16, 18, 18, 16, 8, 4)
    """
    return HeatMap(frozen(Call(locals(), by_square=True).run("count")["squares"]))


def estimate_by_square(
    n: int,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: OnProgress = None,
) -> HeatMap[float]:
    """The share of solutions with a queen on each square, for n up to 2,000. See `estimate`."""
    call = Call(locals(), by_square=True)
    report = call.run("estimate")
    return HeatMap(frozen(report["shares"]), summarised(report, call))
