"""5.0: zones of control, and the hexsides that a side can cross."""

from collections.abc import Sequence
from functools import lru_cache

from pbem.games.inchon.kit import Box
from pbem.games.inchon.state import NKPA, UN, Game, enemy_of


def zone_of(game: Game, seat: str, *, without: str = "") -> frozenset[str]:
    """5.1, 5.2: the hexes into which the side's ground units reach, apart from those in the hex `without`."""
    held = game.occupied(seat)
    return _zone(game.box, held - {without} if without in held else held)


@lru_cache(maxsize=16)  # One side stands still while the other moves.
def _zone(box: Box, held: frozenset[str]) -> frozenset[str]:
    return frozenset[str]().union(*map(box.zone.__getitem__, held))


def ignores_zones(game: Game, ids: Sequence[str]) -> bool:
    """17.3D"""
    return bool(ids) and all(game.row(id).type == "commando" for id in ids)


def barred(game: Game, seat: str, ids: Sequence[str] = (), *, without: str = "") -> frozenset[str]:
    """5.4-5.6: the enemy ZOCs that no friendly unit negates, which stop supply lines and retreats."""
    if ignores_zones(game, ids):
        return frozenset()
    return zone_of(game, enemy_of(seat), without=without) - game.occupied(seat)


def crossings(game: Game, seat: str, *, mech: bool = False) -> dict[str, list[str]]:
    """9.7, 9.8: the far banks that the side's ferries reach from each hex. `mech` keeps those with an engineer."""
    if seat == NKPA:
        sides = [side for side in game.box.ferries if side[0] not in game.lost_ferries]
    else:
        sides = sorted(set(game.ferries.values()))
        if mech and sides:
            engineers = {game.hex(id) for id in game.troops(UN) if game.row(id).type == "engineer"}
            sides = [side for side in sides if engineers.intersection(side)]
    banks: dict[str, list[str]] = {}
    for a, b in sides:
        banks.setdefault(a, []).append(b)
        banks.setdefault(b, []).append(a)
    return banks


class Ways:
    """9.3, 9.5: the hexes that these units may step into, whatever the cost and the ZOCs."""

    def __init__(self, game: Game, seat: str, ids: Sequence[str] = ()) -> None:
        rows = [game.row(id) for id in ids]
        unescorted = any(row.is_mech for row in rows) and not any(row.type == "engineer" for row in rows)
        self.banks = crossings(game, seat, mech=unescorted)
        self.enemies = game.occupied(enemy_of(seat))
        self._beside = game.box.beside

    def __call__(self, hex: str) -> list[str]:
        return [to for to in (*self._beside.get(hex, ()), *self.banks.get(hex, ())) if to not in self.enemies]
