"""8.5 to 8.15: what each step costs a force, and its cheapest routes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pbem.board import explore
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

    def steps(self, node: Node) -> Iterator[tuple[Node, int]]:
        hex, running = node
        over_enemy = hex in self.blocked
        for to, best, special, link in _exits(self.land, self.gait, hex):
            if over_enemy or to in self.blocked:  # 8.7, but for 8.14 and 8.15
                if special and to not in self.impassable:
                    yield (to, False), special
                continue
            if link:  # 8.11: an unbroken run is paid for once
                yield (to, True), 0 if running else link
            if not link or best < link:
                yield (to, False), best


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
def _exits(land: Land, gait: Gait, hex: str) -> tuple[tuple[str, int, int, int], ...]:
    """Each neighbour that may be entered: its best rate, the special rate and the corridor's, or 0 for none."""
    box, exits = land.box, []
    for to in box.board.neighbours(hex):
        if gait.keeps_to_coast and to not in box.shore_and_sea:  # 8.15
            continue
        sea, special = box.sea_between(hex, to), 0
        if gait.parachute:  # 8.14
            special = land.rate("parachute", to)
        elif gait.amphibious and sea:  # 8.15
            special = land.rate("all-sea" if to in box.sea else "sea", to)
        elif gait.amphibious and "coast" in box.board.side(hex, to):
            special = land.rate("coast", to)
        overland = 0 if sea else land.rate(land.terrain(to), to)  # 8.8 to 8.10
        if rates := [rate for rate in (special, overland) if rate]:
            exits.append((to, min(rates), special, land.rate("ytc", to) if land.linked(hex, to) else 0))
    return tuple(exits)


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


def _leg(going: Going, start: Node, goal: str, *, goes_on: bool) -> tuple[Node, ...] | None:
    box = going.land.box
    from_corridor = box.to_corridor[goal]

    def least_left(hex: str) -> int:
        return min(box.distance(hex, goal), box.to_corridor[hex] + from_corridor)

    def steps(node: _Trail) -> list[tuple[_Trail, int]]:
        hex, running, behind = node
        here = least_left(hex)
        # Each price is less the progress that it makes, so that the search heads for the goal (A*).
        # Turning back within a run is free and gains nothing, so it must not win a tie.
        return [
            ((to, runs, hex if runs else ""), price + least_left(to) - here)
            for (to, runs), price in going.steps((hex, running))
            if to != behind
        ]

    found: tuple[int, tuple[Node, ...]] | None = None
    origin: _Trail = (*start, "")
    for cost, trail in explore(origin, steps):
        if found and cost > found[0]:
            break
        if trail[-1][0] == goal:
            path = tuple((hex, running) for hex, running, _ in trail)
            # At a waypoint in the corridor, an equally cheap arrival that is already on a run is better.
            if path[-1][1] or not goes_on or from_corridor:
                return path
            found = cost, path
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
