"""11.0: supply."""

from collections.abc import Collection, Iterator
from typing import Literal

from pbem.board import costs_from, spread
from pbem.games.china_war.ground import cut, open_hexes
from pbem.games.china_war.kit import VIENTIANE, VLADIVOSTOK, WEST_END
from pbem.games.china_war.state import PRC, Game

LINE = 13  # 11.11: in mechanized MPs
TOWNS = 6  # 11.3: the populous hexes that a Chinese railway needs
Condition = Literal["supplied", "unsupplied", "isolated"]


class Lines:
    """A side's supply as the game now stands. Its sources are traced once; make a new one when a unit has moved."""

    def __init__(self, game: Game, seat: str) -> None:
        self.game, self.seat = game, seat
        self._clear = open_hexes(game) - cut(game, seat)
        self._sources: dict[str, frozenset[str]] = {}
        self._found: dict[tuple[str, str], Condition] = {}

    def condition(self, id: str) -> Condition:
        piece = self.game.pieces[id]
        if piece.fed or piece.beach or self.game.is_observer(id):
            return "supplied"
        return self.at(self.game.row(id).nation, piece.hex)

    def feeds(self, id: str) -> bool:
        return self.condition(id) == "supplied"

    def at(self, nation: str, hex: str) -> Condition:
        """11.12: how a unit of the nation would stand in the hex."""
        if nation == "laos" and "laos" in self.game.box.countries[hex]:
            return "supplied"
        if (nation, hex) not in self._found:
            length = self._length(nation, hex, self._clear, None)
            self._found[nation, hex] = (
                "isolated" if length is None else "unsupplied" if length > LINE else "supplied"
            )
        return self._found[nation, hex]

    def supplied_hexes(self, nation: str) -> dict[str, int]:
        """Every hex with a line short enough, and its length."""
        costs, clear = self.game.box.costs[True], self._clear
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
        if piece.fed or self.game.is_observer(id) or self.at("ussr", piece.hex) != "supplied":
            return False
        green = self._clear - (box.foreign_desert - self.sources("ussr"))
        return self._length("ussr", piece.hex, green, LINE) is None

    def _length(self, nation: str, start: str, clear: Collection[str], limit: int | None) -> int | None:
        """Traced back from the unit, each step at its cost on the way out: its own hex counts, and not the source."""
        sources, costs = self.sources(nation), self.game.box.costs[True]
        if start in sources:
            return 0

        def steps(hex: str) -> list[tuple[str, int]]:
            return [(to, costs[to][hex]) for to in costs[hex] if to in clear]

        return next((cost for hex, cost in costs_from([start], steps, limit) if hex in sources), None)

    def sources(self, nation: str) -> frozenset[str]:
        """11.3, 18.23"""
        nation = {"mongolia": "ussr", "laos": "vietnam"}.get(nation, nation)
        if nation not in self._sources:
            self._sources[nation] = self._clear.intersection(self._all_sources(nation))
        return self._sources[nation]

    def _all_sources(self, nation: str) -> Iterator[str]:
        game, box = self.game, self.game.box
        # The Soviet Union takes no part in scenarios 2 and 3, though its track reaches China's border hexes.
        owners = game.nations(self.seat) - (set() if game.scenario == "1" else {"ussr"})
        friendly = {hex for whose in owners for hex in box.track.get(whose, ())}
        if nation == "ussr":  # The western lines join the Trans-Siberian off the map.
            friendly &= self._linked(box.roots["ussr"] if WEST_END in self._clear else [VLADIVOSTOK])
        elif nation == "vietnam":
            friendly &= self._linked(box.roots["vietnam"])
        elif nation == PRC:
            friendly &= self._chinese_nets()
        elif nation == "taiwan":
            friendly.update(box.beaches, box.island)
        yield from friendly
        if game.scenario == "2" and game.side_of(game.entered.get(VIENTIANE, "vietnam")) == self.seat:
            yield VIENTIANE

    def _linked(self, roots: Collection[str]) -> set[str]:
        rails, clear = self.game.box.rails, self._clear
        return set(spread(clear.intersection(roots), lambda hex: clear.intersection(rails.get(hex, ()))))

    def _chinese_nets(self) -> set[str]:
        towns = self.game.box.militia["prc"].keys()
        left, linked = self._clear & towns & self.game.box.rails.keys(), set[str]()
        while left:
            net = self._linked([min(left)])
            left -= net
            if len(net & towns) >= TOWNS:
                linked |= net
        return linked


def conditions(game: Game, seat: str) -> dict[str, Condition]:
    """Of each of the seat's units, as things stand."""
    lines = Lines(game, seat)
    return {id: lines.condition(id) for id in game.units(seat)}
