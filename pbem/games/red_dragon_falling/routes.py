"""8.5 to 8.15: what each step costs a force, and its cheapest routes."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from pbem.board import explore
from pbem.games.red_dragon_falling.kit import Box
from pbem.games.red_dragon_falling.state import Game, Piece
from pbem.games.red_dragon_falling.terrain import Land

Node = tuple[str, bool]  # a hex, and whether the force came by a run along the corridor
_Trail = tuple[str, bool, str]  # a node, and the hex before it on that run
_Step = tuple[_Trail, int]  # where it leads, and its cost


class Gait(NamedTuple):
    """How a force moves. A special way of moving needs every unit to have it."""

    parachute: bool
    amphibious: bool
    keeps_to_coast: bool  # the amphibious assault division is with it
    stops_at_sea: bool  # that division is alone


class Way(NamedTuple):
    """The hexes of a route from its start, and the MF spent on reaching each."""

    hexes: tuple[str, ...]
    spent: tuple[int, ...]


class Going(NamedTuple):
    """All that a force's routes depend on."""

    land: Land
    gait: Gait
    chart: "_Chart"  # of that land and gait
    blocked: frozenset[str]  # by enemy and neutral units
    impassable: frozenset[str]  # those that not even a special move may pass through

    def may_stop(self, hex: str) -> bool:
        return hex not in self.blocked and (self.gait.stops_at_sea or hex not in self.land.box.sea)

    def steps(self, node: Node) -> Sequence[tuple[Node, int]]:
        return [(trail[:2], price) for trail, price in self.steps_from(*node)]

    def steps_from(self, hex: str, running: bool) -> Sequence[_Step]:
        around, usual, special = self.chart.exits(hex)
        blocked = self.blocked
        if blocked.isdisjoint(around):
            return usual[running]
        steps = [] if hex in blocked else [step for step in usual[running] if step[0][0] not in blocked]
        for to, rate in special:  # 8.7, but for 8.14 and 8.15
            if (hex in blocked or to in blocked) and to not in self.impassable:
                steps.append(((to, False, ""), rate))
        return steps


class _Exits(NamedTuple):
    """The steps from a hex on an empty board."""

    hexes: tuple[str, ...]  # itself and its neighbours
    usual: tuple[list[_Step], ...]  # for a force that is not on a run, and for one that is
    special: list[tuple[str, int]]


class _Chart:
    """The exits of one land for one gait, worked out as they are needed."""

    def __init__(self, land: Land, gait: Gait) -> None:
        self.land, self.gait = land, gait
        self._known: dict[str, _Exits] = {}
        self._entries: dict[str, _Step] = {}

    def exits(self, hex: str) -> _Exits:
        if hex not in self._known:
            around = (hex, *self.land.box.board.neighbours(hex))
            # Far from a blast, the flood or the monsoon, the exits are those of the land without it.
            local = self.land.as_it_bears_on(around)
            self._known[hex] = (
                self._work_out(around) if local == self.land else _chart(local, self.gait).exits(hex)
            )
        return self._known[hex]

    def _entry(self, hex: str) -> _Step:
        """8.8 to 8.10: the step into a hex by land."""
        if hex not in self._entries:
            self._entries[hex] = (hex, False, ""), self.land.rate(self.land.terrain(hex), hex)
        return self._entries[hex]

    def _work_out(self, around: tuple[str, ...]) -> _Exits:
        land, gait, box, hex = self.land, self.gait, self.land.box, around[0]
        exits = _Exits(around, ([], []), [])
        standing, running = exits.usual
        by_land, in_corridor = box.by_land[hex], hex in box.corridor_ends
        for to in around[1:]:
            if gait.keeps_to_coast and to not in box.shore_and_sea:  # 8.15
                continue
            special = 0
            if gait.parachute:  # 8.14
                special = land.rate("parachute", to)
            elif gait.amphibious and to not in by_land:  # 8.15
                special = land.rate("all-sea" if to in box.sea else "sea", to)
            elif gait.amphibious and "coast" in box.board.side(hex, to):
                special = land.rate("coast", to)
            step = self._entry(to) if to in by_land else ((to, False, ""), 0)
            if special:
                exits.special.append((to, special))
                step = step[0], min(special, step[1]) or special
            if not step[1]:
                continue
            if link := land.rate("ytc", to) if in_corridor and land.linked(hex, to) else 0:
                standing.append(((to, True, hex), link))
                running.append(((to, True, hex), 0))  # 8.11: an unbroken run is paid for once
            if not link or step[1] < link:
                standing.append(step)
                running.append(step)
        return exits


_chart = lru_cache(maxsize=64)(_Chart)


@lru_cache(maxsize=1024)
def _gait(box: Box, *units: str) -> Gait:
    rows = [box.units[id] for id in units]
    assault = [row.type == "amphibious-assault" for row in rows]
    return Gait(
        all(row.type == "parachute" for row in rows),
        all("amphibious" in row.tags for row in rows),
        any(assault),
        all(assault),
    )


def going_of(game: Game, force: Sequence[Piece]) -> Going:
    box, land, seat = game.box, game.land, force[0].side
    gait = _gait(box, *[piece.id for piece in force])
    held = [piece.hex for piece in game.pieces.values() if piece.side != seat and piece.hex]
    held += [hex for hex, holder in game.garrisons.items() if holder != seat and holder]
    blocked = frozenset(held)
    # 8.14 excepts the air defence from overflight; 8.15 lets amphibious units pass enemies only on the coast.
    barring = {game.pieces[id].hex for id in box.air_defence} if gait.parachute else box.sea
    return Going(land, gait, _chart(land, gait), blocked, blocked & barring)


@lru_cache(maxsize=256)
def cheapest_way(going: Going, start: str, stops: tuple[str, ...]) -> Way | None:
    """The route through each stop in turn. Of equally cheap ones, that through the lower hex numbers."""
    hexes, spent, running = [start], [0], False
    for number, stop in enumerate(stops, 1):
        leg = _leg(going, (hexes[-1], running), stop, goes_on=number < len(stops))
        if leg is None:
            return None
        before = spent[-1]
        for node, cost in leg:
            hex, running, _ = node
            hexes.append(hex)
            spent.append(before + cost)
    return Way(tuple(hexes), tuple(spent))


@lru_cache(maxsize=256)
def _least_costs(box: Box, goal: str, flooded: bool) -> dict[str, int]:
    """What no route to the goal can beat, by hex, for a force that is not on a run. `_leg` fills it as it goes."""
    return {goal: 0}


def _leg(going: Going, start: Node, goal: str, *, goes_on: bool) -> list[_Step] | None:
    """Each step to the goal, with the MF spent so far.

    As `explore`, but by the least that the whole route can cost, so that it heads for the goal (A*).
    """
    box, flooded = going.land.box, going.land.flooded
    from_corridor, least_left = box.to_corridor[goal], _least_costs(box, goal, flooded)
    origin: _Trail = (*start, "")
    queue: list[tuple[int, tuple[_Trail, ...]]] = [(0, (origin,))]
    best = {origin: 0}
    done: set[_Trail] = set()
    found: tuple[_Trail, ...] = ()
    while queue:
        whole, trail = heappop(queue)
        if found and whole > best[found[-1]]:
            break
        if (last := trail[-1]) in done:
            continue
        done.add(last)
        (hex, running, behind), cost = last, best[last]
        if hex == goal:
            found = trail
            # At a waypoint in the corridor, an equally cheap arrival that is already on a run is better.
            if running or not goes_on or from_corridor:
                break
        for node, price in going.steps_from(hex, running):
            # Turning back within a run is free and gains nothing, so it must not win a tie.
            if node in done or (to := node[0]) == behind:
                continue
            if (total := cost + price) <= best.get(node, total):
                best[node] = total
                if (left := from_corridor if node[1] else least_left.get(to)) is None:
                    left = box.distance(to, goal)
                    if not flooded:  # a run costs at least 1
                        left = min(left, box.to_corridor[to] + 1 + from_corridor)
                    least_left[to] = left
                heappush(queue, (total + left, (*trail, node)))
    return [(node, best[node]) for node in found[1:]] if found else None


def can_move(going: Going, start: str, mf: int) -> bool:
    origin: Node = (start, False)
    ends = (path[-1][0] for _, path in explore(origin, going.steps, mf))
    return any(hex != start and going.may_stop(hex) for hex in ends)


def within_reach(going: Going, start: str, mf: int) -> dict[str, int]:
    """Each hex where the force may stop with so many MF, and its cost; the cheapest first."""
    costs: dict[str, int] = {}
    origin: Node = (start, False)
    for cost, path in explore(origin, going.steps, mf):
        if going.may_stop(hex := path[-1][0]):
            costs.setdefault(hex, cost)
    return costs
