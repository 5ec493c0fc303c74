"""Experiments on the search, as rows."""

from __future__ import annotations

import base64
import html
import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Literal, TypeAlias

from . import _arguments, _native
from ._job import OnProgress, job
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

    def __init__(self, table: _native._Table) -> None:
        super().__init__(dict(zip(table["keys"], row, strict=True)) for row in table["values"])
        self.title, self.reading = table["title"], table["reading"]
        self._chart = table["chart"]
        self._shown = [table["headings"], *table["texts"][:_ROWS_SHOWN]]
        if len(self) > _ROWS_SHOWN:
            self._shown[-2:] = [["..."] * len(table["keys"]), table["texts"][-1]]

    def _draw(self) -> str:
        return self._chart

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
    """Run an experiment at each of the board `sizes`, by default some that take seconds.

    Three topics make `runs` runs for each row, on the seeds from `seed` (0) up: "methods" (10),
    "local-search" (1,000) and "phase-transition" (100). In the first and the last, a run gives up
    after `time_per_run` seconds (2). `kind` is that of the clues in "phase-transition" ("blocked").
    In "growth", `runs` is the samples behind each estimate (300).

    A study that could take hours gives a `RuntimeWarning` first.

    >>> [row["pruned_nodes"] for row in study("pruning", sizes=[7, 8])]
    [552, 2057]
    """
    listed = None
    if sizes is not None:
        if isinstance(sizes, str) or not isinstance(sizes, Iterable):
            raise _arguments.wrong_type("sizes", "a list or range of integers", sizes)
        listed = [_arguments.integer("a size", n) for n in islice(sizes, _native.MAX_SIZES + 1)]
        if len(listed) > _native.MAX_SIZES:
            raise ValueError(f"a study takes at most {_native.MAX_SIZES} sizes")
    experiment = _native.Study(
        topic,
        listed,
        0 if seed is None else _arguments.seed(seed),
        _arguments.optional_integer("runs", runs),
        _arguments.optional_real("time_per_run", time_per_run),
        kind,
    )
    for name, value, topics in (
        ("runs", runs, ("methods", "local-search", "phase-transition", "growth")),
        ("time_per_run", time_per_run, ("methods", "phase-transition")),
        ("kind", kind, ("phase-transition",)),
    ):
        if value is not None and topic not in topics:
            raise ValueError(f"{name} is for the topic {' or '.join(map(repr, topics))}")
    if warning := experiment.warning():
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return Table(experiment.run(job(threads, time_limit, progress)))
