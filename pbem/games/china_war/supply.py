"""11.0: supply."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Literal

from pbem.board import costs_from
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
        self._nets: dict[str, _Net] = {}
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
        if piece.fed or self.game.is_observer(id) or self._is_source("ussr", piece.hex):
            return False
        return not self._has_line("ussr", piece.hex, self._cut_or_dry) and self.reaches("ussr", piece.hex)

    @cached_property
    def _cut_or_dry(self) -> set[str]:
        desert, net = self.game.box.foreign_desert, self._net("ussr")
        return self._cut.union(desert - {hex for hex in desert & net.depots if net.is_source(hex)})

    def _needs_none(self, id: str) -> bool:
        piece = self.game.pieces[id]
        return bool(piece.fed or piece.beach or self.game.is_observer(id))

    def _is_source(self, nation: str, hex: str) -> bool:
        return (nation == "laos" and "laos" in self.game.box.countries[hex]) or self._net(nation).is_source(
            hex
        )

    def _has_line(self, nation: str, start: str, shut: Collection[str]) -> bool:
        """Traced back from the unit, each step at its cost on the way out: its own hex counts, and not the source."""
        box, open_, net = self.game.box, self._open, self._net(nation)
        costs, least = box.costs[True], _least_lengths(box, self._owners, nation == "taiwan")
        if start not in least:
            return False
        # By the MPs that are left to spare. The last found goes first, so an open way is followed to its end.
        fronts: dict[int, list[str]] = {LINE - least[start]: [start]}
        done = set()
        while fronts:
            spare = max(fronts)
            front = fronts[spare]
            while front:
                if (hex := front.pop()) in net.depots and net.is_source(hex):
                    return True
                if hex not in done:
                    done.add(hex)
                    left = spare + least[hex]
                    for to in costs[hex]:
                        if to not in done and to not in shut and to in open_ and to in least:
                            rest = left - costs[to][hex] - least[to]
                            if rest >= 0:
                                fronts.setdefault(rest, []).append(to)
            del fronts[spare]
        return False

    def _connects(self, nation: str, start: str) -> bool:
        """Whether there is a line of any length."""
        net = self._net(nation)
        if start in net.connected or self._is_source(nation, start):
            return True
        beside, fed = self.game.box.beside, net.connected
        front, seen = {start}, {start}
        while front and fed.isdisjoint(front) and not any(map(net.is_source, front & net.depots)):
            front = (set().union(*map(beside.__getitem__, front)) - seen - self._cut) & self._open
            seen |= front
        if front and start in self._open and start not in self._cut:
            fed |= seen
        return bool(front)

    def sources(self, nation: str) -> frozenset[str]:
        """11.3, 18.23"""
        net = self._net(nation)
        return frozenset(filter(net.is_source, net.depots))

    def _net(self, nation: str) -> "_Net":
        if nation not in self._nets:
            game = self.game
            net = _Net(game.box, _PATRONS.get(nation, nation), self._owners, self._open, self._cut)
            if game.scenario == "2" and game.side_of(game.entered.get(VIENTIANE, "vietnam")) == self.seat:
                net.grant(VIENTIANE)
            self._nets[nation] = net
        return self._nets[nation]

    @cached_property
    def _owners(self) -> frozenset[str]:
        """Whose track the side may use."""
        # The Soviet Union takes no part in scenarios 2 and 3, though its track reaches China's border hexes.
        owners = self.game.nations(self.seat).intersection(self.game.box.track)
        return owners if self.game.scenario == "1" else owners - {"ussr"}


class _Net:
    """11.3: a nation's sources. The track is followed only from the hexes that are asked about."""

    def __init__(
        self, box: Box, nation: str, owners: frozenset[str], open_: frozenset[str], cut: set[str]
    ) -> None:
        self.depots = _depots(box, owners, nation == "taiwan")
        self.connected: set[str] = set()  # hexes known to have a line of any length
        self._rails, self._open, self._cut = box.rails, open_, cut
        self._linked: dict[str, bool] = {}
        self._granted: set[str] = set()
        # A depot must be linked by rail to so many of the goals.
        self._goals: Collection[str] = ()
        self._needed = 0
        if nation == PRC:
            self._goals, self._needed = box.militia["prc"], TOWNS
        elif nation == "ussr" and not self._is_clear(WEST_END):
            # The western lines join the Trans-Siberian off the map.
            self._goals, self._needed = [VLADIVOSTOK], 1
        elif nation in ("ussr", "vietnam"):
            self._goals, self._needed = box.roots[nation], 1

    def grant(self, hex: str) -> None:
        """18.23: it needs no railway."""
        self.depots |= {hex}
        self._granted.add(hex)

    def is_source(self, hex: str) -> bool:
        if hex not in self.depots or not self._is_clear(hex):
            return False
        if not self._needed or hex in self._granted:
            return True
        return self._linked[hex] if hex in self._linked else self._trace(hex)

    def _is_clear(self, hex: str) -> bool:
        return hex in self._open and hex not in self._cut

    def _trace(self, start: str) -> bool:
        """Whether it is linked, which then holds for all the track that was followed."""
        known, rails, goals, needed = self._linked, self._rails, self._goals, self._needed
        open_, cut, track, seen = self._open, self._cut, [start], {start}
        for hex in track:  # It grows as it is read.
            needed -= hex in goals
            if hex in known or not needed:
                linked = known.get(hex, True)
                break
            for to in rails.get(hex, ()):
                if to not in seen and to not in cut and to in open_:
                    seen.add(to)
                    track.append(to)
        else:
            linked = False
        known.update(dict.fromkeys(track, linked))
        return linked


@lru_cache(maxsize=32)
def _depots(box: Box, owners: frozenset[str], by_sea: bool) -> frozenset[str]:
    """The hexes that are sources unless they are cut off."""
    track = frozenset(hex for whose in owners for hex in box.track.get(whose, ()))
    return track.union(box.beaches, box.island) if by_sea else track


@lru_cache(maxsize=32)
def _least_lengths(box: Box, owners: frozenset[str], by_sea: bool) -> dict[str, int]:
    """The length of each hex's line on an empty board, which no real line can beat; only those short enough."""
    costs = box.costs[True]
    starts = {*_depots(box, owners, by_sea), VIENTIANE} & costs.keys()
    return dict(costs_from(starts, lambda hex: costs[hex].items(), LINE))


def conditions(game: Game, seat: str) -> dict[str, Condition]:
    """Of each of the seat's units, as things stand."""
    lines = Lines(game, seat)
    return {id: lines.condition(id) for id in game.units(seat)}
