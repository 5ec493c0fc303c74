"""The types of common arguments, and checks of those that the library does not check itself."""

import numbers
import operator
import os
import sys
from collections.abc import Iterable
from typing import Literal, SupportsIndex, TypeAlias, cast

Path: TypeAlias = str | os.PathLike[str]
Extract: TypeAlias = Literal["all", "last"]
# n, or rows by columns as (5, 8) or "5x8".
Size: TypeAlias = int | tuple[int, int] | str
Piece: TypeAlias = Literal["queen", "superqueen", "semiqueen"]
Turn: TypeAlias = Literal["half", "quarter"]
# A string of letters for each row, or a list of numbers for each.
Regions: TypeAlias = Iterable[str] | Iterable[Iterable[int]]


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    given = (
        f"the class {value.__name__} itself" if isinstance(value, type) else type(value).__name__
    )
    return TypeError(f"{name} must be {expected}, not {given}")


def integer(name: str, value: object, low: int = 0, high: int = sys.maxsize) -> int:
    if isinstance(value, bool):
        raise wrong_type(name, "an integer", value)
    try:
        number = operator.index(cast(SupportsIndex, value))
    except TypeError:
        raise wrong_type(name, "an integer", value) from None
    if low <= number <= high:
        return number
    # Python refuses to print the longest integers.
    given = f", not {number}" if number.bit_length() < 100 else ""
    if number < low:
        raise ValueError(f"{name} must be at least {low}{given}")
    if high == sys.maxsize:
        raise ValueError(f"{name} is far too large")
    raise ValueError(f"{name} must be at most {high}{given}")


def real(name: str, value: object) -> float:
    """A number that is not negative."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    number = cast(float, value)
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more")
    return float("inf") if isinstance(number, int) and number > sys.maxsize else float(number)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    # Encoding refuses a name that the file system cannot spell.
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{name} has a null character in it")
    return os.fsdecode(encoded)


def paths(name: str, values: Path | Iterable[Path]) -> list[str]:
    """One path, or several."""
    given = [values] if isinstance(values, str | os.PathLike) else values
    return [path(name, value) for value in given]
