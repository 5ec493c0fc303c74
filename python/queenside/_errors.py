"""The exceptions that are not Python's own, bar `ImpossibleError`, which needs an instance."""

from typing import Any, Literal

from ._run import Run

Reason = Literal["time_limit", "stalled", "exhausted"]


class GaveUpError(Exception):
    """The call stopped without an answer. That proves nothing."""

    __module__ = "queenside"

    reason: Reason = "time_limit"
    """What stopped it. A method that skips some boards is "exhausted" after the others."""
    fewest_conflicts: int | None = None
    """The fewest attacking pairs that a search over full boards saw."""
    run: Run | None = None
    """From `solve` and `complete`: the work done."""


def gave_up(report: Any, message: str, run: Run | None) -> GaveUpError:
    error = GaveUpError(message)
    error.reason, error.run = report["reason"], run
    error.fewest_conflicts = report["fewest_conflicts"]
    return error


class LedgerError(Exception):
    """A ledger is damaged, in use, or not the one for this count. It has not been changed."""

    __module__ = "queenside"
