"""Checking a board."""

import json
import os
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import _columns, _native
from ._arguments import Piece, Size
from ._board import Board, Square, given
from ._call import Call, built, frozen
from ._files import text_of
from ._instance import Instance, inner
from ._picture import Drawable

# A smaller board is checked too soon to need a worker thread.
_LARGE = 1 << 18


class Conflict(NamedTuple):
    """Two queens, each as (row, column), and the line that they share."""

    first: Square
    second: Square
    line: Literal["row", "column", "diagonal", "anti-diagonal", "knight", "corner", "region"]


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
    n: Size | None = None,
    instance: Instance | None = None,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    walls: str | None = None,
) -> Verdict:
    """Check a board, in linear time.

    `board` is a sequence of columns from 0, with None for an empty row; a matrix of 0 and 1; or
    text in any notation, or a `pathlib.Path` to some. `n` is the size that it must have, which text
    such as "b4 d5" does not show. With an `instance`, it must keep those rules and clues too.
    The rest give other rules, as for an `Instance`, with `walls` as chess names.

    >>> verify([0, 2, 1]).conflicts
    (Conflict(first=(1, 2), second=(2, 1), line='anti-diagonal'),)
    """
    options, clues = Call(locals(), "board", "instance").options, inner(instance)
    source: _native._Board
    is_square = isinstance(n, int | None) and (instance is None or "n" in Instance(instance).rules)
    if isinstance(board, str | os.PathLike):
        text = text_of(board)
        source, size = (text, options), max(len(text), n if isinstance(n, int) else 0)
    elif isinstance(board, Board) and board._other:
        source, size = (board._other, options), len(board._other)
    elif pieces is not None or piece or torus or walls or not is_square:
        rows = json.loads(Call({}, rows=_columns.listed(board)).options)["rows"]
        text = json.dumps(rows if rows and isinstance(rows[0], list) else {"columns": rows})
        source, size = (text, options), len(text)
    else:
        source, size = given(board)
        if n not in (None, size):
            raise ValueError(f"the board has {size} rows, not {n}")
    report = json.loads(_native.verify(source, clues, Call({}).job if size >= _LARGE else None))
    conflicts = tuple(Conflict(*map(frozen, attack.values())) for attack in report["attacks"])
    broken = tuple(report.get("faults", ()))
    return built(Verdict, report, conflicts=conflicts, broken_clues=broken, _board=source)
