"""Recording a search, to replay or to draw."""

import html
import pathlib
from dataclasses import dataclass, field
from typing import Literal, get_args

from . import _arguments, _methods, _native
from ._arguments import integer
from ._job import job
from ._methods import Moving, Order
from ._picture import HasPicture

_Name = Literal["backtrack", "hill-climbing", "min-conflicts", "annealing", "genetic"]
_Switches = tuple[int, bool, bool, bool, bool, bool, bool, str, bool]


@dataclass(frozen=True)
class Trace(HasPicture):
    """A web page that replays a search. A notebook shows it in place.

    For backtracking, its picture is the search tree, in the shape of a slide.
    """

    html: str = field(repr=False)
    steps: int
    cut_short: bool
    """Whether `max_steps` ended the record before the search had ended."""
    result: str = ""
    """How the search ended, in words."""
    seed: int | None = None
    """The seed that repeats the search, if it uses chance."""
    _search: tuple[_Switches, int] | None = field(default=None, repr=False, compare=False)

    def save(self, path: _arguments.Path) -> None:
        """Write the page, which needs no other file, or the tree to a .svg or .png file."""
        file = pathlib.Path(_arguments.path("path", path))
        if _native.names_picture(str(file)):
            super().save(file)
        else:
            file.write_bytes(self.html.encode())

    def _draw(self) -> str:
        if self._search is None:
            raise ValueError("only backtracking has a tree to draw")
        switches, max_steps = self._search
        return _native.Search(*switches).tree(max_steps)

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
    n, max_steps = integer("n", n), integer("max_steps", max_steps)
    switches = (n, pruning, half, forward_check, parity, first, torus, order, middle_out)
    search = _native.Search(*switches)
    if method == "backtrack":
        return Trace(*search.trace(max_steps), None, (switches, max_steps))
    if search != _native.Search(n):
        raise ValueError('switches such as half and order are for the method "backtrack"')
    if isinstance(method, str) and method not in get_args(_Name):
        names = ", ".join(get_args(_Name))
        raise ValueError(f"method must be backtracking, or a local or genetic search: {names}")
    chosen, seed = _methods.chosen(method, seed)
    return Trace(*chosen.trace(n, max_steps, job()), seed)
