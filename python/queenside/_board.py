"""Boards."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import total_ordering
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, overload

from . import _columns, _native
from ._arguments import integer
from ._call import Call, built, frozen
from ._costs import Costs
from ._files import text_of
from ._picture import Drawable
from ._run import Run

Square: TypeAlias = tuple[int, int]
Format: TypeAlias = Literal["columns", "grid", "squares", "pairs", "fen", "json", "csv"]


class _Clues(Protocol):
    """The instance that a board completes, which its picture shows."""

    _inner: _native.Instance


@total_ordering
class Board(Sequence[int], Drawable):
    """One queen in each row: an immutable sequence of their columns, from 0.

    It is made from a list, a numpy array or any other iterable, or from a matrix of 0 and 1, and
    takes four bytes a row. It equals a list or tuple of the same columns. Its queens may attack
    each other: see `verify`.
    """

    __slots__ = ("_clues", "_packed", "_run")
    _packed: bytes
    _run: Run | None
    _clues: _Clues | None

    def __init__(self, columns: Iterable[SupportsIndex] | _columns.Matrix) -> None:
        self._packed = packed(columns, partial=False)
        self._run = self._clues = None

    @staticmethod
    def _of(columns: bytes, run: Run | None = None, clues: _Clues | None = None) -> Board:
        board = Board.__new__(Board)
        board._packed, board._run, board._clues = columns, run, clues
        return board

    @staticmethod
    def parse(
        text: str | os.PathLike[str],
        *,
        base: Literal[0, 1] | None = None,
        queen_mark: str | None = None,
    ) -> Board:
        """Read a board in any notation. Text that has two meanings raises `ValueError`.

        `base` settles numbers that could count from 0 or 1. `queen_mark` is a character that
        stands for a queen in a grid. A `pathlib.Path` names a file that holds the text.
        """
        return Board._of(_native.read_board(text_of(text), Call(locals(), "text").options))

    @property
    def run(self) -> Run | None:
        """How `solve` or `complete` found this board, if either did."""
        return self._run

    def text(self, format: Format = "columns", *, base: Literal[0, 1] = 0) -> str:
        """The board in a notation. `base` applies to "columns" and "pairs"."""
        return _native.write_board(self._packed, format, str(integer("base", base, 0, 1))).rstrip(
            "\n"
        )

    def orbit(self) -> list[Board]:
        """The different turns and mirror images of a solution, in lexicographic order.

        The first is the same for all of them, so it can stand for the class.
        """
        return [Board._of(image) for image in _native.orbit(self._packed)]

    def costs(self) -> Costs:
        """The attacking pairs after each move of a queen within her row, for up to 1,000 rows."""
        report, text, picture = _native.costs(self._packed)
        found = json.loads(report)
        return built(Costs, found, squares=frozen(found["costs"]), _text=text, _svg=picture)

    def _view(self) -> memoryview:
        return memoryview(self._packed).cast("I")

    def _draw(self) -> str:
        return _native.draw_board(self._packed, self._clues._inner if self._clues else None)

    def __len__(self) -> int:
        return len(self._packed) // 4

    @overload
    def __getitem__(self, row: SupportsIndex) -> int: ...
    @overload
    def __getitem__(self, row: slice) -> list[int]: ...
    def __getitem__(self, row: SupportsIndex | slice) -> int | list[int]:
        if isinstance(row, slice):
            return list(self._view()[row])
        try:
            return self._view()[operator.index(row)]
        except IndexError:
            raise IndexError(f"row out of range on a board of {len(self)} rows") from None

    def __iter__(self) -> Iterator[int]:
        return iter(self._view())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        if copy is False:
            raise ValueError("a board can only be copied to an array")
        # Signed, so that differences of columns come out right.
        return numpy.frombuffer(self._packed, "=u4").astype("int64" if dtype is None else dtype)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board):
            return self._packed == other._packed
        if isinstance(other, list | tuple):
            return len(self) == len(other) and list(self) == list(other)
        return NotImplemented

    def __lt__(self, other: Sequence[int]) -> bool:
        if isinstance(other, Board | list | tuple):
            return list(self) < list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return Board._of, (self._packed, self._run, self._clues)

    def __repr__(self) -> str:
        if len(self) <= _native.MAX_CHEQUERED_N:
            return f"Board({list(self)})"
        return f"<Board of {len(self)} rows: {', '.join(map(str, self[:8]))}, ...>"

    def __str__(self) -> str:
        return self.text("grid") if 0 < len(self) <= _native.MAX_CHEQUERED_N else repr(self)


def packed(board: _columns.Columns | _columns.Matrix, *, partial: bool) -> bytes:
    return board._packed if isinstance(board, Board) else _columns.pack(board, partial=partial)


def given(board: _columns.Columns | _columns.Matrix) -> tuple[_native._Board, int]:
    """Any arrangement of queens, and its number of rows."""
    if matrix := _columns.marked("a board", board):
        return matrix, matrix[0]
    columns = packed(board, partial=True)
    return columns, len(columns) // 4
