"""Turns the ways to give some squares into the two that the native module takes."""

import warnings
from collections.abc import Collection, Iterable, Set
from typing import Any, SupportsIndex, TypeAlias

from ._arguments import integer, wrong_type
from ._board import Square
from ._columns import marked

Squares: TypeAlias = Iterable[Iterable[SupportsIndex]] | str

_EXPECTED = '(row, column) pairs, a mask of the board, or chess names such as "b4 d5"'


def squares(name: str, given: Squares, size: tuple[int, int]) -> list[Square] | str:
    """Pairs that are on a board of this `size`, or chess names that are yet to be read."""
    if isinstance(given, str):
        if given.strip() and not any(map(str.isalpha, given)):
            raise ValueError(f"{name} must be {_EXPECTED}; give pairs as a list, and not as text")
        return given
    if not isinstance(given, Iterable):
        raise wrong_type(name, _EXPECTED, given)
    rows: Any = given if hasattr(given, "ndim") else list(given)
    if _is_mask(rows, *size):
        return (marked(name, rows, size) or (0, []))[1]
    if isinstance(rows, list) and rows and all(isinstance(square, str) for square in rows):
        return " ".join(rows)
    shape: tuple[int, ...] = getattr(rows, "shape", ())
    if len(shape) == 2 and shape[1] != 2:
        raise ValueError(f"{name} has the shape {shape}, but the board has {size[0]} rows")
    # What numpy.nonzero gives for two squares.
    if isinstance(given, tuple) and [getattr(row, "shape", 0) for row in rows] == [(2,), (2,)]:
        doubt = f"{name} is read as two pairs; for rows and then columns, give zip(*{name})"
        warnings.warn(doubt, stacklevel=3)
    return _pairs(name, rows, max(*size, 1) - 1)


def _is_mask(rows: Any, height: int, width: int) -> bool:
    """On a board of 2 columns, pairs have the shape of a mask, so only booleans make one."""
    if not 0 < len(rows) == height:
        return False
    first = next(iter(rows.__array__() if hasattr(rows, "ndim") else rows))
    if isinstance(first, str | Set) or not isinstance(first, Collection) or len(first) != width:
        return False
    return width != 2 or type(next(iter(first))).__name__ in ("bool", "bool_")


def _pairs(name: str, given: Iterable[object], last: int) -> list[Square]:
    a_row, a_column, pairs = f"a row in {name}", f"a column in {name}", []
    for square in given:
        if isinstance(square, str | Set) or not isinstance(square, Iterable):
            raise TypeError(f"{name} must be {_EXPECTED}, but holds a bare {type(square).__name__}")
        try:
            row, column = square
        except ValueError as error:
            raise ValueError(f"{name} must be {_EXPECTED}: {error}") from None
        pairs.append((integer(a_row, row, 0, last), integer(a_column, column, 0, last)))
    return pairs
