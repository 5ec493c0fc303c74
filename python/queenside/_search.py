"""The row-by-row search: measuring it."""

from dataclasses import dataclass
from typing import Literal

from ._call import Call, OnProgress, built
from ._methods import Order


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

    A whole search can take hours past n = 18, or past 10 without pruning.

    >>> measure(8).nodes
    2057
    """
    return built(Effort, Call(locals()).run("measure"))
