"""Geometry of flat-topped hexes numbered CCRR: column, then row."""

from dataclasses import dataclass
from functools import cache


def coordinates(hex: str) -> tuple[int, int]:
    return int(hex[:2]), int(hex[2:])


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
        return _centre(hex, self.odd_columns_low)

    def distance(self, a: str, b: str) -> int:
        (ax, ay), (bx, by) = _centre(a, self.odd_columns_low), _centre(b, self.odd_columns_low)
        across = abs(ax - bx)
        rest = abs(ay - by) - across
        return across + rest // 2 if rest > 0 else across


@cache
def _centre(hex: str, odd_columns_low: bool) -> tuple[int, int]:
    column, row = coordinates(hex)
    return column, 2 * row + Grid(odd_columns_low).is_low(column)
