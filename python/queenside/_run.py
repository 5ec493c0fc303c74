"""The record of a search for one board."""

from dataclasses import dataclass, field

from ._study import Table


@dataclass(frozen=True)
class Run:
    """The work that `solve` or `complete` did."""

    work: int
    unit: str
    """What the work is counted in: "rows", "nodes", "swaps", "steps" or "generations"."""
    seed: int | None
    """The seed that repeats the run, if the method uses chance."""
    generations: Table | None = field(repr=False, compare=False)
    """For genetic search, the best and the mean number of attacking pairs in each generation."""
    restarts: int = field(default=0, repr=False)
    """For hill climbing, min-conflicts and annealing, the fresh starts after the first."""
    conflicts: Table | None = field(default=None, repr=False, compare=False)
    """For the same three, the attacking pairs after each step, or after 10,000 of them at most."""
    swaps: int = field(default=0, repr=False)
    """For `complete`, whose work is the exact solver's nodes, the swaps that repair tried."""
    fixed: tuple[int, ...] = field(default=(), repr=False)
    """For the method "first", the columns of the top rows that `First` can resume from."""
