"""Turns lists, arrays and matrices into the forms that the native module takes."""

from array import array
from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from numbers import Integral, Real
from typing import Any, SupportsIndex, TypeAlias

from . import _arguments, _native

Columns: TypeAlias = Iterable[SupportsIndex | float | None]
Matrix: TypeAlias = Iterable[Iterable[float]]


def marked(
    name: str, matrix: Any, size: tuple[int, int] | None = None
) -> tuple[int, list[tuple[int, int]]] | None:
    """The rows of a matrix of 0 and 1 and the places of its ones, or None if it is flat.

    It must be square, unless it has a `size`.
    """
    if getattr(matrix, "ndim", 0) >= 2:
        cells = matrix.__array__()
        shape, is_binary = cells.shape, bool(((cells == 0) | (cells == 1)).all())
        ones = list(zip(*(index.tolist() for index in cells.nonzero()), strict=True))
    elif isinstance(matrix, list | tuple) and matrix and all(map(_is_row, matrix)):
        shape = (len(matrix), *set(map(len, matrix)))
        is_binary = all(cell in (0, 1) for row in matrix for cell in row)
        ones = [
            (at, column) for at, row in enumerate(matrix) for column, cell in enumerate(row) if cell
        ]
    else:
        return None
    if shape != (size or (shape[0], shape[0])) or not is_binary:
        form = "{} x {}".format(*size) if size and size[0] != size[1] else "square"
        raise ValueError(
            f"{name} as a matrix must be {form} and hold only 0 and 1; its shape is {shape}"
        )
    return shape[0], ones


def _is_row(row: object) -> bool:
    return getattr(row, "ndim", 0) == 1 or (isinstance(row, Sequence) and not isinstance(row, str))


def pack(columns: Any, *, partial: bool) -> bytes:
    """With `partial`, None or NaN stands for a row that has no queen."""
    if matrix := marked("a board", columns):
        if [row for row, _ in matrix[1]] != list(range(matrix[0])):
            raise ValueError(
                "a Board has one queen in each row; verify and Instance take other boards"
            )
        columns = [column for _, column in matrix[1]]
    _check_order(columns)
    if hasattr(columns, "__array__") and not hasattr(columns, "mask"):
        numpy_array = columns.__array__()
        if numpy_array.ndim != 1:
            raise _arguments.wrong_type("a board", "a sequence of columns", columns)
        n = _rows(numpy_array)
        if n and numpy_array.dtype.kind in "iu" and 0 <= numpy_array.min() <= numpy_array.max() < n:
            return bytes(numpy_array.astype("=u4").tobytes())

    if isinstance(columns, Sized):
        _rows(columns)
    values = list(columns)
    n = len(values)
    if not (set(map(type, values)) == {int} and 0 <= min(values) <= max(values) < n):
        values = [_column(row, at, n, partial) for row, at in enumerate(_gaps(columns, values))]
    return array("I", values).tobytes()


def listed(board: Any) -> list[Any]:
    """The columns of any board, with None for an empty row, or the rows of its matrix."""
    if getattr(board, "ndim", 0) >= 2:
        return list(board.__array__())
    _check_order(board)
    return _gaps(board, list(board))


def _check_order(columns: object) -> None:
    """Some things can be iterated, but not as columns in the order of their rows."""
    if isinstance(columns, str | bytes | Set | Mapping) or not isinstance(columns, Iterable):
        raise _arguments.wrong_type("a board", "a sequence of columns", columns)


def _gaps(columns: object, values: list[Any]) -> list[Any]:
    """The `values` of `columns`, with None for each that is missing."""
    if hasattr(columns, "fillna") or any(map(_is_missing, values)):
        return [_from_series(value) for value in values]
    return values


def _is_missing(value: object) -> bool:
    return type(value).__name__ == "NAType" or (_is_float(value) and value != value)


def _from_series(value: Any) -> object:
    """One missing value makes floats of the integers in its series, and in the rest of a table."""
    if _is_missing(value):
        return None
    return int(value) if _is_float(value) and value % 1 == 0 else value


def _is_float(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral)


def _rows(columns: Sized) -> int:
    return _arguments.integer("the number of rows", len(columns), 0, _native.MAX_N)


def _column(row: int, value: object, n: int, partial: bool) -> int:
    if value is None and partial:
        return _native.EMPTY_ROW
    try:
        return _arguments.integer(f"the column in row {row}", value, 0, n - 1)
    except ValueError as error:
        hint = ", and an empty row is None" if partial else ""
        raise ValueError(f"{error} (rows and columns count from 0{hint})") from None
