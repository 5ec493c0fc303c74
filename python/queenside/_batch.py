"""Many boards or instances at once, as rows for pandas."""

import os
import pathlib
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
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
    job(threads, time_limit)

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
    for file in (file for path in _arguments.paths("a file", files) for file in _within(path)):
        unreadable = blank | {"file": os.fspath(file), "verdict": "unreadable"}
        try:
            items = read(text_of(file))
        except OSError as error:
            rows.append(unreadable | {"detail": error.strerror})
            continue
        for line, label, doubts, item in items:
            for doubt in doubts:
                warnings.warn(f"{file}: {doubt}", stacklevel=3)
            found = {"detail": item} if isinstance(item, str) else row(item)
            rows.append(unreadable | {"line": line, "label": label} | found)
    return rows


def _within(path: str | pathlib.Path) -> Iterator[pathlib.Path]:
    path = pathlib.Path(path)
    entries = sorted(path.iterdir()) if path.is_dir() else []
    if not entries:
        yield path
    for entry in entries:
        # A pipe would never end, and a link to a folder may lead in a circle.
        is_plain = entry.is_file() or (entry.is_dir() and not entry.is_symlink())
        if is_plain and not entry.name.startswith("."):
            yield from _within(entry)
        else:
            warnings.warn(f"passed over {entry}", stacklevel=1)
