"""9.8, 13.24: who may retreat, and where."""

from collections.abc import Sequence

from pbem.engine import Referee
from pbem.games.china_war.forces import doing, eliminate, travel
from pbem.games.china_war.ground import walkable
from pbem.games.china_war.kit import ARMY
from pbem.games.china_war.reckoning import Battle
from pbem.games.china_war.stacking import fits, fitting
from pbem.games.china_war.state import USSR, Game, enemy_of
from pbem.games.china_war.supply import Lines
from pbem.orders import Illegal

PINNING_NUKES = 15  # 13.24


class Exits:
    """The ways out of a hex under attack. Which of them are vacant is judged before anyone goes."""

    def __init__(self, game: Game, battle: Battle) -> None:
        self.game, self.battle, self.seat = game, battle, enemy_of(battle.seat)
        box, clear = game.box, walkable(game, self.seat)
        self.hexes = [hex for hex in box.beside[battle.hex] if box.bit[hex] & clear]
        self.vacant = [  # 9.83
            hex for hex in self.hexes if not game.occupies(self.seat, hex) or hex in box.populous
        ]

    def bar(self) -> Illegal | None:
        """Why the defenders cannot retreat, if they cannot."""
        for id in self.battle.defenders:
            if "retreat" not in self.game.row(id).tags:
                return Illegal("9.8", f"{id} can never retreat, so all must stay")
        if self.battle.seat == USSR and self.battle.nukes >= PINNING_NUKES:
            return Illegal("13.24", f"There is no retreat from {PINNING_NUKES} nuclear points or more")
        return None if self.hexes else Illegal("9.81", "No next hex is open to a retreat")

    def allowed(self, id: str) -> list[str]:
        """9.83: vacant hexes with room, or else any with room, or else any, where the unit is lost."""
        roomy = [hex for hex in self.hexes if fits(self.game, [id], hex)]
        return [hex for hex in roomy if hex in self.vacant] or roomy or self.hexes

    def best(self, ids: Sequence[str]) -> tuple[list[str], str]:
        """The usual next move: together if they fit; then in supply, by fewest enemies, by lowest number."""
        game, lines = self.game, Lines(self.game, self.seat)
        ids = sorted(ids, key=lambda id: -game.row(id).bulk)
        enemies, nation = game.occupied(self.battle.seat), game.row(ids[0]).nation
        hexes = self.allowed(ids[0])
        hexes = sorted(
            [hex for hex in hexes if fits(game, ids, hex)] or hexes,
            key=lambda hex: (len(enemies.intersection(game.box.beside[hex])), hex),
        )
        hex = (
            hexes[0]
            if len(hexes) == 1
            else next((hex for hex in hexes if lines.reaches(nation, hex)), hexes[0])
        )
        return fitting(game, [id for id in ids if hex in self.allowed(id)], hex) or ids[:1], hex

    def is_safe(self, ids: Sequence[str]) -> bool:
        """Whether there is room for all."""
        game = self.game
        rooms = [game.box.limit[hex] - game.bulk(game.stack(hex)) for hex in self.hexes]
        armies = sum(game.row(id).size == "army" for id in ids)
        return game.bulk(ids) <= sum(rooms) and armies <= sum(room // ARMY for room in rooms)


def fall_back(game: Game, ref: Referee, battle: Battle, ids: Sequence[str], hex: str) -> None:
    going = game.box.in_order(fitting(game, ids, hex))
    if going:
        travel(game, ref, going, (battle.hex, hex), f"{doing(going, 'retreats')} to {game.label(hex)}.")
    eliminate(game, ref, [id for id in ids if id not in going], f"No room to retreat into {hex}")
