"""Recording a search, to replay or to draw."""

import html
import json
import pathlib
from dataclasses import dataclass, field
from typing import Literal

from . import _arguments, _native
from ._arguments import Path
from ._call import Call
from ._files import write_whole
from ._methods import Moving, Order, chosen
from ._picture import HasPicture

_Name = Literal["backtrack", "hill-climbing", "min-conflicts", "annealing", "genetic"]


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

    def save(self, path: Path) -> None:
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
