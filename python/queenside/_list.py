"""The solutions in order, their positions, and random ones."""

from collections.abc import Iterator

from . import _native
from ._arguments import Piece, Size, Turn, integer
from ._board import Board, packed
from ._call import Call, OnProgress
from ._columns import Columns
from ._files import stream


def solutions(
    n: Size,
    *,
    pieces: int | None = None,
    piece: Piece | None = None,
    torus: bool = False,
    fundamental: bool = False,
    symmetric: Turn | None = None,
    skip: int = 0,
    threads: int | None = None,
    progress: OnProgress = None,
) -> Iterator[Board]:
    """Every solution for n up to 1,024, lazily and in lexicographic order.

    The rules are given as for `count`. With `fundamental`, it gives only the first board of each
    class under turning and mirroring, and with `symmetric` only those that the turn leaves
    unchanged. As with any generator, an exception ends it.

    The call itself goes to position `skip`, from 0. In the whole list a far one is found by
    counting, on `threads`, for n up to 24.

    >>> list(solutions(4))
    [Board([1, 3, 0, 2]), Board([2, 0, 3, 1])]
    """
    call = Call(locals())
    return map(Board._of, stream(_native.Stream.solutions(call.options, call.job), call.job))


def rank(
    board: Columns,
    *,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> int:
    """A solution's position in lexicographic order, from 0, for n up to 24.

    It is found by counting, which later boards of the same size reuse.

    >>> rank([2, 0, 3, 1])
    1
    """
    return _native.rank(packed(board, partial=False), Call(locals(), "board").job)


class Sample(list[Board]):
    """Solutions drawn at random, each independent of the others."""

    distance: float
    """No event's chance differs from that under equal chances by more. 0 if they are exact."""
    seed: int | None


def sample(
    n: int,
    *,
    count: int = 1,
    seed: int | None = None,
    tolerance: float | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    progress: OnProgress = None,
) -> Sample:
    """A list of `count` solutions, all drawn with the same chance, for n up to 20,000.

    The chances are exactly equal up to n = 16, and with a `tolerance` of 0 up to 24. Otherwise it
    aims for a `distance` within the tolerance, 0.01 by default. Raises `ImpossibleError` for n = 2
    and 3.

    >>> boards = sample(8, count=3)
    >>> len(boards), boards.distance
    (3, 0.0)
    """
    call = Call(locals())
    boards, distance = _native.sample(call.options, integer("count", count), call.job)
    drawn = Sample(map(Board._of, boards))
    drawn.distance, drawn.seed = distance, call.job.seed()
    return drawn
