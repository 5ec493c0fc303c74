"""Recounting the blocks of ledgers, and rescuing what is sound of them."""

import pathlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ._arguments import Path, path, paths
from ._call import Call, OnProgress, built
from ._count import ColourMethod, Kernel, shard_of


class Mismatch(NamedTuple):
    """A block whose recount differs from its record."""

    block: int
    ledger: pathlib.Path
    recorded: int
    recorded_by: str
    recounted: int
    recounted_by: str
    method: str


@dataclass(frozen=True)
class Audit:
    """What `audit` found. It is true if no block differs."""

    blocks: tuple[int, ...]
    mismatches: tuple[Mismatch, ...]
    seed: int | None
    """The seed that draws the same sample."""

    def __bool__(self) -> bool:
        return not self.mismatches


def audit(
    ledgers: Path | Iterable[Path],
    *,
    sample: int | None = 10,
    seed: int | None = None,
    method: ColourMethod | None = None,
    plan: int | None = None,
    kernel: Kernel = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Audit:
    """Recount a `sample` of the blocks in some ledgers, or with None, all of them.

    Unless `method` and `kernel` name others, each block gets ones that did not count it. With
    `plan`, ledgers of another plan are refused.
    """
    call = Call(locals(), "ledgers", all=sample is None)
    report = call.run("audit", paths("a ledger", ledgers))
    found = (
        Mismatch(**row | {"ledger": pathlib.Path(row["ledger"])}) for row in report["mismatches"]
    )
    return built(Audit, report, mismatches=tuple(found), seed=call.job.seed())


@dataclass(frozen=True)
class Salvage:
    """What `salvage` copied, and what it left out."""

    n: int
    plan: int
    shard: tuple[int, int]
    """The (index, of) with which a count resumes the new ledger."""
    kept: int
    damaged: int
    dropped: int
    conflicting: int
    """Blocks that were left out because their repeats differ."""


def salvage(
    ledgers: Path | Iterable[Path],
    new: Path,
    *,
    drop_kernel: str | None = None,
    drop_version: str | None = None,
    drop_blocks: Iterable[int] = (),
    plan: int | None = None,
    shard: tuple[int, int] | None = None,
) -> Salvage:
    """Copy the sound lines of some ledgers to a `new` one, which a count can resume.

    It leaves out `drop_blocks`, and the lines of a kernel, of a version or, if both are given, of
    the two together. With `plan` it keeps only that plan's. `shard` stands in for a lost header.
    """
    call = Call(locals(), "ledgers", "new", shard=shard and "{}/{}".format(*shard))
    report = call.run("salvage", [*paths("a ledger", ledgers), path("new", new)])
    return built(Salvage, report, shard=shard_of(report["shard"]))
