"""Lines of sight, from centre to centre."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot

from pbem.board.grid import Grid, number

_SAMPLES = 48  # for each hex of the line's length
_ASIDE = 1e-4
_WIDTH = 3**0.5  # of a column, in half hexes


def in_sight(grid: Grid, a: str, b: str, blocks: Callable[[str], bool]) -> bool:
    """The end hexes never block. Along a hexside, it takes both of its hexes to block."""
    return not any(all(map(blocks, hexes)) for hexes in _between(grid, a, b))


@lru_cache(maxsize=1024)
def _between(grid: Grid, a: str, b: str) -> tuple[frozenset[str], ...]:
    """Each hex that the line goes through, and each pair that it runs between."""
    (ax, ay), (bx, by) = grid.centre(a), grid.centre(b)
    count = _SAMPLES * grid.distance(a, b)
    points = ((ax + (bx - ax) * step / count, ay + (by - ay) * step / count) for step in range(1, count))
    beside = dict.fromkeys(
        frozenset(_hex_at(grid, x + side * (by - ay), y - side * (bx - ax)) for side in (_ASIDE, -_ASIDE))
        for x, y in points
    )
    return tuple(hexes for hexes in beside if hexes.isdisjoint((a, b)))


def _hex_at(grid: Grid, x: float, y: float) -> str:
    def nearest_in(column: int) -> tuple[float, int, int]:
        row = round((y - grid.is_low(column)) / 2)
        return hypot((x - column) * _WIDTH, y - 2 * row - grid.is_low(column)), column, row

    return number(*min(nearest_in(int(x)), nearest_in(int(x) + 1))[1:])
