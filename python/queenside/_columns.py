"""Packs lists and arrays of columns into the four bytes a row that the native module takes."""

from array import array
from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any, SupportsIndex, TypeAlias

from . import _arguments, _native

Columns: TypeAlias = Iterable[SupportsIndex | None]


def pack(columns: Any, *, partial: bool) -> bytes:
    """With `partial`, None stands for a row that has no queen."""
    # These can be iterated, but not as columns in the order of their rows.
    if isinstance(columns, str | bytes | Set | Mapping) or not isinstance(columns, Iterable):
        raise _arguments.wrong_type("a board", "a sequence of columns", columns)
    if hasattr(columns, "__array__") and not hasattr(columns, "mask"):
        numpy_array = columns.__array__()
        if numpy_array.ndim != 1:
            raise ValueError(
                f"a board is one column for each row, not an array of shape {numpy_array.shape}"
            )
        n = _rows(numpy_array)
        if n and numpy_array.dtype.kind in "iu" and 0 <= numpy_array.min() <= numpy_array.max() < n:
            return bytes(numpy_array.astype("=u4").tobytes())

    if isinstance(columns, Sized):
        _rows(columns)
    values = list(columns)
    n = len(values)
    if not (set(map(type, values)) == {int} and 0 <= min(values) <= max(values) < n):
        values = [_column(row, value, n, partial) for row, value in enumerate(values)]
    return array("I", values).tobytes()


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
