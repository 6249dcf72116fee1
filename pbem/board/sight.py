"""Lines of sight, from centre to centre."""

from collections.abc import Callable
from math import hypot

from pbem.board.grid import Grid, number

_SAMPLES = 48  # for each hex of the line's length
_ASIDE = 1e-4
_WIDTH = 3**0.5  # of a column, in half hexes


def in_sight(grid: Grid, a: str, b: str, blocks: Callable[[str], bool]) -> bool:
    """The end hexes never block. Along a hexside, it takes both of its hexes to block."""
    (ax, ay), (bx, by) = grid.centre(a), grid.centre(b)
    count = _SAMPLES * grid.distance(a, b)
    for step in range(1, count):
        x, y = ax + (bx - ax) * step / count, ay + (by - ay) * step / count
        beside = (_hex_at(grid, x + side * (by - ay), y - side * (bx - ax)) for side in (_ASIDE, -_ASIDE))
        if all(hex not in (a, b) and blocks(hex) for hex in beside):
            return False
    return True


def _hex_at(grid: Grid, x: float, y: float) -> str:
    def nearest_in(column: int) -> tuple[float, int, int]:
        row = round((y - grid.is_low(column)) / 2)
        return hypot((x - column) * _WIDTH, y - 2 * row - grid.is_low(column)), column, row

    return number(*min(nearest_in(int(x)), nearest_in(int(x) + 1))[1:])
