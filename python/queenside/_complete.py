"""Completing a board."""

import os
import pathlib

from . import _arguments, _native
from ._board import Board
from ._call import Call, OnProgress
from ._clues import Squares
from ._files import pieces as stream
from ._files import write_whole
from ._instance import Instance, Start
from ._rules import Piece, Regions


def complete(
    start: Start,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    walls: Squares = (),
    regions: Regions | None = None,
    explain: bool = False,
    algebra: bool = False,
    proof: _arguments.Path | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Board:
    """Finish a board. `start`, the clues and the rules are as for `Instance`.

    Raises `ImpossibleError` on proof that it cannot be finished; with `explain`, the exception
    says why, with the sums of the diagonals too if `algebra`, and the file `proof` gets a proof
    that VeriPB checks against the instance's `export("opb")`.
    Raises `GaveUpError` at the time limit, or if the board is too large
    for the exact solver and swap repair stalls. The board and both exceptions have a `run`.

    >>> complete([1, None, None, None])
    Board([1, 3, 0, 2])
    """
    call = Call(
        {},
        explain=explain,
        algebra=algebra,
        threads=threads,
        time_limit=time_limit,
        progress=progress,
    )
    instance = Instance(
        start,
        queens=queens,
        blocked=blocked,
        pieces=pieces,
        piece=piece,
        torus=torus,
        walls=walls,
        regions=regions,
    )
    file = None if proof is None else pathlib.Path(_arguments.path("proof", proof))
    if file and file.exists() and isinstance(start, os.PathLike) and file.samefile(start):
        raise ValueError(f"the proof would replace {file}, which is the instance")
    _, board, impossible = instance._ask(call)
    if board is not None:
        return board
    if file and (steps := _native.Stream.refutation(instance._inner, call.job)):
        write_whole(file, stream(steps, call.job))
    raise impossible
