"""The ways to find one solution, and their settings. For None, the library has the default."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, SupportsIndex, TypeAlias

from . import _arguments
from ._board import Board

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

    sideways: int | None = None
    """How many moves in a row may leave the attacking pairs as they are."""


@dataclass(frozen=True, kw_only=True)
class MinConflicts(_LocalSearch):
    """The method "min-conflicts" with settings: an attacked queen takes her row's best square."""


@dataclass(frozen=True, kw_only=True)
class Annealing(_LocalSearch):
    """The method "annealing" with settings: random moves, of which ever fewer bad ones are made."""

    temperature: float | None = None
    cooling: float | None = None
    """The temperature is multiplied by this after each step. By default, 1 - 1 / (20 n^2)."""
    final_temperature: float | None = None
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
    population: int | None = None
    tournament: int | None = None
    """The winner is the best of this many random boards."""
    elite: int | None = None
    """The number of best boards that survive unchanged."""
    crossover_rate: float | None = None
    mutation_rate: float | None = None
    max_generations: int | None = None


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


def chosen(method: object) -> dict[str, object]:
    """The library's options for a name, or for settings, whose class is named after the method."""
    if isinstance(method, str):
        return {"method": method}
    if not isinstance(method, Settings):
        raise _arguments.wrong_type("method", "a name, or settings such as Genetic()", method)
    kind = next(kind for kind in type(method).__mro__ if kind.__module__ == __name__)
    options: dict[str, object] = {"method": re.sub(r"\B([A-Z])", r"-\1", kind.__name__).lower()}
    for name, value in vars(method).items():
        if value is not None and name != "proof":
            is_board = name in ("start", "outer", "inner")
            options[name.removeprefix("max_")] = Board(value).text("json") if is_board else value
    return options
