"""Many boards or instances at once, as rows for pandas."""

import os
import time
import warnings
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias, TypeVar

from . import _arguments, _native
from ._arguments import Path
from ._board import Board
from ._complete import complete
from ._errors import GaveUpError
from ._files import text_of
from ._instance import ImpossibleError, Instance
from ._job import job
from ._verify import verdict_on

Row: TypeAlias = dict[str, Any]
_Item = TypeVar("_Item")


def verify_all(
    files: Path | Iterable[Path],
    *,
    instance: Instance | None = None,
    n: int | None = None,
    base: Literal[0, 1] | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
) -> list[Row]:
    """Check every board in some files and folders, read as by `Instance.parse`.

    Each row has `file`, `line`, `label`, `verdict`, `n`, `queens`, `attacking_pairs` and `detail`.
    What cannot be read, or is not of size `n`, is a row too, whose verdict is "unreadable".
    """
    clues = None if instance is None else Instance(instance)._inner
    reading = _arguments.reading(n, base, queen_mark, blocked_mark)

    def row(board: tuple[int, list[tuple[int, int]], list[tuple[int, int]]]) -> Row:
        verdict = verdict_on(board, _native.verify(board, clues, None))
        faults = [f"{a} and {b} share their {line}" for a, b, line in verdict.conflicts]
        faults += [f"breaks {clue}" for clue in verdict.broken_clues]
        return {
            "verdict": verdict.status,
            "n": board[0],
            "queens": len(board[1]),
            "attacking_pairs": verdict.attacking_pairs,
            "detail": next(iter(faults), None),
        }

    figures = ["queens", "attacking_pairs"]
    return _rows(files, lambda text: _native.read_boards(text, reading, clues), row, figures)


def complete_all(
    files: Path | Iterable[Path],
    *,
    count: bool = False,
    explain: bool = False,
    n: int | None = None,
    base: Literal[0, 1] | None = None,
    first_diagonals: int | None = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
) -> list[Row]:
    """Complete every instance in some files and folders, with `time_limit` seconds for each.

    They are read as by `Instance.parse`. Each row has `file`, `line`, `label`, `verdict`, `n`,
    `nodes`, `board`, `seconds` and `detail`. The verdict is "solved", "impossible", "gave_up" or
    "unreadable". With `count`, a row is "counted", and has `total` for `nodes` and `board`.
    """
    job(threads, time_limit)  # A bad argument is an error, and not a row for each instance.
    reading = _arguments.reading(n, base, queen_mark, blocked_mark)
    diagonals = _arguments.optional_integer("first_diagonals", first_diagonals)
    if count and explain:
        raise ValueError("give count or explain, not both")

    def counted(instance: Instance) -> Row:
        try:
            total = instance.count(threads=threads, time_limit=time_limit)
        except GaveUpError as error:
            return {"verdict": "gave_up", "detail": str(error)}
        return {"verdict": "counted", "total": total}

    def completed(instance: Instance) -> Row:
        end: Board | ImpossibleError | GaveUpError
        try:
            end = complete(instance, explain=explain, threads=threads, time_limit=time_limit)
            found: Row = {"verdict": "solved", "board": end}
        except ImpossibleError as error:
            end, why = error, error.explanation
            found = {"verdict": "impossible", "detail": why and str(why)}
        except GaveUpError as error:
            end, found = error, {"verdict": "gave_up", "detail": str(error)}
        return found | {"nodes": end.run and end.run.work}

    def row(inner: _native.Instance) -> Row:
        instance = Instance._of(inner if diagonals is None else inner.first_diagonals(diagonals))
        start = time.perf_counter()
        found = counted(instance) if count else completed(instance)
        return found | {"n": instance.n, "seconds": time.perf_counter() - start}

    figures = ["total", "seconds"] if count else ["nodes", "board", "seconds"]
    return _rows(files, lambda text: _native.read_instances(text, reading), row, figures)


def _rows(
    files: Path | Iterable[Path],
    read: Callable[[str], list[tuple[int, str | None, list[str], _Item | str]]],
    row: Callable[[_Item], Row],
    figures: list[str],
) -> list[Row]:
    blank = dict.fromkeys(["file", "line", "label", "verdict", "n", *figures, "detail"])
    rows = []
    found, passed_over = _native.find_files(_arguments.paths("a file", files))
    for path in passed_over:
        warnings.warn(f"passed over {path}", stacklevel=3)
    for file, fault in found:
        unreadable = blank | {"file": os.fspath(file), "verdict": "unreadable"}
        try:
            items = [] if fault else read(text_of(file))
        except OSError as error:
            items, fault = [], error.strerror or str(error)
        if fault:
            rows.append(unreadable | {"detail": fault})
        for line, label, doubts, item in items:
            for doubt in doubts:
                warnings.warn(f"{file}: {doubt}", stacklevel=3)
            try:
                fields = {"detail": item} if isinstance(item, str) else row(item)
            except (ValueError, MemoryError) as refusal:
                fields = {"detail": str(refusal)}
            rows.append(unreadable | {"line": line, "label": label} | fields)
    return rows
