"""Random instances."""

from typing import Literal

from . import _arguments, _native
from ._instance import Grade, Instance
from ._job import OnProgress, job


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
    n, size = _arguments.integer("n", n), _arguments.optional_integer("size", size)
    control = job(threads, time_limit, progress)
    seed = _arguments.seed(seed)
    return Instance._of(_native.Instance.generate(kind, n, size, grade, seed, control), seed)
