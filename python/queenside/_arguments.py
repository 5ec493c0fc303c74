"""Checks of type and sign, which name the argument. The library checks its own limits."""

import numbers
import operator
import os
import secrets
import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias, TypeVar, cast

Path: TypeAlias = str | os.PathLike[str]
Extract: TypeAlias = Literal["all", "last"]
_Method = TypeVar("_Method")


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


def optional_integer(name: str, value: object, low: int = 0) -> int | None:
    return None if value is None else integer(name, value, low)


def real(name: str, value: object) -> float:
    """A number that is not negative."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    number = cast(float, value)
    if not number >= 0:
        raise ValueError(f"{name} must be 0 or more")
    return float("inf") if isinstance(number, int) and number > sys.maxsize else float(number)


def optional_real(name: str, value: object) -> float | None:
    return None if value is None else real(name, value)


def seed(value: object) -> int:
    """The seed, or a new one that is short enough to copy."""
    return secrets.randbits(32) if value is None else integer("seed", value, 0, 2**64 - 1)


def from_one(base: object) -> bool:
    return integer("base", base, 0, 1) == 1


class Reading(NamedTuple):
    """What a reader of text is told."""

    n: int | None
    from_one: bool | None
    queen_mark: str | None
    blocked_mark: str | None
    extract: Extract | None
    answer: str | None
    label: str | None


def reading(
    n: object = None,
    base: object = None,
    queen_mark: str | None = None,
    blocked_mark: str | None = None,
    extract: Extract | None = None,
    answer: object = None,
    label: object = None,
) -> Reading:
    for name, mark in (("queen_mark", queen_mark), ("blocked_mark", blocked_mark)):
        if mark is not None and not (isinstance(mark, str) and len(mark) == 1):
            raise ValueError(f"{name} must be one character")
    size, is_from_one = optional_integer("n", n), None if base is None else from_one(base)
    columns = _column("answer", answer), _column("label", label)
    return Reading(size, is_from_one, queen_mark, blocked_mark, extract, *columns)


def _column(name: str, value: object) -> str | None:
    return value if value is None or isinstance(value, str) else str(integer(name, value, 1))


def plan_name(value: object) -> str | None:
    return None if value is None else str(integer("plan", value))


def way(method: _Method, kernel: object, plan: object) -> tuple[_Method, str, str | None]:
    """How to count."""
    if not isinstance(kernel, str):
        raise wrong_type("kernel", "a str, such as an adapter's `kernel`", kernel)
    return method, kernel, plan_name(plan)


def path(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    # Encoding refuses a name that the file system cannot spell.
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{name} has a null character in it")
    return os.fsdecode(encoded)


def optional_path(name: str, value: object) -> str | None:
    return None if value is None else path(name, value)


def paths(name: str, values: Path | Iterable[Path]) -> list[str]:
    """One path, or several."""
    given = [values] if isinstance(values, str | os.PathLike) else values
    return [path(name, value) for value in given]
