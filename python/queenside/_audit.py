"""Recounting the blocks of ledgers, and rescuing what is sound of them."""

import pathlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from . import _arguments, _native
from ._arguments import Path, integer
from ._count import ColourMethod, Kernel
from ._job import OnProgress, job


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
    `plan`, ledgers of the other plan are refused.
    """
    drawn = None if sample is None else (integer("sample", sample, 1), _arguments.seed(seed))
    paths, control = _arguments.paths("a ledger", ledgers), job(threads, time_limit, progress)
    way = _arguments.way(method, kernel, plan)
    blocks, differing = _native.audit(paths, drawn, way, control)
    mismatches = tuple(Mismatch(*found) for found in differing)
    return Audit(tuple(blocks), mismatches, None if drawn is None else drawn[1])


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
    if not isinstance(drop_blocks, Iterable):
        raise _arguments.wrong_type("drop_blocks", "a list of integers", drop_blocks)
    drop = drop_kernel, drop_version, [integer("a block", block) for block in drop_blocks]
    if shard is not None:
        shard = integer("a shard's index", shard[0]), integer("the number of shards", shard[1], 1)
    paths, file = _arguments.paths("a ledger", ledgers), _arguments.path("new", new)
    return Salvage(*_native.salvage(paths, file, drop, _arguments.plan_name(plan), shard, job()))
