"""Random instances, and puzzles in bulk."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from . import _native
from ._arguments import integer
from ._board import Board
from ._call import Call, OnProgress, built
from ._files import stream
from ._instance import Instance
from ._picture import Drawable
from ._steps import Grade, Step, step_of


def generate(
    kind: Literal["queens", "blocked", "diagonals", "puzzle", "regions"],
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

    A "puzzle" has queens with exactly one completion, and "regions" has coloured regions with
    exactly one solution. Those take a `grade` in place of a size. A `seed` gives the same instance
    as on the command line; without one, the instance has the `seed` that was drawn.

    >>> generate("puzzle", 8, seed=1).count()
    1
    """
    call = Call(locals())
    return Instance._of(_native.Instance.generate(call.options, call.job), call.job.seed())


@dataclass(frozen=True)
class Puzzle(Drawable):
    """A puzzle with its only answer, and the way to it."""

    name: str
    seed: int
    """With this, `generate` makes it alone."""
    instance: Instance
    answer: Board
    grade: Grade
    score: int
    steps: tuple[Step, ...] = field(repr=False)

    def _draw(self) -> str:
        return self.instance.svg()


def puzzles(
    kind: Literal["puzzle", "regions"],
    n: int,
    *,
    count: int | None = None,
    grade: Grade | None = None,
    seed: int | None = None,
) -> Iterator[Puzzle]:
    """Puzzles, lazily, of which none is a turn or a mirror image of another.

    It raises `GaveUpError` when new ones stop turning up, unless it has given `count` by then.

    >>> [puzzle.name for puzzle in puzzles("regions", 6, count=2, seed=1)]
    ['Puzzle 1', 'Puzzle 2']
    """
    call = Call(locals(), "count")
    lines = stream(_native.Stream.puzzles(call.options, call.job), call.job)
    return map(_puzzle, islice(lines, None if count is None else integer("count", count)))


def _puzzle(line: bytes) -> Puzzle:
    found = json.loads(line)
    instance = Instance._of(_native.Instance.parse(line.decode(), "{}"), found["seed"])
    columns, steps = found["answer"], tuple(map(step_of, found["steps"]))
    coloured = "regions" in found and json.dumps(instance.rules | {"columns": columns})
    answer = Board._of(coloured or Board(columns)._packed, clues=instance)
    return built(Puzzle, found, instance=instance, answer=answer, steps=steps)


def sheet(
    kind: Literal["puzzle", "regions"],
    n: int,
    *,
    count: int = 4,
    grade: Grade | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> str:
    """The same puzzles as HTML to print, with their rules and an answer key. It holds 1,000."""
    page: str = Call(locals()).run("sheet")
    return page
