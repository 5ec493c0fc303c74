"""Measuring a search, and recording one to replay or to draw."""

import html
import json
import pathlib
from dataclasses import dataclass, field
from typing import Literal

from . import _arguments, _native
from ._call import Call, OnProgress, built
from ._files import write_whole
from ._methods import Moving, Order, chosen
from ._picture import HasPicture

_Name = Literal["backtrack", "hill-climbing", "min-conflicts", "annealing", "genetic"]


@dataclass(frozen=True)
class Effort:
    """The size of a search tree. A node is the empty board, or a queen placed."""

    nodes: int
    solutions: int
    nodes_by_depth: tuple[int, ...]
    """The nodes with 0, 1, ... n queens on the board."""


def measure(
    n: int,
    *,
    method: Literal["backtrack", "dlx"] = "backtrack",
    pruning: bool = True,
    half: bool = False,
    forward_check: bool = False,
    parity: bool = False,
    first: bool = False,
    torus: bool = False,
    order: Order = "rows",
    middle_out: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Effort:
    """Count the nodes that backtracking visits, with each technique on or off.

    pruning
        Skip attacked squares. Without it, only full boards are tested.
    half
        Keep the first queen in the left half.
    forward_check
        Do not enter a board that leaves an empty row no square.
    parity
        Give the top half of the rows odd columns, and the rest even ones. This loses solutions.
    first
        Stop at the first solution.
    torus
        Let diagonals wrap round the edges.
    order
        With "fewest", fill next the row with the fewest safe squares, and the topmost of equals.
    middle_out
        Try a row's columns from the middle outwards.

    The method "dlx" is dancing links. Of the switches it takes `first`.

    A whole search may not finish past n = 18, or past 10 without pruning.

    >>> measure(8).nodes
    2057
    """
    return built(Effort, Call(locals()).run("measure"))


@dataclass(frozen=True)
class Trace(HasPicture):
    """A web page that replays a search. A notebook shows it in place.

    For backtracking, its picture is the search tree, in the shape of a slide.
    """

    html: str = field(repr=False)
    steps: int
    cut_short: bool
    """Whether `max_steps` ended the record before the search had ended."""
    result: str
    """How the search ended, in words."""
    seed: int | None
    """The seed that repeats the search, if it uses chance."""
    _options: str = field(repr=False, compare=False)

    def save(self, path: _arguments.Path) -> None:
        """Write the page, which needs no other file, or the tree to a .svg or .png file."""
        file = pathlib.Path(_arguments.path("path", path))
        if file.suffix.lower() in (".html", ".htm", ""):
            write_whole(file, [self.html.encode()])
        else:
            super().save(file)

    def _draw(self) -> str:
        return str(json.loads(_native.run("tree", self._options, [], Call({}).job)))

    def _repr_html_(self) -> str:
        frame = (
            'title="Search trace" sandbox="allow-scripts" style="width:100%;height:56em;border:0"'
        )
        return f'<iframe {frame} srcdoc="{html.escape(self.html)}"></iframe>'


def trace(
    n: int,
    *,
    method: _Name | Moving = "backtrack",
    seed: int | None = None,
    pruning: bool = True,
    half: bool = False,
    forward_check: bool = False,
    parity: bool = False,
    first: bool = False,
    torus: bool = False,
    order: Order = "rows",
    middle_out: bool = False,
    max_steps: int = 100_000,
) -> Trace:
    """Record a search, for n up to 32 and up to 1,000,000 steps.

    "backtrack" is the search that `measure` counts, with the same switches. The other methods make
    the same moves as in `solve`.

    >>> trace(3).result
    'The 3 x 3 board has no solution: 6 nodes ruled out every board.'
    """
    call = Call(locals(), **chosen(method))
    page, (steps, cut_short, result) = call.run("trace")
    return Trace(page, steps, cut_short, result, call.job.seed(), call.options)
