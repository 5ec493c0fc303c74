"""Checking a board."""

import json
import os
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import _arguments, _columns, _native
from ._board import Square, given
from ._call import Call, built, frozen
from ._files import text_of
from ._instance import Instance, inner
from ._picture import Drawable

# A smaller board is checked within milliseconds, so it needs no worker thread.
_LARGE = 1 << 18


class Conflict(NamedTuple):
    """Two queens, each as (row, column), and the line that they share."""

    first: Square
    second: Square
    line: Literal["row", "column", "diagonal", "anti-diagonal"]


@dataclass(frozen=True)
class Verdict(Drawable):
    """What `verify` found. It is true for a solution, and draws the board with its attacks."""

    status: Literal["solution", "incomplete", "invalid"]
    """An incomplete board has empty rows and no attacks. It may or may not have a completion."""
    attacking_pairs: int
    conflicts: tuple[Conflict, ...]
    """The first of those pairs, ten at most."""
    class_size: int | None
    """For a solution, the number of boards in its orbit."""
    toroidal: bool | None
    """For a solution, whether it stays one when the diagonals wrap round the edges."""
    _board: "_native._Board" = field(repr=False, compare=False)
    broken_clues: tuple[str, ...]
    """The first ten clues of the instance that it does not keep, in words. Any makes it invalid."""

    def __bool__(self) -> bool:
        return self.status == "solution"

    def _draw(self) -> str:
        return _native.draw_board(self._board, None)


def verify(
    board: _columns.Columns | _columns.Matrix | str | os.PathLike[str],
    *,
    n: int | None = None,
    instance: Instance | None = None,
) -> Verdict:
    """Check a board, in linear time.

    `board` is a sequence of columns from 0, with None for an empty row; a matrix of 0 and 1; or
    text in any notation, or a `pathlib.Path` to some. `n` is the size that it must have, which text
    such as "b4 d5" does not show. With an `instance`, it must keep those clues too.

    >>> verify([0, 2, 1]).conflicts
    (Conflict(first=(1, 2), second=(2, 1), line='anti-diagonal'),)
    """
    clues, n = inner(instance), None if n is None else _arguments.integer("n", n)
    source: _native._Board
    if isinstance(board, str | os.PathLike):
        text, call = text_of(board), Call({}, n=clues.n() if n is None and clues else n)
        source, size = (text, call.options), max(len(text), n or 0)
    else:
        source, size = given(board)
        if n not in (None, size):
            raise ValueError(f"the board has {size} rows, not {n}")
    report = json.loads(_native.verify(source, clues, Call({}).job if size >= _LARGE else None))
    conflicts = tuple(Conflict(*map(frozen, attack.values())) for attack in report["attacks"])
    broken = tuple(report.get("faults", ()))
    return built(Verdict, report, conflicts=conflicts, broken_clues=broken, _board=source)
