"""The row-by-row search: listing, measuring and tracing."""

import html
import pathlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from . import _arguments, _native
from ._arguments import integer
from ._board import Board, stream
from ._job import OnProgress, job


def solutions(
    n: int, *, torus: bool = False, fundamental: bool = False, progress: OnProgress = None
) -> Iterator[Board]:
    """Every solution for n up to 1,024, lazily and in lexicographic order.

    With `torus`, diagonals wrap round the edges. With `fundamental`, it gives only the first board
    of each class under turning and mirroring. As with any generator, an exception ends it.

    >>> list(solutions(4))
    [Board([1, 3, 0, 2]), Board([2, 0, 3, 1])]
    """
    # The first board of a class has its first queen in the left half.
    search = _native.Search(integer("n", n), half=fundamental, torus=torus)
    boards = stream(search.solutions(fundamental), job(progress=progress))
    return (Board._of(columns) for columns in boards)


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
    pruning: bool = True,
    half: bool = False,
    forward_check: bool = False,
    parity: bool = False,
    first: bool = False,
    torus: bool = False,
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
        Do not enter a board that leaves a later row no square.
    parity
        Give the top half of the rows odd columns, and the rest even ones. This loses solutions.
    first
        Stop at the first solution.
    torus
        Let diagonals wrap round the edges.

    A whole search can take hours past n = 18, or past 10 without pruning.

    >>> measure(8).nodes
    2057
    """
    search = _native.Search(integer("n", n), pruning, half, forward_check, parity, first, torus)
    nodes, found, by_depth = search.measure(job(threads, time_limit, progress))
    return Effort(nodes, found, tuple(by_depth))


@dataclass(frozen=True)
class Trace:
    """A web page that replays a search. A notebook shows it in place."""

    html: str = field(repr=False)
    steps: int
    cut_short: bool
    """Whether `max_steps` ended the record before the search had ended."""

    def save(self, path: _arguments.Path) -> None:
        """Write the page, which needs no other file."""
        pathlib.Path(_arguments.path("path", path)).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        frame = (
            'title="Search trace" sandbox="allow-scripts" style="width:100%;height:52em;border:0"'
        )
        return f'<iframe {frame} srcdoc="{html.escape(self.html)}"></iframe>'


def trace(
    n: int,
    *,
    pruning: bool = True,
    half: bool = False,
    forward_check: bool = False,
    parity: bool = False,
    first: bool = False,
    torus: bool = False,
    max_steps: int = 100_000,
) -> Trace:
    """Record the search that `measure` counts, for n up to 32 and up to 1,000,000 steps."""
    search = _native.Search(integer("n", n), pruning, half, forward_check, parity, first, torus)
    return Trace(*search.trace(integer("max_steps", max_steps)))
