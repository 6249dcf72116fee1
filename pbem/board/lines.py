"""Lines counted in hexes: supply lines, road and rail nets, and retreats."""

from collections.abc import Callable, Iterable

from pbem.board.grid import Grid

Onward = Callable[[str], Iterable[str]]  # the hexes to which a line may go on from this one


def spread(sources: Iterable[str], onward: Onward, limit: int | None = None) -> dict[str, int]:
    """Each hex that a line of at most `limit` steps reaches from any source, with its length."""
    reached = dict.fromkeys(sources, 0)
    front, length = list(reached), 0
    while front and (limit is None or length < limit):
        length += 1
        last, front = front, []
        for hex in last:
            for to in onward(hex):
                if to not in reached:
                    reached[to] = length
                    front.append(to)
    return reached


def paths_away(grid: Grid, start: str, length: int, onward: Onward) -> list[tuple[str, ...]]:
    """Every path of `length` steps in which each hex is one farther from `start`, with which it begins."""
    paths: list[tuple[str, ...]] = [(start,)]
    for far in range(1, length + 1):
        paths = [
            (*path, hex) for path in paths for hex in onward(path[-1]) if grid.distance(start, hex) == far
        ]
    return paths
