import pathlib
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, TypedDict, TypeVar, final, type_check_only

from ._arguments import Reading
from ._errors import Reason
from ._methods import Genetic

__all__ = [
    "EMPTY_ROW",
    "MAX_CHEQUERED_N",
    "MAX_COUNTED_N",
    "MAX_N",
    "MAX_SIZES",
    "TOLERANCE",
    "VERSION",
    "Completions",
    "Instance",
    "Job",
    "Method",
    "Proof",
    "Search",
    "Solutions",
    "Strategy",
    "Study",
    "adapters",
    "approximate",
    "audit",
    "check",
    "classes",
    "complete_all",
    "costs",
    "count",
    "count_by_square",
    "count_shard",
    "decode",
    "draw_board",
    "draw_clues",
    "draw_costs",
    "draw_heat_map",
    "forecast",
    "measure_links",
    "merge",
    "names_picture",
    "orbit",
    "png",
    "rank",
    "read_board",
    "run_program",
    "salvage",
    "sample",
    "solve",
    "solve_first",
    "verify",
    "verify_all",
    "write_board",
]

VERSION: str
MAX_N: int
MAX_CHEQUERED_N: int
MAX_COUNTED_N: int
MAX_SIZES: int
TOLERANCE: float
EMPTY_ROW: int

# A size, its queens and its blocked squares.
_Squares: TypeAlias = tuple[int, list[_Square], list[_Square]]
# Packed columns, text and its size if that is given, or squares.
_Board: TypeAlias = bytes | tuple[str, int | None] | _Squares
_Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]
_Square: TypeAlias = tuple[int, int]
_Status: TypeAlias = Literal["solution", "incomplete", "invalid"]
_Attack: TypeAlias = tuple[_Square, _Square, Literal["row", "column", "diagonal", "anti-diagonal"]]
_Found: TypeAlias = tuple[_Status, int, list[_Attack], int | None, bool | None, list[str]]
# A board, why the search gave up, or None if there is no board.
_Ending: TypeAlias = bytes | tuple[str, Reason, int | None] | None

@type_check_only
class _Table(TypedDict):
    title: str
    reading: str
    keys: list[str]
    headings: list[str]
    values: list[list[int | float | bool | str | None]]
    texts: list[list[str]]
    chart: str

@final
class Job:
    def __new__(
        cls,
        threads: int | None,
        time_limit: float | None,
        callback: Callable[[int, int | None, str], object] | None,
    ) -> Job: ...

def verify(board: _Board, instance: Instance | None, job: Job | None) -> _Found: ...
def run_program(arguments: list[str], program: str) -> int: ...
def names_picture(path: str) -> bool: ...
def decode(bytes: bytes) -> str: ...

_Own = TypeVar("_Own")
# Each row's file, line, label, verdict, detail and figures; and the files that were passed over.
_Rows: TypeAlias = tuple[
    list[tuple[pathlib.Path, int | None, str | None, str, str | None, _Own | None]],
    list[pathlib.Path],
]
# The instance, the seconds, the total, the nodes and swaps of a search, and its board.
_Attempted: TypeAlias = tuple[Instance, float, int | None, tuple[int, int] | None, bytes | None]

def verify_all(
    paths: list[str], reading: Reading, instance: Instance | None, job: Job
) -> _Rows[tuple[int, int, int]]: ...
def complete_all(
    paths: list[str],
    reading: Reading,
    question: str,
    first_diagonals: int | None,
    time_limit: float | None,
    job: Job,
) -> _Rows[_Attempted]: ...
def check(
    answer: str, reading: Reading, instance: Instance | None
) -> tuple[_Status | Literal["unreadable"], str | None, tuple[int, list[_Square], int] | None]: ...
def orbit(board: _Board) -> list[bytes]: ...
def costs(board: _Board) -> tuple[int, list[list[int]], list[_Square], str]: ...
def read_board(text: str, reading: Reading) -> bytes: ...
def write_board(board: _Board, format: str, from_one: bool) -> str: ...
def draw_board(board: _Board, clues: Instance | None) -> str: ...
def draw_clues(clues: Instance) -> str: ...
def draw_costs(board: _Board) -> str: ...
def draw_heat_map(squares: Sequence[Sequence[float]], title: str) -> str: ...
def png(svg: str) -> bytes: ...

_Way: TypeAlias = tuple[str, str, str | None]

def adapters() -> list[list[str]]: ...
def count(n: int, torus: bool, way: _Way, ledger: str | None, job: Job) -> int: ...
def count_shard(
    n: int, index: int, of: int, way: _Way, ledger: str | None, job: Job
) -> tuple[int, int]: ...
def classes(n: int, total: int | None, job: Job) -> tuple[int, int, list[tuple[int, int]]]: ...
def merge(
    paths: list[str], job: Job
) -> tuple[int, int | None, int, int, list[tuple[int, int]], int, list[tuple[int, int]]]: ...
def audit(
    paths: list[str],
    sample: tuple[int, int] | None,
    way: tuple[str | None, str, str | None],
    job: Job,
) -> tuple[list[int], list[tuple[int, pathlib.Path, int, str, int, str, str]]]: ...
def salvage(
    paths: list[str],
    new: str,
    drop: tuple[str | None, str | None, list[int]],
    plan: str | None,
    shard: tuple[int, int] | None,
    job: Job,
) -> tuple[int, int, tuple[int, int], int, int, int, int]: ...
def count_by_square(n: int, job: Job) -> list[list[int]]: ...

# The seconds, the samples if they are fixed, and the seed.
_Size: TypeAlias = tuple[float, int | None, int]

@type_check_only
class _Figures(TypedDict):
    solutions: float
    standard_error: float
    samples: int
    log10: float
    relative_error: float
    effective_samples: float
    warning: str | None

def forecast(
    n: int, size: _Size, way: _Way, job: Job
) -> tuple[_Figures, tuple[float, float, float, int]]: ...
def approximate(
    instance: Instance, size: _Size, by_square: bool, job: Job
) -> tuple[_Figures, list[list[float]]]: ...
def sample(
    n: int, count: int, seed: int, tolerance: float, job: Job
) -> tuple[list[bytes], float]: ...

# The page, its steps, whether it is cut short, and its result.
_Trace: TypeAlias = tuple[str, int, bool, str]

@final
class Strategy:
    @staticmethod
    def hill_climbing(sideways: int) -> Strategy: ...
    @staticmethod
    def min_conflicts() -> Strategy: ...
    @staticmethod
    def annealing(
        temperature: float, final_temperature: float, cooling: float | None
    ) -> Strategy: ...

@final
class Method:
    @staticmethod
    def ordered(order: str, middle_out: bool) -> Method: ...
    @staticmethod
    def moving(
        strategy: Strategy,
        seed: int,
        start: _Board | None,
        restarts: int | None,
        max_steps: int | None,
    ) -> Method: ...
    @staticmethod
    def plain(name: str) -> Method: ...
    @staticmethod
    def local(seed: int, max_swaps: int | None) -> Method: ...
    @staticmethod
    def genetic(seed: int, settings: Genetic) -> Method: ...
    @staticmethod
    def product(outer: _Board | None, inner: _Board | None) -> Method: ...
    def trace(self, n: int, max_steps: int, job: Job) -> _Trace: ...

def solve(
    n: int, method: Method, job: Job
) -> tuple[_Ending, int, str, int, list[_Table | None]]: ...
def solve_first(n: int, resume: list[int], job: Job) -> tuple[_Ending, int, list[int]]: ...
def measure_links(n: int, first: bool, job: Job) -> tuple[int, int, list[int]]: ...

@final
class Search:
    def __new__(
        cls,
        n: int,
        pruning: bool = True,
        half: bool = False,
        forward_check: bool = False,
        parity: bool = False,
        first: bool = False,
        torus: bool = False,
        order: str = "rows",
        middle_out: bool = False,
    ) -> Search: ...
    def measure(self, job: Job) -> tuple[int, int, list[int]]: ...
    def trace(self, max_steps: int) -> _Trace: ...
    def tree(self, max_steps: int) -> str: ...

@final
class Solutions:
    def __new__(
        cls, n: int, torus: bool, fundamental: bool, symmetric: str | None, skip: int, job: Job
    ) -> Solutions: ...
    def advance(self, job: Job) -> list[bytes]: ...

def rank(board: _Board, job: Job) -> int: ...

@final
class Study:
    def __new__(
        cls,
        topic: str,
        sizes: list[int] | None,
        seed: int,
        runs: int | None,
        time_per_run: float | None,
        kind: str | None,
    ) -> Study: ...
    def warning(self) -> str | None: ...
    def run(self, job: Job) -> _Table: ...

_Explanation: TypeAlias = tuple[str, Instance, bool, str | None]

@final
class Instance:
    def __new__(cls, n: int) -> Instance: ...
    @staticmethod
    def of_board(board: _Board) -> Instance: ...
    @staticmethod
    def parse(text: str, reading: Reading) -> Instance: ...
    @staticmethod
    def generate(
        kind: str, n: int, size: int | None, grade: str | None, seed: int, job: Job
    ) -> Instance: ...
    def write(self, format: str) -> str: ...
    def write_board(self, format: str) -> str: ...
    def export(self, to: str) -> str: ...
    def with_clues(
        self,
        queens: list[_Square] | str,
        blocked: list[_Square] | str,
        sums: list[int],
        differences: list[int],
    ) -> Instance: ...
    def first_diagonals(self, count: int) -> Instance: ...
    def n(self) -> int: ...
    def queens(self) -> list[_Square]: ...
    def blocked(self) -> list[_Square]: ...
    def excluded(self) -> tuple[list[int], list[int]]: ...
    def complete(
        self, explain: bool, job: Job
    ) -> tuple[_Ending, _Explanation | None, int, int]: ...
    def hint(
        self, job: Job
    ) -> tuple[tuple[str, _Square, bool, _Grade | None] | None, _Explanation | None]: ...
    def grade(self, job: Job) -> _Grade | None: ...
    def count(self, job: Job) -> int: ...
    def completions(self, job: Job) -> Completions: ...

@final
class Completions:
    def advance(self, job: Job) -> list[bytes]: ...

@final
class Proof:
    @staticmethod
    def of_instance(instance: Instance, job: Job) -> Proof | None: ...
    @staticmethod
    def of_first(board: _Board, job: Job) -> Proof: ...
    def formula(self) -> str: ...
    def advance(self, job: Job) -> str: ...
