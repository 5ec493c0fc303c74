"""Count, find, check and complete solutions of the N-Queens problem.

A board lists the column of each row's queen. Rows and columns count from 0 at the top left.

>>> count(8)
92
>>> solve(4)
Board([1, 3, 0, 2])

A call that can take long releases the GIL and stops on Ctrl-C. Where they apply, it takes:

threads
    The most threads to use. By default, all that the process may use.
time_limit
    Seconds after which it raises `GaveUpError`.
progress
    A function that is given a `Progress` about ten times a second, on the calling thread. An
    exception from it stops the call, and reaches the caller.
"""

from . import _native
from ._audit import Audit, Mismatch, Salvage, audit, salvage
from ._batch import Check, check, complete_all, verify_all
from ._board import Board, Costs
from ._call import Progress
from ._count import (
    Adapter,
    Classes,
    Ledgers,
    Shard,
    adapters,
    count,
    count_classes,
    count_shard,
    estimate,
    merge,
)
from ._errors import GaveUpError, LedgerError
from ._estimate import Estimate
from ._find import complete, solve
from ._generate import Puzzle, generate, puzzles, sheet
from ._instance import Attacks, Explanation, Hint, ImpossibleError, Instance
from ._list import Sample, rank, sample, solutions
from ._methods import (
    Annealing,
    Backtrack,
    First,
    Genetic,
    HillClimbing,
    Local,
    MinConflicts,
    Product,
)
from ._run import Run
from ._search import Effort, Trace, measure, trace
from ._squares import HeatMap, count_by_square, estimate_by_square
from ._steps import Step, Steps
from ._study import Table, study
from ._verify import Conflict, Verdict, verify

__version__: str = _native.VERSION

__all__ = [
    "Adapter",
    "Annealing",
    "Attacks",
    "Audit",
    "Backtrack",
    "Board",
    "Check",
    "Classes",
    "Conflict",
    "Costs",
    "Effort",
    "Estimate",
    "Explanation",
    "First",
    "GaveUpError",
    "Genetic",
    "HeatMap",
    "HillClimbing",
    "Hint",
    "ImpossibleError",
    "Instance",
    "LedgerError",
    "Ledgers",
    "Local",
    "MinConflicts",
    "Mismatch",
    "Product",
    "Progress",
    "Puzzle",
    "Run",
    "Salvage",
    "Sample",
    "Shard",
    "Step",
    "Steps",
    "Table",
    "Trace",
    "Verdict",
    "adapters",
    "audit",
    "check",
    "complete",
    "complete_all",
    "count",
    "count_by_square",
    "count_classes",
    "count_shard",
    "estimate",
    "estimate_by_square",
    "generate",
    "measure",
    "merge",
    "puzzles",
    "rank",
    "salvage",
    "sample",
    "sheet",
    "solutions",
    "solve",
    "study",
    "trace",
    "verify",
    "verify_all",
]
