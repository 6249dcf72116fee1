"""8.5 to 8.15: what each step costs a force, and its cheapest routes."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from pbem.board import explore
from pbem.games.red_dragon_falling.kit import Box
from pbem.games.red_dragon_falling.state import Game, Piece
from pbem.games.red_dragon_falling.terrain import Land

Node = tuple[str, bool]  # a hex, and whether the force came by a run along the corridor
_Trail = tuple[str, bool, str]  # a node, and the hex before it on that run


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
    blocked: frozenset[str]  # by enemy and neutral units
    impassable: frozenset[str]  # those that not even a special move may pass through

    def may_stop(self, hex: str) -> bool:
        return hex not in self.blocked and (self.gait.stops_at_sea or hex not in self.land.box.sea)

    def steps(self, node: Node) -> Sequence[tuple[Node, int]]:
        hex, running = node
        exits, blocked = _exits(self.land, self.gait, hex), self.blocked
        if blocked.isdisjoint(exits.hexes):
            return exits.usual[running]
        steps = [] if hex in blocked else [step for step in exits.usual[running] if step[0][0] not in blocked]
        for to, rate in exits.special:  # 8.7, but for 8.14 and 8.15
            if (hex in blocked or to in blocked) and to not in self.impassable:
                steps.append(((to, False), rate))
        return steps


class _Exits(NamedTuple):
    """The steps from a hex on an empty board."""

    hexes: tuple[str, ...]  # itself and its neighbours
    usual: tuple[list[tuple[Node, int]], ...]  # for a force that is not on a run, and for one that is
    special: list[tuple[str, int]]


def going_of(game: Game, force: Sequence[Piece]) -> Going:
    box, seat = game.box, force[0].side
    rows = [box.units[piece.id] for piece in force]
    assault = [row.type == "amphibious-assault" for row in rows]
    gait = Gait(
        all(row.type == "parachute" for row in rows),
        all("amphibious" in row.tags for row in rows),
        any(assault),
        all(assault),
    )
    blocked = [piece.hex for piece in game.pieces.values() if piece.hex and piece.side != seat]
    blocked += [hex for hex, holder in game.garrisons.items() if holder and holder != seat]
    # 8.14 excepts the air defence from overflight; 8.15 lets amphibious units pass enemies only on the coast.
    barring = {game.pieces[id].hex for id in box.air_defence} if gait.parachute else box.sea
    return Going(game.land, gait, frozenset(blocked), frozenset(hex for hex in blocked if hex in barring))


@lru_cache(maxsize=16384)
def _exits(land: Land, gait: Gait, hex: str) -> _Exits:
    box = land.box
    exits = _Exits((hex, *box.board.neighbours(hex)), ([], []), [])
    standing, running = exits.usual
    for to in exits.hexes[1:]:
        if gait.keeps_to_coast and to not in box.shore_and_sea:  # 8.15
            continue
        side, special = box.board.side(hex, to), 0
        sea = hex in box.sea or to in box.sea or "sea" in side
        if gait.parachute:  # 8.14
            special = land.rate("parachute", to)
        elif gait.amphibious and sea:  # 8.15
            special = land.rate("all-sea" if to in box.sea else "sea", to)
        elif gait.amphibious and "coast" in side:
            special = land.rate("coast", to)
        overland = 0 if sea else land.rate(land.terrain(to), to)  # 8.8 to 8.10
        if special:
            exits.special.append((to, special))
        if not (best := min(special, overland) or special or overland):
            continue
        if link := land.rate("ytc", to) if side and land.linked(hex, to) else 0:
            standing.append(((to, True), link))
            running.append(((to, True), 0))  # 8.11: an unbroken run is paid for once
        if not link or best < link:
            standing.append(step := ((to, False), best))
            running.append(step)
    return exits


@lru_cache(maxsize=256)
def cheapest_way(going: Going, start: str, stops: tuple[str, ...]) -> Way | None:
    """The route through each stop in turn. Of equally cheap ones, that through the lower hex numbers."""
    nodes: list[Node] = [(start, False)]
    for number, stop in enumerate(stops, 1):
        leg = _leg(going, nodes[-1], stop, goes_on=number < len(stops))
        if leg is None:
            return None
        nodes += leg[1:]
    spent = [0]
    for node, following in pairwise(nodes):
        spent.append(spent[-1] + dict(going.steps(node))[following])
    return Way(tuple(hex for hex, _ in nodes), tuple(spent))


@lru_cache(maxsize=256)
def _least_costs(box: Box, goal: str) -> dict[str, int]:
    """What no route to the goal can beat, by hex. `_leg` fills it as it goes."""
    return {goal: 0}


def _leg(going: Going, start: Node, goal: str, *, goes_on: bool) -> tuple[Node, ...] | None:
    """As `explore`, but by the least that the whole route can cost, so that it heads for the goal (A*)."""
    box = going.land.box
    from_corridor, least_left = box.to_corridor[goal], _least_costs(box, goal)
    origin: _Trail = (*start, "")
    queue: list[tuple[int, tuple[_Trail, ...], int]] = [(0, (origin,), 0)]
    best, done = {origin: 0}, set[_Trail]()
    found: tuple[int, tuple[Node, ...]] | None = None
    while queue:
        whole, trail, cost = heappop(queue)
        if found and whole > found[0]:
            break
        if trail[-1] in done:
            continue
        done.add(trail[-1])
        hex, running, behind = trail[-1]
        if hex == goal:
            path = tuple(node[:2] for node in trail)
            # At a waypoint in the corridor, an equally cheap arrival that is already on a run is better.
            if running or not goes_on or from_corridor:
                return path
            found = whole, path
        for (to, runs), price in going.steps((hex, running)):
            node, total = (to, runs, hex if runs else ""), cost + price
            # Turning back within a run is free and gains nothing, so it must not win a tie.
            if to != behind and node not in done and total <= best.get(node, total):
                best[node] = total
                if to not in least_left:
                    least_left[to] = min(box.distance(to, goal), box.to_corridor[to] + from_corridor)
                heappush(queue, (total + least_left[to], (*trail, node), total))
    return found[1] if found else None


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
