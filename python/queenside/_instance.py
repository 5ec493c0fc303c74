"""Boards that have given queens, blocked squares or excluded diagonals."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Piece, Regions, Size, integer
from ._board import Board, Square, given, size_of
from ._call import Call, OnProgress, frozen
from ._clues import Squares, squares
from ._columns import Columns, Matrix
from ._errors import gave_up
from ._estimate import Estimate, summarised
from ._files import stream, text_of
from ._picture import Drawable
from ._run import Run
from ._steps import Grade, Step, Steps, step_of

Start: TypeAlias = "int | Columns | Matrix | str | os.PathLike[str] | Instance"

_Published: TypeAlias = Literal["essence", "asp", "minizinc", "pycsp3"]
# The notations that keep blocked squares.
_Drawn: TypeAlias = Literal["grid", "fen", "json", "regions"]

_CLUES_SHOWN = 40


class Instance(Drawable):
    """A board to complete. Its clues may contradict each other, which makes it impossible.

    `start` is the size of an empty board, a sequence of columns with None for each empty row, a
    matrix of 0 and 1, text or a `pathlib.Path` (see `parse`), or another instance. The other
    arguments add to its clues: `queens` and `blocked` are (row, column) pairs from 0, chess names
    such as "b4 d5", or a mask of the whole board; `sums` and `differences` exclude the diagonals on
    which row + column, or row - column, has one of those values. What is added to a puzzle is a
    player's, and an explanation blames only that.

    The rest give other rules: the number of `pieces`, by default the shorter side; the `piece`;
    a `torus`, on which moves wrap round the edges; `walls`, which cut the lines through them; and
    `regions`, which hold one piece each. An empty rectangle is a `start` such as "5x8".

    >>> Instance(8, queens="b4 d5").count()
    2
    """

    __slots__ = ("_inner", "_seed")
    _inner: _native.Instance
    _seed: int | None

    def __init__(
        self,
        start: Start,
        *,
        queens: Squares = (),
        blocked: Squares = (),
        sums: Iterable[int] = (),
        differences: Iterable[int] = (),
        pieces: int | None = None,
        piece: Piece | None = None,
        torus: bool = False,
        walls: Squares = (),
        regions: Regions | None = None,
    ) -> None:
        if isinstance(start, Instance):
            first = start._inner
        elif isinstance(start, str) and re.fullmatch(r"\d+ *[xX\u00d7] *\d+", start):
            first = _empty({"size": start})
        elif isinstance(start, str | os.PathLike):
            first = _native.Instance.parse(text_of(start), "{}")
        elif isinstance(start, Iterable):
            first = _native.Instance.of_board(given(start)[0])
        else:
            first = _native.Instance(integer("n", start))
        size = size_of(json.loads(first.rules()))
        self._seed, last = None, max(*size, 1) - 1
        walled = squares("walls", walls, size) or []
        if pieces is not None or piece or torus or walled or regions is not None:
            rules = {"pieces": pieces, "piece": piece, "torus": torus, "regions": regions}
            first = first.under(Call(rules, size=size, walls=walled).options)
        self._inner = first.with_clues(
            squares("queens", queens, size),
            squares("blocked", blocked, size),
            [integer("a sum", value, 0, 2 * last) for value in sums],
            [integer("a difference", value, -last, last) for value in differences],
        )

    @staticmethod
    def _of(inner: _native.Instance, seed: int | None = None) -> Instance:
        instance = Instance.__new__(Instance)
        instance._inner, instance._seed = inner, seed
        return instance

    @staticmethod
    def parse(
        text: str | os.PathLike[str],
        *,
        n: Size | None = None,
        base: Literal[0, 1] | None = None,
        first_diagonals: int | None = None,
        queen_mark: str | None = None,
        blocked_mark: str | None = None,
        wall_mark: str | None = None,
    ) -> Instance:
        """Read a partly filled board in any notation, or an instance in a published format.

        `n` is the size that it must have, which text such as "b4 d5" does not show. `base` settles
        a board's numbers if they could count from 0 or 1. `first_diagonals` keeps only so many of
        the diagonals listed, which is how the published lists are used. The marks are characters
        that stand for a queen, a blocked square and a wall in a grid. Text that has two meanings,
        or an unknown field, raises `ValueError`. A `pathlib.Path` names a file.
        """
        return Instance._of(_native.Instance.parse(text_of(text), Call(locals(), "text").options))

    @property
    def n(self) -> int:
        """The number of rows."""
        return size_of(self.rules)[0]

    @property
    def rules(self) -> dict[str, Any]:
        """Its `n` or `size`, and each rule that is not the standard one, as JSON has them."""
        rules: dict[str, Any] = json.loads(self._inner.rules())
        return rules

    @property
    def seed(self) -> int | None:
        """The seed with which `generate` makes it again, if it made it."""
        return self._seed

    @property
    def queens(self) -> list[Square]:
        """The given queens as (row, column), in reading order."""
        return self._inner.queens()

    @property
    def blocked(self) -> list[Square]:
        """The blocked squares, in reading order. Excluded diagonals are not among them."""
        return self._inner.blocked()

    @property
    def sums(self) -> list[int]:
        """The excluded values of row + column, in rising order."""
        return _diagonals(json.loads(self._inner.excluded()), "sum")

    @property
    def differences(self) -> list[int]:
        """The excluded values of row - column, in rising order."""
        return _diagonals(json.loads(self._inner.excluded()), "difference")

    def text(self, format: _Published | _Drawn = "essence") -> str:
        """The instance in a published format, or as a partly filled board. `parse` reads both."""
        return self._inner.text(format)

    def export(
        self, to: Literal["dimacs", "dimacs-pairwise", "dimacs-sequential", "minizinc", "opb"]
    ) -> str:
        """The instance as a problem for another solver. A proof is checked against "opb"."""
        return self._inner.export(to)

    def count(
        self,
        *,
        threads: int | None = None,
        time_limit: float | None = None,
        progress: OnProgress = None,
    ) -> int:
        """The number of completions."""
        return int(self._ask(Call(locals(), count=True))[0]["total"])

    def estimate(
        self,
        *,
        seconds: float | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        progress: OnProgress = None,
    ) -> Estimate:
        """The number of completions, from a sample as in `queenside.estimate`."""
        call = Call(locals())
        return summarised(json.loads(self._inner.estimate(call.options, call.job)), call)

    def completions(self, *, progress: OnProgress = None) -> Iterator[Board]:
        """Every completion, lazily. The order is repeatable, but not lexicographic."""
        job = Call(locals()).job
        boards = stream(_native.Stream.completions(self._inner, job), job)
        return (Board._of(columns, clues=self) for columns in boards)

    def hint(self, *, time_limit: float | None = None) -> Hint | None:
        """The simplest step that is forced, or else a queen from one completion. n is at most 64.

        It is None for a solved board. A dead end raises `ImpossibleError`, with its explanation.

        >>> print(Instance(4, queens="b4").hint())
        row 3 has only d3 left, so a queen goes there
        """
        report, _, impossible = self._ask(Call(locals(), hint=True))
        if report["status"] == "impossible":
            raise impossible
        if report["status"] == "solved":
            return None
        step = step_of(report)
        queens, blocked = ([step.square], []) if step.is_queen else ([], [step.square])
        return Hint(**vars(step), after=Instance(self, queens=queens, blocked=blocked))

    def steps(self, *, time_limit: float | None = None) -> Steps:
        """The whole solution, with a reason for each step. A dead end raises `ImpossibleError`.

        >>> Instance(4, queens="b4").steps().score
        3
        """
        report, board, impossible = self._ask(Call(locals(), steps=True))
        if board is None:
            raise impossible
        steps = tuple(map(step_of, report["steps"]))
        return Steps(steps, board, report["grade"], report.get("score"), report["words"])

    def attacks(self) -> Attacks:
        """The empty squares that its queens attack, for up to 256 rows."""
        squares, picture = self._inner.attacked()
        return Attacks(tuple(squares), picture)

    def grade(self, *, time_limit: float | None = None) -> Grade | None:
        """The weakest reasoning that finishes the board, or None unless it has one completion."""
        grade: Grade | None = self._ask(Call(locals(), grade=True))[0]["grade"]
        return grade

    def _ask(self, call: Call) -> tuple[Any, Board | None, ImpossibleError]:
        """The report, any board, and what to raise if there is none. To give up raises here."""
        text, columns = self._inner.ask(call.options, call.job)
        report, detail, chain = json.loads(text)
        run, report["words"] = run_of(report), detail
        if report["status"] == "gave_up":
            raise gave_up(report, detail, run)
        error = ImpossibleError(detail or "the board has no completion; explain=True says why")
        error.run = run
        if why := report.get("explanation"):
            diagonals = (_diagonals(why["diagonals"], kind) for kind in ("sum", "difference"))
            queens, blocked = frozen(why["queens"]), frozen(why["blocked"])
            own = _empty(self.rules).with_clues(queens, blocked, *diagonals)
            error.explanation = Explanation(
                detail, Instance._of(own), why["minimal"], frozen(why["take_back"]), chain
            )
        return report, None if columns is None else Board._of(columns, run, self), error

    def _clues(self) -> dict[str, tuple[object, ...]]:
        kinds = ("queens", "blocked", "sums", "differences")
        return {kind: clues for kind in kinds if (clues := tuple(getattr(self, kind)))}

    def _draw(self) -> str:
        return self._inner.draw()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Instance):
            return (self.rules, self._clues()) == (other.rules, other._clues())
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self.n, *self._clues().items()))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.rules, self._clues(), self._seed)

    def __repr__(self) -> str:
        clues = self._clues()
        if (number := sum(map(len, clues.values()))) > _CLUES_SHOWN:
            return f"<Instance of {self.n} rows with {number} clues>"
        listed = "".join(f", {kind}={list(values)}" for kind, values in clues.items())
        rules = self.rules
        size = rules.pop("n") if "n" in rules else "{}x{}".format(*rules.pop("size"))
        listed += "".join(f", {name}={value!r}" for name, value in rules.items())
        return f"Instance({size!r}{listed})"


def inner(instance: Instance | None) -> _native.Instance | None:
    return None if instance is None else Instance(instance)._inner


def run_of(report: Any) -> Run | None:
    if "nodes" not in report:
        return None
    return Run(report["nodes"], "nodes", None, None, swaps=report["swaps"])


def _diagonals(listed: list[dict[str, int]], kind: str) -> list[int]:
    return sorted({diagonal[kind] for diagonal in listed if kind in diagonal})


def _empty(rules: dict[str, Any]) -> _native.Instance:
    return _native.Instance.parse(json.dumps(rules | {"queens": []}), "{}")


def _restore(rules: dict[str, Any], clues: dict[str, Any], seed: int | None) -> Instance:
    return Instance._of(Instance(Instance._of(_empty(rules)), **clues)._inner, seed)


@dataclass(frozen=True)
class Explanation(Drawable):
    """Why an instance is impossible. It prints as words, and draws the clues to blame."""

    text: str
    clues: Instance
    """Some of the clues, which are already impossible."""
    is_minimal: bool
    """Whether each was shown to be needed. After a time limit, or in a clash, some may not be."""
    take_back: tuple[Square, ...] = ()
    """Squares of the player's clues, without which the board can be finished."""
    _chain: str | None = field(default=None, repr=False, compare=False)
    """The picture, if the argument ends on a row, a column or a region."""

    def _draw(self) -> str:
        return self._chain or self.clues.svg()

    def __str__(self) -> str:
        return self.text


class ImpossibleError(Exception):
    """It is proved that no board exists."""

    __module__ = "queenside"

    explanation: Explanation | None = None
    """From `complete`: the clues to blame, if that was asked or two of them clash outright."""
    run: Run | None = None
    """From `complete`: the work done."""


@dataclass(frozen=True)
class Hint(Step, Drawable):
    """One step towards a completion. It prints as its reason, and draws the board after it."""

    after: Instance
    """The instance with the step taken."""

    def _draw(self) -> str:
        return self.after.svg()


@dataclass(frozen=True)
class Attacks(Drawable):
    """The attacked squares of a board. It draws the board with those shaded."""

    squares: tuple[Square, ...]
    _picture: str = field(repr=False, compare=False)

    def _draw(self) -> str:
        return self._picture
