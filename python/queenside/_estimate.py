"""The result of sampling."""

from dataclasses import dataclass
from math import inf, nan
from typing import Any

from ._call import Call, built


@dataclass(frozen=True)
class Estimate:
    """An unbiased estimate of a number of solutions, and perhaps a forecast of their count."""

    solutions: float
    """Infinite if a float cannot hold it, as from n = 208. Use `log10` then."""
    standard_error: float
    samples: int
    core_seconds: float
    """The time that an exact count would take here, added over threads. NaN if not forecast."""
    seconds: float
    """The time that it would take on the threads that made this estimate."""
    seconds_low: float
    """Two standard errors below `seconds`."""
    seconds_high: float
    """Two standard errors above it."""
    seed: int
    log10: float
    relative_error: float
    """The standard error, as a share of the estimate."""
    effective_samples: float
    """How many samples of equal weight would be as good."""
    trusted: bool
    """False if so few samples count that the error means little."""
    half_solutions: float
    """The work in the count that was forecast."""
    plan: int | None
    """The plan that was forecast."""


def summarised(report: Any, call: Call) -> Estimate:
    """JSON has null for a number that is not finite."""
    blank = {"estimate": inf, "standard_error": inf, "log10": -inf, "plan": None}
    known = {name: blank.get(name, nan) if own is None else own for name, own in report.items()}
    return built(Estimate, known, solutions=known["estimate"], seed=call.job.seed())
