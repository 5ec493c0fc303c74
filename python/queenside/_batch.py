"""Many boards or instances at once, as rows for pandas."""

import os
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from . import _arguments, _native
from ._arguments import Extract, Path
from ._board import Board, Square
from ._instance import Instance
from ._job import job
from ._run import Run

Row: TypeAlias = dict[str, Any]
_Figures = TypeVar("_Figures")


def verify_all(
    files: Path | Iterable[Path],
    *,
    instance: Instance | None = None,
    n: int | None = None,
    base: Literal[0, 1] | None = None,
    extract: Extract | None = None,
    answer: str | int | None = None,
    label: str | int | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
) -> list[Row]:
    """Check every answer in some files and folders, such as the class lists of a form.

    Each row has `file`, `line`, `label`, `verdict`, `n`, `queens`, `attacking_pairs` and `detail`.
    What cannot be read, is blank, or is not of size `n` is "unreadable". A title or a header is
    "skipped".

    `answer` and `label` name a JSON field, or a column by its header or its number from 1; "A..B"
    is a run of columns. `extract` picks "all" the whole boards, or the "last", out of each cell,
    JSON string or text file. The other arguments are as for `Instance.parse`.
    """
    clues = None if instance is None else Instance(instance)._inner
    reading = _arguments.reading(n, base, queen_mark, blocked_mark, extract, answer, label)
    found = _native.verify_all(_arguments.paths("a file", files), reading, clues, job())
    return _rows(found, ["n", "queens", "attacking_pairs"], lambda figures: figures)


def complete_all(
    files: Path | Iterable[Path],
    *,
    count: bool = False,
    explain: bool = False,
    n: int | None = None,
    base: Literal[0, 1] | None = None,
    answer: str | int | None = None,
    label: str | int | None = None,
    first_diagonals: int | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[Row]:
    """Complete every instance in some files and folders, with `time_limit` seconds for each.

    They are read as by `verify_all`. Each row has `file`, `line`, `label`, `verdict`, `n`, `nodes`,
    `board`, `seconds` and `detail`. The verdict is "solved", "impossible", "gave_up", "unreadable"
    or "skipped". With `count`, a row has `total` for `nodes` and `board`, and is "counted" unless
    two clues clash.
    """
    if count and explain:
        raise ValueError("give count or explain, not both")
    found = _native.complete_all(
        _arguments.paths("a file", files),
        _arguments.reading(n, base, queen_mark, blocked_mark, None, answer, label),
        "count" if count else "explain" if explain else "complete",
        _arguments.optional_integer("first_diagonals", first_diagonals),
        _arguments.optional_real("time_limit", time_limit),
        job(threads),
    )

    def figures(attempted: "_native._Attempted") -> tuple[object, ...]:
        inner, seconds, total, effort, packed = attempted
        if count or effort is None:
            return inner.n(), total, seconds
        run = Run(effort[0], "nodes", None, None, swaps=effort[1])
        board = None if packed is None else Board._of(packed, run, Instance._of(inner))
        return inner.n(), run.work, board, seconds

    names = ["n", "total", "seconds"] if count else ["n", "nodes", "board", "seconds"]
    return _rows(found, names, figures)


def _rows(
    found: "_native._Rows[_Figures]",
    names: list[str],
    figures: Callable[[_Figures], Iterable[object]],
) -> list[Row]:
    rows, passed_over = found
    for path in passed_over:
        warnings.warn(f"passed over {path}", stacklevel=3)
    return [
        {"file": os.fspath(file), "line": line, "label": label, "verdict": verdict}
        | dict(zip(names, [None] * len(names) if own is None else figures(own), strict=True))
        | {"detail": detail}
        for file, line, label, verdict, detail, own in rows
    ]


@dataclass(frozen=True)
class Check:
    """What `check` found. It is true for a solution, and a list of them makes a pandas frame."""

    verdict: Literal["solution", "incomplete", "invalid", "unreadable"]
    detail: str | None
    """The first fault, or why the answer is unreadable."""
    n: int | None = None
    queens: list[Square] | None = None
    """Each as (row, column), from 0."""
    attacking_pairs: int | None = None

    def __bool__(self) -> bool:
        return self.verdict == "solution"


def check(
    answer: object,
    *,
    n: int | None = None,
    instance: Instance | None = None,
    base: Literal[0, 1] | None = None,
    extract: Extract | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
) -> Check:
    """Give one answer of a data set a verdict. Nothing that the answer holds makes it raise.

    A string is always the text itself, and never the name of a file. Any other value is read as it
    prints, and None or NaN is no answer. With `extract="last"` the answer is the last whole board
    in the text. Give `n`, or else a solution of any size passes.

    >>> check("I would try 1 2 3 4. No: **[2, 4, 1, 3]**", n=4, extract="last").verdict
    'solution'
    >>> check("I cannot help with that.", n=4).verdict
    'unreadable'
    """
    clues = None if instance is None else Instance(instance)._inner
    reading = _arguments.reading(n, base, queen_mark, blocked_mark, extract)
    verdict, detail, board = _native.check(_text(answer), reading, clues)
    return Check(verdict, detail, *(board or ()))


def _text(answer: object) -> str:
    if isinstance(answer, bytes):
        return _native.decode(answer)
    try:
        # numpy leaves out the middle of a long array.
        text = str(getattr(answer, "tolist", lambda: answer)())
    except (ValueError, RecursionError):  # Python refuses to print a huge number or a deep list.
        return "..."
    is_missing = not isinstance(answer, str) and text in ("None", "nan", "<NA>")
    return "" if is_missing else text.encode(errors="replace").decode()
