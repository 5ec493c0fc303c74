"""Completing a board."""

import pathlib

from . import _arguments, _native
from ._board import Board
from ._clues import Squares
from ._errors import gave_up
from ._files import write_proof
from ._instance import ImpossibleError, Instance, Start, impossible
from ._job import OnProgress, job
from ._run import Run


def complete(
    start: Start,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    explain: bool = False,
    proof: _arguments.Path | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Board:
    """Finish a board. `start`, `queens` and `blocked` are as for `Instance`.

    Raises `ImpossibleError` on proof that it cannot be finished; with `explain`, the exception
    names the clues to blame, and the file `proof` gets a proof that VeriPB checks against the
    instance's `export("opb")`. Raises `GaveUpError` at the time limit, or if the board is too large
    for the exact solver and swap repair stalls. The board and both exceptions have a `run`.

    >>> complete([1, None, None, None])
    Board([1, 3, 0, 2])
    """
    instance = Instance(start, queens=queens, blocked=blocked)
    file, control = _arguments.optional_path("proof", proof), job(threads, time_limit, progress)
    ending, why, nodes, swaps = instance._inner.complete(explain, control)
    run = Run(nodes, "nodes", None, None, swaps=swaps)
    if isinstance(ending, tuple):
        raise gave_up(*ending, run)
    if ending is not None:
        return Board._of(ending, run, instance)
    if file is not None and (steps := _native.Proof.of_instance(instance._inner, control)):
        write_proof(pathlib.Path(file), steps, control)
    unexplained = ImpossibleError("the board has no completion; explain=True says why")
    error = unexplained if why is None else impossible(why)
    error.run = run
    raise error
