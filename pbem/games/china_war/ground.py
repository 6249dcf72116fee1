"""5.13-5.15, 6.2, 10.23-10.25, 10.8: who may stand where."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from pbem.games.china_war.kit import Box
from pbem.games.china_war.state import NATIONS, PRC, USSR, Game, enemy_of
from pbem.orders import Illegal

TETHER = 3  # 16.0


def open_hexes(game: Game) -> frozenset[str]:
    """The land of the countries at war."""
    return _open_hexes(game.box, game.nations(""), game.scenario, game.uses("thai-passage"))


@lru_cache(maxsize=32)
def _open_hexes(box: Box, at_peace: frozenset[str], scenario: str, thai_passage: bool) -> frozenset[str]:
    countries = frozenset(NATIONS) - at_peace
    if scenario != "1":
        countries -= {"ussr", "mongolia"}
    return box.hexes_of(countries | {"thailand"} if thai_passage else countries)


def _posts(game: Game, seat: str) -> Mapping[str, int]:
    """The strength of the seat's militia and railway guards, by hex, where nobody displaces them."""
    box = game.box
    if seat == PRC:
        found = box.militia["prc"]
        if game.disbanded:  # 19.23
            return {hex: n for hex, n in found.items() if box.province.get(hex) not in game.disbanded}
        return found
    found = box.militia["vietnam"] if game.side_of("vietnam") else {}
    return found | dict.fromkeys(sorted(box.trans_siberian), len(game.railway)) if game.railway else found


def _manned(game: Game, seat: str, without: Collection[str] = ()) -> set[str]:
    """The hexes of the seat's live militia and railway guards, once the units `without` have left."""
    found = set(_posts(game, seat))
    if found:
        enemies = game.ids_of(enemy_of(seat))
        stay = [piece.hex for id, piece in game.pieces.items() if id in enemies and id not in without]
        found.difference_update(stay, game.garrisons)
    return found


def militia(game: Game, seat: str) -> dict[str, int]:
    """The strength of the seat's live militia and railway guards, by hex."""
    live = _manned(game, seat)
    return {hex: n for hex, n in _posts(game, seat).items() if hex in live}


def militia_at(game: Game, seat: str, hex: str) -> int:
    strength = _posts(game, seat).get(hex, 0)
    return strength if strength and hex in _manned(game, seat) else 0


def barred(game: Game, seat: str, without: Collection[str] = ()) -> set[str]:
    """The open hexes that the seat's units cannot walk into: those of other units, and of the enemy's militia."""
    ours, found = game.ids_of(seat), _manned(game, enemy_of(seat), without)
    found.update([piece.hex for id, piece in game.pieces.items() if id not in ours])
    return found


def cut(game: Game, seat: str) -> set[str]:
    """11.1: the hexes of the enemy's units, garrisons and militia."""
    enemy = enemy_of(seat)
    found = _manned(game, enemy)
    found.update(game.occupied(enemy), [hex for hex, whose in game.garrisons.items() if whose == enemy])
    return found


def holder(game: Game, hex: str) -> str:
    """The seat whose units, garrison or militia are there, if any."""
    if stack := game.stack(hex):
        return game.owner(stack[0])
    return game.garrisons.get(hex) or next((seat for seat in (PRC, USSR) if militia_at(game, seat, hex)), "")


def airfields(game: Game, base: str = "ussr") -> list[str]:
    """Those of a country that are not in enemy hands."""
    enemies = game.occupied(PRC)
    return [hex for hex in game.box.airfields[base] if hex not in enemies and game.garrisons.get(hex) != PRC]


def anchors(game: Game) -> list[str]:
    """16.0: what an observer must stay near."""
    box = game.box
    troops = (
        game.hex(id) for id in game.pieces if game.row(id).nation == "ussr" and not game.is_observer(id)
    )
    return [
        *airfields(game),
        *{hex: 0 for hex in troops if box.terrain[hex][0] not in ("forest", "mountain")},
    ]


def tethered(game: Game, hexes: Collection[str]) -> set[str]:
    """16.0: those of the hexes that an observer may enter."""
    near = anchors(game)
    return {hex for hex in hexes if any(game.box.distance(hex, other) <= TETHER for other in near)}


def closed_bar(game: Game, hex: str) -> Illegal | None:
    """Why no unit can be in the hex, if none can."""
    if hex not in game.box.land:
        return Illegal("6.25", f"{game.label(hex)} is water")
    if hex in open_hexes(game):
        return None
    countries = game.box.countries[hex]
    third = sorted(countries & {"north-korea", "taiwan", "vietnam", "laos"}) if game.scenario == "1" else []
    if third:
        rule = "5.14" if game.status.get(third[0].replace("laos", "vietnam")) else "5.13"
    else:
        rule = "18.23" if game.scenario == "2" else "6.25"
    return Illegal(rule, f"{game.label(hex)} lies in a country that is not in the war")


def entry_bar(game: Game, seat: str, hex: str, without: Collection[str] = ()) -> Illegal | None:
    """Why the seat's units cannot walk into the hex, if they cannot."""
    if error := closed_bar(game, hex):
        return error
    if (stack := game.stack(hex)) and game.owner(stack[0]) != seat:
        if game.owner(stack[0]):
            return Illegal("6.22", f"The enemy holds {game.label(hex)}")
        return Illegal("5.13", f"Neutral units hold {game.label(hex)}")
    if hex in _manned(game, enemy_of(seat), without):
        guard = "Railway guards hold" if hex in game.box.trans_siberian else "Militia holds"
        return Illegal("10.24", f"{guard} {game.label(hex)}: only an overrun or an attack gets you in")
    return None


def stay_bar(game: Game, id: str, hex: str) -> Illegal | None:
    """Why this unit may not end a move of any kind in a hex that others could."""
    box = game.box
    if game.scenario == "2" and game.row(id).nation == "laos" and "laos" not in box.countries[hex]:
        return Illegal("18.23", f"{id} cannot leave Laos")
    if game.is_observer(id):
        if {"mountain", "pop200"}.intersection(box.terrain[hex]):
            return Illegal("16.0", f"{id} cannot stop in mountains or in a Pop 200 hex")
        if not tethered(game, [hex]):
            return Illegal(
                "16.0", f"{id} must stay within {TETHER} hexes of an airfield or a Soviet unit in the open"
            )
    return None
