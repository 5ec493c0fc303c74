"""A call of the library: its options, its threads, time limit and progress, and its report."""

import dataclasses
import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any, SupportsIndex, TypeAlias, TypeVar

from . import _native
from ._arguments import integer, real, wrong_type

_Report = TypeVar("_Report")


@dataclass(frozen=True)
class Progress:
    """How far a call has come."""

    done: int
    total: int | None
    """None if it is not known."""
    unit: str
    """What is counted, such as the "blocks" of a count or the "nodes" of a search."""


OnProgress: TypeAlias = Callable[[Progress], object] | None


class Call:
    """The `locals()` of a function, less those that it names, are the options of the library."""

    def __init__(self, arguments: Mapping[str, Any], /, *own: str, **more: object) -> None:
        given = {name: value for name, value in arguments.items() if name not in own} | more
        threads, limit, progress, _ = (
            given.pop(name, None) for name in ("threads", "time_limit", "progress", "self")
        )
        if progress is not None and not callable(progress):
            raise wrong_type("progress", "a function", progress)
        self.job = _native.Job(
            None if threads is None else integer("threads", threads, 1),
            None if limit is None else real("time_limit", limit),
            None if progress is None else lambda *report: progress(Progress(*report)),
        )
        self.options = json.dumps({name: _plain(name, value) for name, value in given.items()})

    def run(self, name: str, files: Iterable[str] = ()) -> Any:
        return json.loads(_native.run(name, self.options, list(files), self.job))


def _plain(name: str, value: Any) -> object:
    if value is None or isinstance(value, bool | str):
        return value
    if type(value).__name__ in ("bool", "bool_"):
        return bool(value)
    if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0:
        most = _native.MAX_SIZES + 1 if name == "sizes" else None
        return [_plain(name, each) for each in islice(value, most)]
    if isinstance(value, SupportsIndex):
        number = integer(name, value, 0, 2**64 - 1)
        return str(number) if name in ("answer", "label") else number
    if isinstance(value, Real) and math.isnan(value):
        raise ValueError(f"{name} must be a number, not NaN")
    if isinstance(value, Real):
        return min(max(float(value), -1e300), 1e300)
    raise wrong_type(name, "a number or a name", value)


def built(kind: type[_Report], report: Mapping[str, Any], **more: object) -> _Report:
    """A dataclass, from those fields of a report that it has."""
    names = {field.name for field in dataclasses.fields(kind)}  # type: ignore[arg-type]
    return kind(**{name: frozen(report[name]) for name in names & report.keys()} | more)


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value
