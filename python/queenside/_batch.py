"""Many boards or instances at once, as rows for pandas."""

import os
import time
import warnings
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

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


def verify_all(files: Path | Iterable[Path], *, instance: Instance | None = None) -> list[Row]:
    """Check every board in some files and folders, in any notation.

    Each row has `file`, `line`, `label`, `verdict`, `n`, `attacking_pairs` and `detail`. What
    cannot be read is a row too, whose verdict is "unreadable".
    """
    clues = None if instance is None else Instance(instance)._inner

    def row(board: tuple[int, list[tuple[int, int]], list[tuple[int, int]]]) -> Row:
        verdict = verdict_on(board, _native.verify(board, clues, None))
        attacks = (f"{a} and {b} share a line: {line}" for a, b, line in verdict.conflicts)
        return {
            "verdict": verdict.status,
            "n": board[0],
            "attacking_pairs": verdict.attacking_pairs,
            "detail": next(
                attacks, next((f"breaks {clue}" for clue in verdict.broken_clues), None)
            ),
        }

    return _rows(files, lambda text: _native.read_boards(text, clues), row, ["attacking_pairs"])


def complete_all(
    files: Path | Iterable[Path], *, threads: int | None = None, time_limit: float | None = None
) -> list[Row]:
    """Complete every instance in some files and folders, with `time_limit` seconds for each.

    Each row has `file`, `line`, `label`, `verdict`, `n`, `nodes`, `seconds`, `board` and `detail`.
    The verdict is "solved", "impossible", "gave_up" or "unreadable".
    """
    job(threads, time_limit)  # A bad argument is an error, and not a row for each instance.

    def row(inner: _native.Instance) -> Row:
        start = time.perf_counter()
        end: Board | ImpossibleError | GaveUpError
        try:
            end = complete(Instance._of(inner), threads=threads, time_limit=time_limit)
            found: Row = {"verdict": "solved", "board": end}
        except ImpossibleError as error:
            end, why = error, error.explanation
            found = {"verdict": "impossible", "detail": why and str(why)}
        except GaveUpError as error:
            end, found = error, {"verdict": "gave_up", "detail": str(error)}
        effort = {"nodes": end.run and end.run.work, "seconds": time.perf_counter() - start}
        return found | effort | {"n": inner.n()}

    return _rows(files, _native.read_instances, row, ["nodes", "seconds", "board"])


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
