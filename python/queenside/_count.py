"""Counting solutions: totals, classes, shards, ledgers and estimates."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from ._arguments import Path, Piece, Size, Turn, integer, path, paths
from ._call import Call, OnProgress, built
from ._estimate import Estimate, summarised

# Any other name is an adapter's, such as "gpu:1".
Kernel: TypeAlias = Literal["auto", "portable", "avx2", "avx512", "neon", "gpu"] | str
ColourMethod: TypeAlias = Literal["colour", "halves", "pairs"]


class Adapter(NamedTuple):
    """A graphics device, as one driver presents it."""

    kernel: str
    """What to give a count as its `kernel`, such as "gpu:1"."""
    name: str
    kind: str
    api: str
    driver: str


def adapters() -> list[Adapter]:
    """The graphics devices that can count. The best comes first, and is the kernel "gpu".

    Raises `RuntimeError` if there is none, or the package was built without its GPU kernel.
    """
    return [Adapter(**fields) for fields in Call({}).run("adapters")]


def count(
    n: Size,
    *,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    symmetric: Turn | None = None,
    method: ColourMethod | Literal["backtrack"] = "colour",
    plan: int | None = None,
    kernel: Kernel = "auto",
    ledger: Path | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> int:
    """The number of solutions on an n x n board, for n up to 32.

    `n` may be a rectangle such as (5, 8), and `pieces`, `piece` and `torus` give other rules, as
    for an `Instance`. With `symmetric`, it counts those that the turn leaves unchanged.

    The method "colour" is the faster of "halves" and "pairs", and "backtrack" visits every
    solution, as a check on them. A `ledger` is a file that records each finished block, so that a
    count that was stopped resumes when it is called again. The `plan`, 1 to 3, cuts the count into
    blocks: the ledger's, or the fastest for n.

    >>> count(10)
    724
    """
    return int(Call(locals(), "ledger").run("count", _file(ledger))["total"])


@dataclass(frozen=True)
class Classes:
    """The solutions of one size, in classes under turning and mirroring."""

    total: int
    fundamental: int
    """The number of classes."""
    by_size: dict[int, int]
    """The number of classes of 1, 2, 4 and 8 boards."""


def _file(ledger: Path | None) -> list[str]:
    return [] if ledger is None else [path("ledger", ledger)]


def _classes(report: Any) -> Classes:
    by_size = {int(size): number for size, number in report["classes"].items()}
    return built(Classes, report, by_size=by_size)


def shard_of(text: str) -> tuple[int, int]:
    index, of = text.split("/")
    return int(index), int(of)


def count_classes(
    n: Size,
    *,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Classes:
    """Count the solutions, and those that differ even when turned and mirrored.

    For a count that has ledgers, use `Ledgers.classes`.

    >>> count_classes(8).fundamental
    12
    """
    return _classes(Call(locals(), classes=True).run("count"))


@dataclass(frozen=True)
class Shard:
    """One finished part of a count. It is not a number, lest it pass for the total."""

    n: int
    index: int
    of: int
    subtotal: int
    """The subtotals of all the shards of one cut and one plan add up to the total."""
    plan: int


def count_shard(
    n: int,
    index: int,
    *,
    of: int,
    method: ColourMethod = "colour",
    plan: int | None = None,
    kernel: Kernel = "auto",
    ledger: Path | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Shard:
    """Count part `index`, from 0, of a count that is cut into `of` parts of about equal cost.

    Give each shard its own `ledger`, and `merge` will add them up and see that none is missing.
    Subtotals add up only within one `plan`.

    >>> sum(count_shard(10, index, of=3).subtotal for index in range(3))
    724
    """
    of = integer("of", of, 1)
    index = integer("index", index, 0, of - 1)
    report = Call(locals(), "ledger", shard=f"{index}/{of}").run("count", _file(ledger))
    return built(Shard, report, index=index, of=of)


@dataclass(frozen=True)
class Ledgers:
    """What some ledgers of one count hold between them. It is true if that is the whole count."""

    n: int
    total: int | None
    """None unless every block is there."""
    blocks: int
    blocks_counted: int
    missing_shards: tuple[tuple[int, int], ...]
    """Each (index, of) that would supply missing blocks, in the finest cut among the ledgers."""
    plan: int
    """The plan on which those shards must be counted."""
    missing_blocks: tuple[tuple[int, int], ...] = field(repr=False)
    """As ranges, each (first, last)."""

    def __bool__(self) -> bool:
        return self.total is not None

    def classes(
        self,
        *,
        threads: int | None = None,
        time_limit: float | None = None,
        progress: OnProgress = None,
    ) -> Classes:
        """Sort the total into classes. Only the symmetric solutions need counting for that."""
        if self.total is None:
            raise ValueError(f"only {self.blocks_counted} of {self.blocks} blocks are counted")
        return _classes(Call(locals(), n=self.n, total=str(self.total), classes=True).run("sort"))


def merge(ledgers: Path | Iterable[Path]) -> Ledgers:
    """Add up ledger files, and the *.ledger files of folders, however the count was cut.

    They may overlap, and may still be growing. Raises `LedgerError` on a damaged line, on ledgers
    of different n or plans, on repeats of a block that differ, and on a total that is odd.
    """
    report = Call({}).run("merge", paths("a ledger", ledgers))
    missing = tuple(map(shard_of, report["missing_shards"]))
    return built(Ledgers, report, total=report.get("total"), missing_shards=missing)


def estimate(
    n: int,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int | None = None,
    forecast: bool = False,
    method: ColourMethod = "colour",
    plan: int | None = None,
    kernel: Kernel = "auto",
    threads: int | None = None,
    progress: OnProgress = None,
) -> Estimate:
    """Estimate the total for n up to 20,000, from a random sample.

    It samples for about `seconds`, 5 by default, or takes a fixed number of `samples`. With those
    and a `seed`, the total is repeatable. A `RuntimeWarning` says if too few samples count.

    Up to n = 32 it also forecasts the time of a count by `method`, `plan` and `kernel`, and raises
    `GaveUpError` if `seconds` is too short for that. With `samples`, it does so only if one of
    those is given, or `forecast`.

    >>> round(estimate(100, samples=1000, seed=1).log10, 1)
    117.4
    """
    call = Call(locals())
    return summarised(call.run("estimate"), call)
