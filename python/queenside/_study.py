"""Experiments on the search, as rows."""

import base64
import html
import warnings
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from ._call import Call, OnProgress
from ._picture import HasPicture

Cell: TypeAlias = int | float | bool | str | None
Topic: TypeAlias = Literal[
    "pruning",
    "symmetry",
    "forward-checking",
    "first-solution",
    "methods",
    "products",
    "ordering",
    "local-search",
    "phase-transition",
    "growth",
]

_ROWS_SHOWN = 60


class Table(list[dict[str, Cell]], HasPicture):
    """A list of dicts, one for each row, which `pandas.DataFrame` and `csv.DictWriter` take.

    A notebook shows the figures as they were measured, with their chart, which is its picture.
    """

    title: str
    reading: str
    """How to read the figures."""

    seed: int | None
    """The first seed, if the study uses chance."""

    def __init__(self, table: Any, seed: int | None = None) -> None:
        super().__init__(table["rows"])
        self.title, self.reading, self.seed = table["title"], table["reading"], seed
        self._chart, self._shown = table["svg"], [table["headings"], *table["texts"][:_ROWS_SHOWN]]
        if len(self) > _ROWS_SHOWN:
            self._shown[-2:] = [["..."] * len(table["headings"]), table["texts"][-1]]

    def _draw(self) -> str:
        return str(self._chart)

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

        headings, *rows = self._shown
        body = "".join(line("td", row) for row in rows)
        chart = base64.b64encode(self._chart.encode()).decode()
        return (
            f"<table><caption>{html.escape(self.title)}</caption>"
            f"<thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"
            f"<p>{html.escape(self.reading)}</p>"
            f'<img alt="Chart of the table" src="data:image/svg+xml;base64,{chart}">'
        )


def study(
    topic: Topic,
    *,
    sizes: Iterable[int] | None = None,
    seed: int | None = None,
    runs: int | None = None,
    time_per_run: float | None = None,
    kind: Literal["blocked", "queens", "diagonals"] | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Table:
    """Run an experiment at each of the board `sizes`, by default some small ones.

    Three topics make `runs` runs for each row, on the seeds from `seed` up: "methods" (10),
    "local-search" (1,000) and "phase-transition" (100). In the first and the last, a run gives up
    after `time_per_run` seconds (2). `kind` is that of the clues in "phase-transition" ("blocked").
    In "growth", `runs` is the samples behind each estimate (300).

    A study that could take hours gives a `RuntimeWarning` first.

    >>> [row["pruned_nodes"] for row in study("pruning", sizes=[7, 8])]
    [552, 2057]
    """
    call = Call(locals())
    if warning := call.run("study warning"):
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return Table(call.run("study"), call.job.seed())
