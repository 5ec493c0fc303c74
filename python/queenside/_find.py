"""Finding one solution."""

import json
import pathlib

from . import _native
from ._arguments import path
from ._board import Board
from ._call import Call, OnProgress, built
from ._errors import gave_up
from ._files import pieces as stream
from ._files import write_whole
from ._instance import ImpossibleError
from ._methods import First, Name, Settings, chosen
from ._rules import Piece, Size
from ._run import Run
from ._study import Table


def solve(
    n: Size,
    *,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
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

    Other rules are given as for `count`, and take a `seed` but no `method`.

    Raises `ImpossibleError` for n = 2 and 3, and `GaveUpError` if the search stops empty-handed.

    >>> solve(8, method="backtrack")
    Board([0, 4, 7, 5, 2, 6, 1, 3])
    """
    call, folder = Call(locals(), **chosen(method)), None
    if isinstance(method, First) and method.proof is not None:
        folder = pathlib.Path(path("proof", method.proof))
        folder.mkdir(parents=True, exist_ok=True)
    text, columns = _native.solve(call.options, call.job)
    report, history, detail = json.loads(text)
    tables: dict[str, Table | None] = {"generations": None}
    name = "generations" if report["unit"] == "generations" else "conflicts"
    tables[name] = history and Table(history)
    run = built(Run, report, seed=call.job.seed(), **tables)
    if report["status"] == "gave_up":
        raise gave_up(report, f"gave up: {detail}", run)
    if columns is None:
        raise ImpossibleError(
            f"no solution exists for n = {n}"
            + " under these rules" * bool(pieces or piece or torus)
        )
    board = Board._of(columns, run)
    if folder is not None:
        proof, formula = _native.Stream.first(board._given, call.job)
        write_whole(folder / f"first-{n}.pbp", stream(proof, call.job))
        write_whole(folder / f"first-{n}.opb", [formula.encode()])
        write_whole(folder / f"first-{n}.txt", [board.text(base=1).encode(), b"\n"])
    return board
