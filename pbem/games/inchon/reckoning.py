"""10.5, 10.18-10.23: a battle's strengths, column and die modifier."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pbem.engine import odds_column, odds_name
from pbem.games.inchon.artillery import fire_bar, through_flak
from pbem.games.inchon.shock import steadiness
from pbem.games.inchon.state import NKPA, UN, Game, enemy_of, halved

IP_FACTORS, RIVALRY = 2, 2  # 10.19.4, 16.4
Terms = list[tuple[str, int]]


@dataclass(frozen=True)
class Fire:
    """One side's support."""

    guns: Sequence[str] = ()
    air: int = 0


@dataclass(frozen=True)
class Battle:
    seat: str  # the attacker
    hexes: Sequence[str]
    attackers: Sequence[str]
    defenders: Sequence[str]  # without those that only retreated into the hexes (10.13)
    support: Fire = field(default_factory=Fire)
    cover: Fire = field(default_factory=Fire)  # the defender's support
    from_the_air: bool = False  # 16.2C

    @property
    def defender(self) -> str:
        return enemy_of(self.seat)


@dataclass(frozen=True)
class Reckoning:
    attack: int
    defence: int
    attack_text: str
    defence_text: str
    shifts: Terms
    column: int
    modifiers: Terms
    fire: int  # the attacker's support factors, for 11.6

    @property
    def modifier(self) -> int:
        return sum(value for _, value in self.modifiers)

    def __str__(self) -> str:
        shifts = f"; {terms_text(self.shifts)}: column {odds_name(self.column)}" if self.shifts else ""
        raw = odds_column(self.attack, self.defence)
        capped = f", column {odds_name(self.column)}" if not self.shifts and raw != self.column else ""
        return f"{self.attack_text} against {self.defence_text} is {odds_name(raw)}{shifts}{capped}"


def terms_text(terms: Terms) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in terms)


def crosses(game: Game, id: str, hexes: Sequence[str], kind: str) -> bool:
    return any(kind in game.box.board.side(game.hex(id), hex) for hex in hexes)


def attacking_units(game: Game, battle: Battle) -> list[str]:
    """11.3A: with the supporting artillery that is next to the enemy."""
    return game.box.in_order([*battle.attackers, *_exposed(game, battle.support, battle.hexes)])


def defending_units(game: Game, battle: Battle) -> list[str]:
    hexes = [game.hex(id) for id in battle.attackers]
    return game.box.in_order([*battle.defenders, *_exposed(game, battle.cover, hexes)])


def _exposed(game: Game, fire: Fire, enemies: Sequence[str]) -> list[str]:
    guns = (id for id in fire.guns if game.row(id).is_artillery)
    return [id for id in guns if any(game.box.board.adjacent(game.hex(id), hex) for hex in enemies)]


def own_guns(game: Game, battle: Battle) -> list[str]:
    """11.3C: attacked artillery that fires for the troops in its hex."""
    screened = {game.hex(id) for id in battle.defenders if not game.row(id).is_artillery}
    able = (
        id for id in battle.defenders if game.hex(id) in screened and not fire_bar(game, battle.hexes, id)
    )
    return [] if battle.from_the_air else list(able)


def reckon(game: Game, battle: Battle) -> Reckoning:
    attacking, defending = attacking_units(game, battle), defending_units(game, battle)
    causeway = all(crosses(game, id, battle.hexes, "causeway") for id in battle.attackers)
    support = _fire_terms(game, battle.support, battle.defenders)
    troops = _strength(game, {id: _attack_halvings(game, battle, id, causeway) for id in battle.attackers})
    attack, attack_text = _sum([("troops", troops), *support])
    if causeway:  # 10.19.9
        attack = max(len(battle.attackers), halved(attack))
        attack_text = f"{attack} ({attack_text}, halved on the causeway)"
    defence, defence_text = _sum(_defence_terms(game, battle))
    shifts = [term for term in _shifts(game, battle, attacking, defending) if term[1]]
    modifiers = [term for term in _modifiers(game, battle, attacking, defending) if term[1]]
    column = game.box.crt.capped(odds_column(attack, defence) + sum(value for _, value in shifts))
    fire = sum(value for _, value in support)
    return Reckoning(attack, defence, attack_text, defence_text, shifts, column, modifiers, fire)


def _sum(terms: Terms) -> tuple[int, str]:
    total, parts = sum(value for _, value in terms), [f"{name} {value}" for name, value in terms if value]
    return total, f"{total} ({' + '.join(parts)})" if len(parts) > 1 else str(total)


def _strength(game: Game, halvings: dict[str, int]) -> int:
    """6.8B, 10.18B: within a hex, the units halved equally often are added first."""
    groups: dict[tuple[str, int], list[int]] = {}
    for id, times in halvings.items():
        groups.setdefault((game.hex(id), times), []).append(game.cf(id))
    return sum(max(len(factors), halved(sum(factors), times)) for (_, times), factors in groups.items())


def _attack_halvings(game: Game, battle: Battle, id: str, all_on_causeway: bool) -> int:
    """6.7, 9.8D, 10.19.9, 11.7A"""
    piece = game.pieces[id]
    causeway = not all_on_causeway and crosses(game, id, battle.hexes, "causeway")
    return bool(piece.oos) + bool(piece.shock) + crosses(game, id, battle.hexes, "han") + causeway


def _fire_terms(game: Game, fire: Fire, enemies: Sequence[str]) -> Terms:
    ships = sum(game.cf(id) for id in fire.guns if game.row(id).is_ship)
    air = through_flak(game, fire.air, enemies)
    guns = sum(map(game.cf, fire.guns)) - ships
    return [("guns", guns), ("ships", ships), ("air" if air == fire.air else "air after flak", air)]


def _defence_terms(game: Game, battle: Battle) -> Terms:
    """6.7, 10.19.4, 11.3C, 11.9"""
    firing = own_guns(game, battle)
    troops = {id: game.pieces[id] for id in battle.defenders if not game.row(id).is_artillery}
    strength = _strength(game, {id: (piece.oos > 1) + bool(piece.shock) for id, piece in troops.items()})
    silent = len(battle.defenders) - len(troops) - len(firing)
    cover = Fire([*firing, *battle.cover.guns], battle.cover.air)
    works = IP_FACTORS * sum(map(game.is_improved, battle.hexes))
    return [("troops", strength + silent), *_fire_terms(game, cover, battle.attackers), ("IP", works)]


def _shifts(
    game: Game, battle: Battle, attacking: Sequence[str], defending: Sequence[str]
) -> Iterator[tuple[str, int]]:
    ground = min(map(game.box.ground, battle.hexes), key=lambda row: row.shift)  # 10.4E
    yield ground.terrain, ground.shift
    yield "combined arms", int(_combines_arms(game, attacking, defending))
    yield "defender's combined arms", -_combines_arms(game, defending, attacking)
    if game.turn == 1 and not game.uses("red-wall"):  # 10.22, 14.10, 17.8D
        yield "invasion", 1 if battle.seat == UN else -1


def _combines_arms(game: Game, ids: Sequence[str], enemies: Sequence[str]) -> bool:
    """10.21, 11.7C, 17.5"""
    infantry = {game.hex(id) for id in ids if game.row(id).is_infantry}

    def steps(units: Sequence[str], type: str) -> int:
        return sum(game.steps(id) for id in units if game.row(id).type == type and not game.pieces[id].shock)

    negated = steps(enemies, "anti-tank") if game.uses("anti-tank") else 0
    return steps([id for id in ids if game.hex(id) in infantry], "armor") > negated


def _modifiers(
    game: Game, battle: Battle, attacking: Sequence[str], defending: Sequence[str]
) -> Iterator[tuple[str, int]]:
    if not (game.turn == 1 and battle.seat == NKPA):  # 10.23, 14.4
        ours, theirs = max(map(game.pr, attacking)), max(steadiness(game, id) for id in defending)
        yield f"PR {ours} to {theirs}", theirs - ours
    if all(crosses(game, id, [hex], "river") for id in battle.attackers for hex in battle.hexes):  # 10.19.5
        yield "river", int(game.box.terrain["river"].drm)
    if game.uses("rivalry"):  # 16.4
        rows = map(game.row, attacking if battle.seat == UN else defending)
        if {row.division for row in rows if not row.is_artillery} >= {"1mar", "7inf"}:
            yield "rivalry", RIVALRY if battle.seat == UN else -RIVALRY
