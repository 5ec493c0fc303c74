"""The result of sampling."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from math import nan

from . import _arguments, _native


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
    seed: int
    log10: float = nan
    relative_error: float = nan
    """The standard error, as a share of the estimate."""
    effective_samples: float = nan
    """How many samples of equal weight would be as good."""
    trusted: bool = True
    """False if so few samples count that the error means little."""
    half_solutions: float = nan
    """The work in the count that was forecast."""
    plan: int | None = None
    """The plan that was forecast."""


def sample_size(
    seconds: float | None, samples: int | None, seed: int | None
) -> tuple[float, int | None, int]:
    if seconds is not None and samples is not None:
        raise ValueError("give seconds or samples, not both")
    return (
        5.0 if seconds is None else _arguments.real("seconds", seconds),
        _arguments.optional_integer("samples", samples),
        _arguments.seed(seed),
    )


def summarised(
    figures: _native._Figures,
    size: tuple[float, int | None, int],
    cost: tuple[float, float, float, int | None] = (nan, nan, nan, None),
) -> Estimate:
    core_seconds, seconds, half_solutions, plan = cost
    if warning := figures["warning"]:
        warnings.warn(warning, RuntimeWarning, stacklevel=3)
    return Estimate(
        figures["solutions"],
        figures["standard_error"],
        figures["samples"],
        core_seconds,
        seconds,
        size[2],
        figures["log10"],
        figures["relative_error"],
        figures["effective_samples"],
        trusted=warning is None,
        half_solutions=half_solutions,
        plan=plan,
    )
