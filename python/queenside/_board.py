"""Boards."""

from __future__ import annotations

import json
import operator
import os
import reprlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, overload

from . import _columns, _native
from ._arguments import integer
from ._call import Call, built, frozen
from ._files import text_of
from ._picture import Drawable
from ._run import Run

Square: TypeAlias = tuple[int, int]
Format: TypeAlias = Literal["columns", "grid", "squares", "pairs", "fen", "json", "csv"]


@dataclass(frozen=True)
class Costs(Drawable):
    """What hill climbing sees. It prints as a grid, and draws as a board of up to 64 rows."""

    attacking_pairs: int
    """As the board stands."""
    squares: tuple[tuple[int, ...], ...]
    """By row and column, the attacking pairs with that row's queen on that square."""
    best: tuple[tuple[int, int], ...]
    """The moves that leave the fewest, each as (row, column)."""
    _text: str = field(repr=False, compare=False)
    _svg: str | None = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text

    def _draw(self) -> str:
        if self._svg is None:
            raise ValueError(f"a picture of costs has up to {_native.MAX_CHEQUERED_N} rows")
        return self._svg


class _Clues(Protocol):
    """The instance that a board completes, which its picture shows."""

    _inner: _native.Instance


@total_ordering
class Board(Sequence[int], Drawable):
    """One queen in each row: an immutable sequence of their columns, from 0.

    It is made from a list, a numpy array or any other iterable, or from a matrix of 0 and 1, and
    takes four bytes a row. It equals a list or tuple of the same columns. Its queens may attack
    each other: see `verify`.

    A solution under other rules keeps them. Unless it has one piece in each row, it is no sequence,
    and its squares are in `queens`.
    """

    __slots__ = ("_clues", "_other", "_packed", "_run")
    _packed: bytes
    _other: str | None
    """Under other rules, the whole board as JSON."""
    _run: Run | None
    _clues: _Clues | None

    def __init__(self, columns: Iterable[SupportsIndex] | _columns.Matrix) -> None:
        self._packed = packed(columns, partial=False)
        self._run = self._clues = self._other = None

    @staticmethod
    def _of(found: bytes | str, run: Run | None = None, clues: _Clues | None = None) -> Board:
        board = Board.__new__(Board)
        board._run, board._clues = run, clues
        if isinstance(found, bytes):
            board._packed, board._other = found, None
        else:
            columns = json.loads(found).get("columns", [None])
            board._packed = b"" if None in columns else array("I", columns).tobytes()
            board._other = found
        return board

    @property
    def queens(self) -> list[Square]:
        """The pieces as (row, column), in reading order."""
        found: Any = json.loads(self._other) if self._other else {"columns": self}
        squares = found.get("queens") or enumerate(found["columns"])
        return [(row, column) for row, column in squares if column is not None]

    @property
    def _given(self) -> _native._Board:
        return (self._other, "{}") if self._other else self._packed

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
        text = _native.write_board(self._given, format, str(integer("base", base, 0, 1)))
        return text.rstrip("\n")

    def orbit(self) -> list[Board]:
        """The different turns and mirror images of a solution, in lexicographic order.

        The first is the same for all of them, so it can stand for the class.
        """
        return [Board._of(image) for image in _native.orbit(self._given)]

    def costs(self) -> Costs:
        """The attacking pairs after each move of a queen within her row, for up to 1,000 rows."""
        report, text, picture = _native.costs(self._given)
        found = json.loads(report)
        return built(Costs, found, squares=frozen(found["costs"]), _text=text, _svg=picture)

    @property
    def _is_sequence(self) -> bool:
        return bool(self._packed or not self._other)

    def _view(self) -> memoryview:
        if not self._is_sequence:
            raise TypeError("this board has not one piece in each row; its squares are in .queens")
        return memoryview(self._packed).cast("I")

    def _draw(self) -> str:
        return _native.draw_board(self._given, self._clues._inner if self._clues else None)

    def __len__(self) -> int:
        return len(self._view())

    def __bool__(self) -> bool:
        return bool(self._packed or self._other)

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
        return numpy.frombuffer(self._view(), "=u4").astype("int64" if dtype is None else dtype)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board):
            return (self._packed or self._other) == (other._packed or other._other)
        if isinstance(other, list | tuple):
            return self._is_sequence and len(self) == len(other) and list(self) == list(other)
        return NotImplemented

    def __lt__(self, other: Sequence[int]) -> bool:
        if isinstance(other, Board | list | tuple):
            return list(self) < list(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self) if self._is_sequence else self._other)

    def __reduce__(self) -> tuple[object, ...]:
        return Board._of, (self._other or self._packed, self._run, self._clues)

    def __repr__(self) -> str:
        if not self._is_sequence:
            return f"<Board with pieces on {reprlib.repr(self.queens)}>"
        if len(self) <= _native.MAX_CHEQUERED_N:
            return f"Board({list(self)})"
        return f"<Board of {len(self)} rows: {', '.join(map(str, self[:8]))}, ...>"

    def __str__(self) -> str:
        side = max(size_of(json.loads(self._other))) if self._other else len(self)
        return self.text("grid") if 0 < side <= _native.MAX_CHEQUERED_N else repr(self)


def packed(board: _columns.Columns | _columns.Matrix, *, partial: bool) -> bytes:
    if isinstance(board, Board) and board._other:
        raise ValueError("this takes only a board under the standard rules")
    return board._packed if isinstance(board, Board) else _columns.pack(board, partial=partial)


def size_of(rules: dict[str, Any]) -> tuple[int, int]:
    rows, columns = rules.get("size") or [rules["n"]] * 2
    return rows, columns


def given(board: _columns.Columns | _columns.Matrix) -> tuple[_native._Board, int]:
    """Any arrangement of queens, and its number of rows."""
    if isinstance(board, Board) and board._other:
        return board._given, size_of(json.loads(board._other))[0]
    if matrix := _columns.marked("a board", board):
        return matrix, matrix[0]
    columns = packed(board, partial=True)
    return columns, len(columns) // 4
