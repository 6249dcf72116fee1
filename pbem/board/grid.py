"""Geometry of flat-topped hexes numbered CCRR: column, then row."""

from dataclasses import dataclass
from functools import lru_cache


def coordinates(hex: str) -> tuple[int, int]:
    return int(hex[:2]), int(hex[2:])


@lru_cache(maxsize=10_000)
def number(column: int, row: int) -> str:
    return f"{column:02}{row:02}"


@dataclass(frozen=True)
class Grid:
    odd_columns_low: bool = True

    def is_low(self, column: int) -> bool:
        """Whether the column sits half a hex lower than those beside it."""
        return (column % 2 == 1) == self.odd_columns_low

    def around(self, hex: str) -> list[str]:
        """The six hexes that touch this one, clockwise from north, on the board or not."""
        column, row = coordinates(hex)
        upper = row if self.is_low(column) else row - 1
        return [
            number(column, row - 1),
            number(column + 1, upper),
            number(column + 1, upper + 1),
            number(column, row + 1),
            number(column - 1, upper + 1),
            number(column - 1, upper),
        ]

    def centre(self, hex: str) -> tuple[int, int]:
        """The column, and the depth in half hexes."""
        return _CENTRES[self.odd_columns_low][hex]

    def distance(self, a: str, b: str) -> int:
        centres = _CENTRES[self.odd_columns_low]
        ax, ay = centres[a]
        bx, by = centres[b]
        across = abs(ax - bx)
        rest = abs(ay - by) - across
        return across + rest // 2 if rest > 0 else across


class _Centres(dict[str, tuple[int, int]]):
    """Each is worked out when it is first looked up."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __missing__(self, hex: str) -> tuple[int, int]:
        column, row = coordinates(hex)
        self[hex] = centre = column, 2 * row + self._grid.is_low(column)
        return centre


_CENTRES = {low: _Centres(Grid(low)) for low in (False, True)}
