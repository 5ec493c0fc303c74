"""Random instances."""

from typing import Literal

from . import _native
from ._call import Call, OnProgress
from ._instance import Grade, Instance


def generate(
    kind: Literal["queens", "blocked", "diagonals", "puzzle"],
    n: int,
    *,
    size: int | None = None,
    grade: Grade | None = None,
    seed: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Instance:
    """A random instance with `size` clues: by default, so many that about half can be completed.

    A "puzzle" has queens with exactly one completion, and takes a `grade` in place of a size. A
    `seed` gives the same instance as on the command line; without one, the instance has the
    `seed` that was drawn.

    >>> generate("puzzle", 8, seed=1).count()
    1
    """
    call = Call(locals())
    return Instance._of(_native.Instance.generate(call.options, call.job), call.job.seed())
