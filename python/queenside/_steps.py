"""The steps of a solution."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ._board import Board, Square

Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]


@dataclass(frozen=True)
class Step:
    """A queen to place or a square to rule out. It prints as its reason."""

    text: str
    square: Square
    is_queen: bool
    """Whether a queen goes on the square. If not, the square is ruled out."""
    grade: Grade | None
    """The reasoning that forces the step, or None if it is one choice among several."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Steps:
    """A whole solution, with no step that it does not need. It prints as a numbered list."""

    steps: tuple[Step, ...] = field(repr=False)
    answer: Board
    grade: Grade | None
    """That of the hardest step, or None if there are other completions."""
    score: int | None
    """How much there is to follow: 1 for each forced queen, and more for each harder step."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def step_of(report: Any) -> Step:
    square = tuple(report.get("queen") or report["blocked"])
    return Step(report["text"], square, "queen" in report, report["grade"])
