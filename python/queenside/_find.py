"""Finding one solution, of an empty board or of one with clues."""

import json
import os
import pathlib

from . import _native
from ._arguments import Path, Piece, Regions, Size, path
from ._board import Board
from ._call import Call, OnProgress, built
from ._clues import Squares
from ._errors import gave_up
from ._files import stream, write_whole
from ._instance import ImpossibleError, Instance, Start
from ._methods import First, Name, Settings, chosen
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
        rules = " under these rules" if pieces or piece or torus else ""
        raise ImpossibleError(f"no solution exists for n = {n}{rules}")
    board = Board._of(columns, run)
    if folder is not None:
        proof, formula = _native.Stream.first(board._given, call.job)
        write_whole(folder / f"first-{len(board)}.pbp", stream(proof, call.job))
        write_whole(folder / f"first-{len(board)}.opb", [formula.encode()])
        write_whole(folder / f"first-{len(board)}.txt", [board.text(base=1).encode(), b"\n"])
    return board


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
    proof: Path | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Board:
    """Finish a board. `start`, the clues and the rules are as for `Instance`.

    Raises `ImpossibleError` on proof that it cannot be finished; with `explain`, the exception
    says why, with the sums of the diagonals too if `algebra`, and the file `proof` gets a proof
    that VeriPB checks against the instance's `export("opb")`.

    Raises `GaveUpError` at the time limit, or if the board is too large for the exact solver and
    swap repair stalls. The board and both exceptions have a `run`.

    >>> complete([1, None, None, None])
    Board([1, 3, 0, 2])
    """
    call = Call(locals(), "start", "queens", "blocked", "walls", "regions", "proof")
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
    file = None if proof is None else pathlib.Path(path("proof", proof))
    if file and file.exists() and isinstance(start, os.PathLike) and file.samefile(start):
        raise ValueError(f"the proof would replace {file}, which is the instance")
    _, board, impossible = instance._ask(call)
    if board is not None:
        return board
    if file and (steps := _native.Stream.refutation(instance._inner, call.job)):
        write_whole(file, stream(steps, call.job))
    raise impossible
