"""The ways to find one solution, and their settings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, SupportsIndex, TypeAlias, get_args

from . import _arguments, _native
from ._arguments import integer, optional_integer, optional_real, real
from ._board import packed

Name: TypeAlias = Literal[
    "auto",
    "construct",
    "product",
    "backtrack",
    "parity",
    "first",
    "fewest",
    "dlx",
    "local",
    "hill-climbing",
    "min-conflicts",
    "annealing",
    "genetic",
]
Order: TypeAlias = Literal["rows", "fewest"]


@dataclass(frozen=True, kw_only=True)
class Backtrack:
    """The method "backtrack" in another order."""

    order: Order = "rows"
    """With "fewest" it fills the row with the fewest safe squares first, and checks forward."""
    middle_out: bool = False
    """Try a row's columns from the middle outwards."""


@dataclass(frozen=True, kw_only=True)
class Local:
    """The method "local" with settings: a greedy random start, repaired by swaps."""

    max_swaps: int | None = None
    """Give up after trying this many."""


@dataclass(frozen=True, kw_only=True)
class _LocalSearch:
    start: Iterable[SupportsIndex] | None = None
    """The columns of the board to start from. A restart does not return to it."""
    restarts: int | None = None
    """The most fresh starts after it is stuck: 10,000 for hill climbing by default, else 100."""
    max_steps: int | None = None
    """Give up after this many in all."""


@dataclass(frozen=True, kw_only=True)
class HillClimbing(_LocalSearch):
    """The method "hill-climbing" with settings: always the best move of a queen within her row."""

    sideways: int = 0
    """How many moves in a row may leave the attacking pairs as they are."""


@dataclass(frozen=True, kw_only=True)
class MinConflicts(_LocalSearch):
    """The method "min-conflicts" with settings: an attacked queen takes her row's best square."""


@dataclass(frozen=True, kw_only=True)
class Annealing(_LocalSearch):
    """The method "annealing" with settings: random moves, of which ever fewer bad ones are made."""

    temperature: float = 1.0
    cooling: float | None = None
    """The temperature is multiplied by this after each step. By default, 1 - 1 / (20 n^2)."""
    final_temperature: float = 0.05
    """It is stuck below this."""


@dataclass(frozen=True, kw_only=True)
class Genetic:
    """The method "genetic" with settings: a population of boards that evolves."""

    encoding: Literal["permutation", "free"] = "permutation"
    """Whether a board has each column once, or any column in any row."""
    selection: Literal["tournament", "proportional"] = "tournament"
    """Whether a parent wins a tournament, or is drawn in proportion to its fitness."""
    crossover: Literal["penalty", "inherit", "one-point"] | None = None
    """Whether a child's rows take their least attacked squares, a column of either parent, or those
    of one parent down to a cut. By default "penalty", or "one-point" if the encoding is "free"."""
    population: int = 100
    tournament: int = 3
    """The winner is the best of this many random boards."""
    elite: int = 1
    """The number of best boards that survive unchanged."""
    crossover_rate: float = 0.9
    mutation_rate: float = 0.8
    max_generations: int = 10_000

    def __post_init__(self) -> None:
        if self.crossover is None:
            default = "one-point" if self.encoding == "free" else "penalty"
            object.__setattr__(self, "crossover", default)


@dataclass(frozen=True, kw_only=True)
class Product:
    """The method "product" with settings: `inner` takes the place of each queen of `outer`."""

    outer: Iterable[SupportsIndex] | None = None
    inner: Iterable[SupportsIndex] | None = None
    """It must also solve the torus."""


@dataclass(frozen=True, kw_only=True)
class First:
    """The method "first" with settings: the lexicographically first solution."""

    resume: Iterable[SupportsIndex] = ()
    """The columns of the top rows, taken on trust: the `run.fixed` of a search that gave up."""
    proof: _arguments.Path | None = None
    """A folder for the board, and for a proof that VeriPB can check that none comes before it."""


Moving: TypeAlias = HillClimbing | MinConflicts | Annealing | Genetic
Settings: TypeAlias = Moving | Backtrack | First | Local | Product

_DEFAULTS: dict[str, Settings] = {
    "product": Product(),
    "fewest": Backtrack(order="fewest"),
    "local": Local(),
    "hill-climbing": HillClimbing(),
    "min-conflicts": MinConflicts(),
    "annealing": Annealing(),
    "genetic": Genetic(),
}


def chosen(method: object, given_seed: int | None) -> tuple[_native.Method, int | None]:
    """The method, and its seed if it uses one."""
    seed = _arguments.seed(given_seed)
    if isinstance(method, str):
        if method not in get_args(Name):
            raise ValueError(f"unknown method {method!r}; choose from {', '.join(get_args(Name))}")
        if method == "auto":
            method = "construct" if given_seed is None else "local"
        method = _DEFAULTS.get(method, method)

    match method:
        case str():
            return _native.Method.plain(method), None
        case Backtrack():
            return _native.Method.ordered(method.order, method.middle_out), None
        case Local():
            return _native.Method.local(seed, optional_integer("max_swaps", method.max_swaps)), seed
        case HillClimbing() | MinConflicts() | Annealing():
            restarts = optional_integer("restarts", method.restarts)
            max_steps = optional_integer("max_steps", method.max_steps)
            start = _board(method.start)
            return _native.Method.moving(_strategy(method), seed, start, restarts, max_steps), seed
        case Genetic():
            checked = replace(
                method,
                population=integer("population", method.population),
                tournament=integer("tournament", method.tournament),
                elite=integer("elite", method.elite),
                crossover_rate=real("crossover_rate", method.crossover_rate),
                mutation_rate=real("mutation_rate", method.mutation_rate),
                max_generations=integer("max_generations", method.max_generations),
            )
            return _native.Method.genetic(seed, checked), seed
        case Product():
            return _native.Method.product(_board(method.outer), _board(method.inner)), None
    raise _arguments.wrong_type("method", "a name, or settings such as Local or Genetic", method)


def _board(columns: Iterable[SupportsIndex] | None) -> bytes | None:
    return None if columns is None else packed(columns, partial=False)


def _strategy(method: _LocalSearch) -> _native.Strategy:
    match method:
        case HillClimbing():
            return _native.Strategy.hill_climbing(integer("sideways", method.sideways))
        case Annealing():
            return _native.Strategy.annealing(
                real("temperature", method.temperature),
                real("final_temperature", method.final_temperature),
                optional_real("cooling", method.cooling),
            )
    return _native.Strategy.min_conflicts()
