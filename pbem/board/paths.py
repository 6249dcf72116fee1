"""Cheapest paths. A node is any ordered value: a hex, or a hex with whatever else the next step's cost depends on."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any, TypeVar

Node = TypeVar("Node", bound=str | tuple[Any, ...])


def explore(
    start: Node, steps: Callable[[Node], Iterable[tuple[Node, int]]], budget: int | None = None
) -> Iterator[tuple[int, tuple[Node, ...]]]:
    """(cost, path) to each node within the budget, cheapest first; each path begins with `start`.

    Of equally cheap paths, the one whose nodes compare lower wins, so that the choice never varies.
    """
    queue: list[tuple[int, tuple[Node, ...]]] = [(0, (start,))]
    best = {start: 0}
    done: set[Node] = set()
    while queue:
        cost, path = heappop(queue)
        if path[-1] in done:
            continue
        done.add(path[-1])
        yield cost, path
        for node, price in steps(path[-1]):
            total = cost + price
            if node not in done and total <= best.get(node, total) and (budget is None or total <= budget):
                best[node] = total
                heappush(queue, (total, (*path, node)))
