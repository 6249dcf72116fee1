"""11.0: supply."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Literal

from pbem.board import costs_from, spread
from pbem.games.china_war.ground import cut, open_hexes
from pbem.games.china_war.kit import VIENTIANE, VLADIVOSTOK, WEST_END, Box
from pbem.games.china_war.state import PRC, Game

LINE = 13  # 11.11: in mechanized MPs
TOWNS = 6  # 11.3: the populous hexes that a Chinese railway needs
_PATRONS = {"mongolia": "ussr", "laos": "vietnam"}  # whose sources a nation uses
Condition = Literal["supplied", "unsupplied", "isolated"]


class Lines:
    """A side's supply as the game now stands. Its sources are traced once; make a new one when a unit has moved."""

    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.seat = game, seat
        self._sources: dict[str, frozenset[str]] = {}
        self._connected: dict[str, set[str]] = {}  # by nation: hexes known to have a line of any length
        self._found: dict[tuple[str, str], bool] = {}

    @cached_property
    def _open(self) -> frozenset[str]:
        return open_hexes(self.game)

    @cached_property
    def _cut(self) -> set[str]:
        return cut(self.game, self.seat)

    def condition(self, id: str) -> Condition:
        return "supplied" if self._needs_none(id) else self.at(self.game.row(id).nation, self.game.hex(id))

    def feeds(self, id: str) -> bool:
        return self._needs_none(id) or self.reaches(self.game.row(id).nation, self.game.hex(id))

    def is_isolated(self, id: str) -> bool:
        return not self._needs_none(id) and not self._connects(self.game.row(id).nation, self.game.hex(id))

    def at(self, nation: str, hex: str) -> Condition:
        """11.12: how a unit of the nation would stand in the hex."""
        if self.reaches(nation, hex):
            return "supplied"
        return "unsupplied" if self._connects(nation, hex) else "isolated"

    def reaches(self, nation: str, hex: str) -> bool:
        """Whether a unit of the nation would be in supply in the hex."""
        if (nation, hex) not in self._found:
            self._found[nation, hex] = self._is_source(nation, hex) or self._has_line(nation, hex, self._cut)
        return self._found[nation, hex]

    def supplied_hexes(self, nation: str) -> dict[str, int]:
        """Every hex with a line short enough, and its length."""
        costs, clear = self.game.box.costs[True], self._open - self._cut
        return dict(
            costs_from(
                self.sources(nation), lambda hex: [s for s in costs[hex].items() if s[0] in clear], LINE
            )
        )

    def crosses_desert(self, id: str) -> bool:
        """17.42: whether a supplied Soviet unit has no line that keeps out of the deserts abroad."""
        box, piece = self.game.box, self.game.pieces[id]
        if piece.hex in box.foreign_desert:
            return True
        if piece.fed or self.game.is_observer(id) or not self.reaches("ussr", piece.hex):
            return False
        shut = self._cut | (box.foreign_desert - self.sources("ussr"))
        return not (self._is_source("ussr", piece.hex) or self._has_line("ussr", piece.hex, shut))

    def _needs_none(self, id: str) -> bool:
        piece = self.game.pieces[id]
        return bool(piece.fed or piece.beach or self.game.is_observer(id))

    def _is_source(self, nation: str, hex: str) -> bool:
        return (nation == "laos" and "laos" in self.game.box.countries[hex]) or hex in self.sources(nation)

    def _has_line(self, nation: str, start: str, shut: Collection[str]) -> bool:
        """Traced back from the unit, each step at its cost on the way out: its own hex counts, and not the source."""
        box, open_ = self.game.box, self._open
        costs, least = box.costs[True], _least_lengths(box, self._owners, nation == "taiwan")
        if start not in least or least[start] > LINE:
            return False

        def detours(hex: str) -> list[tuple[str, int]]:
            """Each cost is less the progress that it makes, so that the search heads for the track (A*)."""
            here = least[hex]
            return [
                (to, costs[to][hex] + least[to] - here) for to in costs[hex] if to in open_ and to not in shut
            ]

        found = (hex for hex, _ in costs_from([start], detours, LINE - least[start]))
        return not self.sources(nation).isdisjoint(found)

    def _connects(self, nation: str, start: str) -> bool:
        """Whether there is a line of any length."""
        if self._is_source(nation, start):
            return True
        if nation not in self._connected:
            self._connected[nation] = set(self.sources(nation))
        beside, fed = self.game.box.beside, self._connected[nation]
        front, seen = {start}, {start}
        while front and fed.isdisjoint(front):
            front = (set().union(*map(beside.__getitem__, front)) - seen - self._cut) & self._open
            seen |= front
        if front and start in self._open and start not in self._cut:
            fed |= seen
        return bool(front)

    def sources(self, nation: str) -> frozenset[str]:
        """11.3, 18.23"""
        if nation not in self._sources:
            game = self.game
            shut = _net_hexes(game.box) & self._cut
            found = _sources(game.box, _PATRONS.get(nation, nation), self._owners, self._open, shut)
            ours = game.scenario == "2" and game.side_of(game.entered.get(VIENTIANE, "vietnam")) == self.seat
            if ours and VIENTIANE in self._open and VIENTIANE not in self._cut:
                found |= {VIENTIANE}
            self._sources[nation] = found
        return self._sources[nation]

    @cached_property
    def _owners(self) -> frozenset[str]:
        """Whose track the side may use."""
        # The Soviet Union takes no part in scenarios 2 and 3, though its track reaches China's border hexes.
        return self.game.nations(self.seat) - (set() if self.game.scenario == "1" else {"ussr"})


def _depots(box: Box, owners: frozenset[str], by_sea: bool) -> set[str]:
    """The hexes that are sources unless they are cut off."""
    track = {hex for whose in owners for hex in box.track.get(whose, ())}
    return track.union(box.beaches, box.island) if by_sea else track


@lru_cache(maxsize=32)
def _least_lengths(box: Box, owners: frozenset[str], by_sea: bool) -> dict[str, int]:
    """The length of each hex's line on an empty board, which no real line can beat."""
    costs = box.costs[True]
    starts = {*_depots(box, owners, by_sea), VIENTIANE} & costs.keys()
    return dict(costs_from(starts, lambda hex: costs[hex].items()))


@lru_cache(maxsize=8)
def _net_hexes(box: Box) -> frozenset[str]:
    """Those in which the enemy can change a side's sources."""
    depots = _depots(box, frozenset(box.track), by_sea=True)
    return frozenset(depots.union(box.rails, *box.roots.values(), (WEST_END, VLADIVOSTOK)))


@lru_cache(maxsize=64)
def _sources(
    box: Box, nation: str, owners: frozenset[str], open_: frozenset[str], shut: frozenset[str]
) -> frozenset[str]:
    """11.3. Most moves leave the track as it was, so the same nets are asked for again and again."""
    clear = (_net_hexes(box) & open_) - shut
    found = clear & _depots(box, owners, nation == "taiwan")
    if nation == "ussr":  # The western lines join the Trans-Siberian off the map.
        return found & _linked(box, clear, box.roots["ussr"] if WEST_END in clear else [VLADIVOSTOK])
    if nation == "vietnam":
        return found & _linked(box, clear, box.roots["vietnam"])
    return found & _chinese_nets(box, clear) if nation == PRC else found


def _linked(box: Box, clear: frozenset[str], roots: Collection[str]) -> set[str]:
    rails = box.rails
    return (
        set(spread(clear.intersection(roots), lambda hex: rails.get(hex, ()) if hex in clear else ())) & clear
    )


def _chinese_nets(box: Box, clear: frozenset[str]) -> set[str]:
    towns = box.militia["prc"].keys()
    left, linked = clear & towns & box.rails.keys(), set[str]()
    while left:
        net = _linked(box, clear, [min(left)])
        left -= net
        if len(net & towns) >= TOWNS:
            linked |= net
    return linked


def conditions(game: Game, seat: str) -> dict[str, Condition]:
    """Of each of the seat's units, as things stand."""
    lines = Lines(game, seat)
    return {id: lines.condition(id) for id in game.units(seat)}
