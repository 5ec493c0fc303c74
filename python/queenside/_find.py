"""Finding one solution."""

import pathlib

from . import _arguments, _methods, _native
from ._arguments import integer
from ._board import Board
from ._errors import gave_up
from ._files import write_proof, write_whole
from ._instance import ImpossibleError
from ._job import OnProgress, job
from ._methods import First, Name, Settings
from ._run import Run
from ._study import Table


def solve(
    n: int,
    *,
    method: Name | Settings = "auto",
    seed: int | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Board:
    """Find one solution of an n x n board. Its `run` says what work that took.

    The method "auto" is "construct", a formula, or "local" if there is a `seed`. "backtrack" and
    "first" give the lexicographically first solution. "parity" backtracks under the parity rule,
    "fewest" by the most constrained row, and "dlx" by dancing links. "product" nests one board in
    another. "local", "hill-climbing", "min-conflicts", "annealing" and "genetic" use chance. For a
    method's settings, give an object such as `HillClimbing(sideways=100)` in place of its name.

    Raises `ImpossibleError` for n = 2 and 3, and `GaveUpError` if the search stops empty-handed.

    >>> solve(8, method="backtrack")
    Board([0, 4, 7, 5, 2, 6, 1, 3])
    """
    n = integer("n", n)
    control = job(threads, time_limit, progress)
    if isinstance(method, First) or method == "first":
        return _first(n, method if isinstance(method, First) else First(), control)
    chosen, seed = _methods.chosen(method, seed)
    ending, work, unit, restarts, tables = _native.solve(n, chosen, control)
    generations, conflicts = (None if table is None else Table(table) for table in tables)
    return _board(n, ending, Run(work, unit, seed, generations, restarts, conflicts))


def _first(n: int, method: First, control: _native.Job) -> Board:
    resume = [integer("a column to resume from", column, 0, n - 1) for column in method.resume]
    folder = _arguments.optional_path("proof", method.proof)
    if folder is not None:
        pathlib.Path(folder).mkdir(parents=True, exist_ok=True)
    ending, nodes, fixed = _native.solve_first(n, resume, control)
    board = _board(n, ending, Run(nodes, "nodes", None, None, fixed=tuple(fixed)))
    if folder is not None:
        name, proof = (
            pathlib.Path(folder, f"first-{n}"),
            _native.Proof.of_first(board._packed, control),
        )
        write_proof(name.with_suffix(".pbp"), proof, control)
        write_whole(name.with_suffix(".opb"), [proof.formula()])
        write_whole(name.with_suffix(".txt"), [board.text(base=1), "\n"])
    return board


def _board(n: int, ending: "_native._Ending", run: Run) -> Board:
    if ending is None:
        raise ImpossibleError(f"no solution exists for n = {n}")
    if isinstance(ending, tuple):
        raise gave_up(*ending, run)
    return Board._of(ending, run)
