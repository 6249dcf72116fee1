"""5.3, 9.1-9.8: the paths that ground units may take. Costs are in half MPs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from pbem.board import Steps, cheapest_through, explore
from pbem.games.inchon.state import UN, Game, enemy_of
from pbem.games.inchon.zones import Ways, ignores_zones, zone_of

Path = tuple[str, ...]


class Router:
    """For units that set out together from one hex."""

    def __init__(self, game: Game, ids: Sequence[str]) -> None:
        self.seat = seat = game.row(ids[0]).side
        self.game, self.ids, self.start = game, ids, game.hex(ids[0])
        self.ways = Ways(game, seat, ids)
        self.zone = frozenset[str]() if ignores_zones(game, ids) else zone_of(game, enemy_of(seat))

    def step_cost(self, hex: str, to: str, mech: bool) -> int:
        box = self.game.box
        if to in (costs := box.costs[mech][hex]):
            return costs[to]
        ferry = box.terrain["un-ferry" if self.seat == UN else "ferry"]
        return box.ground(to).halves(mech) + ferry.halves(mech)

    def cost(self, path: Path, id: str) -> int:
        mech = self.game.row(id).is_mech
        return sum(self.step_cost(hex, to, mech) for hex, to in pairwise(path))

    def affords(self, path: Path, id: str) -> bool:
        return self.cost(path, id) <= 2 * self.game.ma(id)

    def _steps(self, mech: bool, so_far: Path) -> Steps:
        """For the way on from the end of a path already taken."""

        costs, zone = self.game.box.costs[mech], self.zone
        banks, enemies = self.ways.banks, self.ways.enemies

        def steps(hex: str) -> Iterable[tuple[str, int]]:
            if hex in zone and so_far != (hex,):  # 5.3
                return ()
            onward = costs.get(hex) or {}
            if hex in banks:
                onward = onward | {to: self.step_cost(hex, to, mech) for to in banks[hex]}
            if hex in zone:
                return [step for step in onward.items() if step[0] not in enemies and step[0] not in zone]
            if enemies.isdisjoint(onward):
                return onward.items()
            return [step for step in onward.items() if step[0] not in enemies]

        return steps

    def paths(self, mech: bool, budget: int | None) -> Iterator[tuple[int, Path]]:
        """The cheapest way to each hex."""
        return explore(self.start, self._steps(mech, (self.start,)), budget)

    def cheapest(self, stops: Sequence[str], mech: bool, budget: int | None = None) -> Path | None:
        least = self.game.box.least_cost[mech]
        return cheapest_through(self.start, stops, partial(self._steps, mech), budget, least)

    def common_path(self, stops: Sequence[str]) -> Path | None:
        """A cheapest path, on foot or on wheels, that every unit can pay for."""
        budgets: dict[bool, int] = {}  # of the slowest on foot, and of the slowest on wheels
        for id in self.ids:
            mech, halves = id in self.game.box.mechs, 2 * self.game.ma(id)
            budgets[mech] = min(halves, budgets.get(mech, halves))
        for mech in sorted(budgets):
            path = self.cheapest(stops, mech, budgets[mech])
            # The search has kept each leg within the budget of one kind of unit.
            if path and (len(stops) == len(budgets) == 1 or all(self.affords(path, id) for id in self.ids)):
                return path
        return None


def reach(game: Game, id: str) -> dict[str, int]:
    """Each hex to which the unit could move, with the cost."""
    paths = Router(game, [id]).paths(game.row(id).is_mech, 2 * game.ma(id))
    return {path[-1]: cost for cost, path in paths if cost}
