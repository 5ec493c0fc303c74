"""The keywords that give other rules."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

# n, or rows by columns as (5, 8) or "5x8".
Size: TypeAlias = int | tuple[int, int] | str
Piece: TypeAlias = Literal["queen", "superqueen", "semiqueen"]
Turn: TypeAlias = Literal["half", "quarter"]
# A string of letters for each row, or a list of numbers for each.
Regions: TypeAlias = Iterable[str] | Iterable[Iterable[int]]
