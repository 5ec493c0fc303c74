"""Threads, time limits and progress, for every long call."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from . import _arguments, _native


@dataclass(frozen=True)
class Progress:
    """How far a call has come."""

    done: int
    total: int | None
    """None if it is not known."""
    unit: str
    """What is counted, such as "blocks" or "nodes"."""


OnProgress: TypeAlias = Callable[[Progress], object] | None


def job(
    threads: int | None = None, time_limit: float | None = None, progress: OnProgress = None
) -> _native.Job:
    if progress is not None and not callable(progress):
        raise _arguments.wrong_type("progress", "a function", progress)
    return _native.Job(
        _arguments.optional_integer("threads", threads, 1),
        _arguments.optional_real("time_limit", time_limit),
        None if progress is None else lambda *report: progress(Progress(*report)),
    )
