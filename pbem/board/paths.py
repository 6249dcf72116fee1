"""Cheapest paths. A node is any ordered value: a hex, or a hex with whatever else the next step's cost depends on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import Any, TypeVar

Node = TypeVar("Node", bound=str | tuple[Any, ...])
Steps = Callable[[str], Iterable[tuple[str, int]]]  # the hexes that may come next, each with its cost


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


def costs_from(sources: Iterable[str], steps: Steps, budget: int | None = None) -> Iterator[tuple[str, int]]:
    """(hex, cost) from the nearest source, cheapest first. It keeps no paths, and so is quicker than `explore`."""
    best = dict.fromkeys(sources, 0)
    queue = sorted((0, hex) for hex in best)
    while queue:
        cost, hex = heappop(queue)
        if cost > best[hex]:
            continue
        yield hex, cost
        for to, price in steps(hex):
            total = cost + price
            if (to not in best or total < best[to]) and (budget is None or total <= budget):
                best[to] = total
                heappush(queue, (total, to))


def cheapest_through(
    start: str,
    stops: Sequence[str],
    steps_after: Callable[[tuple[str, ...]], Steps],
    budget: int | None = None,
    at_least: Callable[[str, str], int] = lambda hex, stop: 0,
) -> tuple[str, ...] | None:
    """The path from `start` through each stop in turn, each leg the cheapest and within the budget.

    `steps_after` is given the path so far. `at_least`, such as the distance, is a cost that no way between two hexes
    can beat: it steers the search toward the stop.
    """
    path: tuple[str, ...] = (start,)
    for stop in stops:
        leg = _leg(path[-1], stop, steps_after(path), budget, at_least)
        if leg is None:
            return None
        path += leg[1:]
    return path


def _leg(
    start: str, stop: str, steps: Steps, budget: int | None, at_least: Callable[[str, str], int]
) -> tuple[str, ...] | None:
    """As `explore`, but by the least that the whole way can cost (A*)."""
    queue: list[tuple[int, tuple[str, ...], int]] = [(0, (start,), 0)]
    best = {start: 0}
    done: set[str] = set()
    while queue:
        _, path, cost = heappop(queue)
        hex = path[-1]
        if hex == stop:
            return path
        if hex in done:
            continue
        done.add(hex)
        for to, price in steps(hex):
            total = cost + price
            if to not in done and total <= best.get(to, total):
                best[to] = total
                whole = total + at_least(to, stop)
                if budget is None or whole <= budget:
                    heappush(queue, (whole, (*path, to), total))
    return None
