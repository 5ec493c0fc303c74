"""Many boards or instances at once, as rows for pandas."""

import json
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Extract, Path, Piece, Size, paths, real
from ._board import Board, Square
from ._call import Call
from ._files import text_of
from ._instance import Instance, inner, run_of

Row: TypeAlias = dict[str, Any]


def verify_all(
    files: Path | Iterable[Path],
    *,
    instance: Instance | None = None,
    puzzles: str | os.PathLike[str] | None = None,
    n: Size | None = None,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    base: Literal[0, 1] | None = None,
    extract: Extract | None = None,
    answer: str | int | None = None,
    label: str | int | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
    wall_mark: str | None = None,
) -> list[Row]:
    """Check every answer in some files and folders, such as the class lists of a form.

    Each row has `file`, `line`, `label`, `verdict`, `n`, `queens`, `attacking_pairs` and `detail`.
    What cannot be read, is blank, or is not of size `n` is "unreadable". A title or a header is
    "skipped".

    `puzzles` is JSON Lines, or a `pathlib.Path` to some: each answer is then held to the puzzle
    that its label names.

    `answer` and `label` name a JSON field, or a column by its header or its number from 1; "A..B"
    is a run of columns. `extract` picks "all" the whole boards, or the "last", out of each cell,
    JSON string or text file. The other arguments are as for `Instance` and its `parse`.
    """
    call = Call(locals(), "files", "instance", puzzles=puzzles and text_of(puzzles))
    found = _native.verify_all(paths("a file", files), call.options, inner(instance), call.job)
    return _rows(found)


def complete_all(
    files: Path | Iterable[Path],
    *,
    count: bool = False,
    explain: bool = False,
    grade: bool = False,
    n: Size | None = None,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    base: Literal[0, 1] | None = None,
    answer: str | int | None = None,
    label: str | int | None = None,
    first_diagonals: int | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
    wall_mark: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[Row]:
    """Complete every instance in some files and folders, with `time_limit` seconds for each.

    They are read as by `verify_all`. Each row has `file`, `line`, `label`, `verdict`, `n`, `nodes`,
    `board`, `seconds` and `detail`. The verdict is "solved", "impossible", "gave_up", "unreadable"
    or "skipped". With `count`, a row has `total` for `nodes` and `board`, and is "counted" unless
    that is 0. With `grade`, it has `grade` and `score`.
    """
    call = Call(locals(), "files", "time_limit")
    seconds = None if time_limit is None else real("time_limit", time_limit)
    return _rows(_native.complete_all(paths("a file", files), call.options, seconds, call.job))


def _rows(found: "_native._Rows") -> list[Row]:
    columns, listed, passed_over = found
    for path in passed_over:
        warnings.warn(f"passed over {path}", stacklevel=3)
    rows = []
    for file, cells, solved in listed:
        line, label, verdict, report, detail = json.loads(cells)
        row = {"file": os.fspath(file), "line": line, "label": label, "verdict": verdict}
        # A rectangle has a size in place of n.
        fields = {"n": report.get("size")} | report if report else {}
        row |= {column: fields.get(column) for column in columns}
        if "nodes" in columns:
            row["board"] = solved and Board._of(solved[0], run_of(report), Instance._of(solved[1]))
        rows.append(row | {"detail": detail})
    return rows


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
    n: Size | None = None,
    instance: Instance | None = None,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    base: Literal[0, 1] | None = None,
    extract: Extract | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
    wall_mark: str | None = None,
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
    options = Call(locals(), "answer", "instance").options
    fields: list[Any] = json.loads(_native.check(_text(answer), options, inner(instance)))
    fields[3:4] = [list(map(tuple, queens)) for queens in fields[3:4]]
    return Check(*fields)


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
