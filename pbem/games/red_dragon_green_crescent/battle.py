"""10.1, 10.5, 10.6, 10.10, 10.11, 10.13: one exchange of fire at one site."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pbem.engine import Arrow, Referee, listed
from pbem.games.red_dragon_green_crescent import hyperwar
from pbem.games.red_dragon_green_crescent.losses import eliminate, hit, steps
from pbem.games.red_dragon_green_crescent.score import happen
from pbem.games.red_dragon_green_crescent.shots import (
    Shot,
    Volley,
    choose_targets,
    column,
    exchange,
    is_protected,
    roll_shot,
)
from pbem.games.red_dragon_green_crescent.state import COALITION, Game, Piece, enemy_of

MISSILE = "missile"  # a shot of a mass strike


@dataclass
class Battle:
    seat: str
    site: str
    attackers: list[str]
    # `standoff` is a carrier strike; in `repulse` only the troops ashore fire, at the ships that land others (9.10).
    kind: Literal["battle", "salvo", "standoff", "repulse"] = "battle"
    screen: list[str] = field(default_factory=list)  # attackers that do not fire
    first: list[str] = field(default_factory=list)  # attackers with first fire besides stealth
    silent: list[str] = field(default_factory=list)  # nations and units that do not fire back
    only: Sequence[str] = ()  # the nations that may be fired at, if not all
    shots: int = 1  # for each attacker; in a mass strike, in all
    factor: int = 0  # of a mass strike
    marker: str = ""  # Cyberwar


def defenders(game: Game, battle: Battle) -> list[str]:
    """10.1, 3.3.7"""
    return game.at(battle.site, enemy_of(battle.seat))


def _factor(game: Game, site: str, unit: str, target: str) -> int:
    ashore = unit in game.box.ground and "asm" not in game.box.kinds[unit]
    if ashore and game.is_naval(target) and game.pieces[target].astride != site:  # 10.13, 10.10.3
        return 0
    return game.factors(unit)[column(game, target)]


def screened(game: Game, site: str, targets: Sequence[str], unit: str, target: str) -> list[str]:
    """10.5: the ships at which shots must be aimed before this unit may fire at this target."""
    box = game.box
    if not is_protected(game, target):
        return []
    if unit in box.units and (
        box.is_(unit, "hypersonic") or (box.is_(unit, "asm") and not box.is_(target, "carrier"))
    ):
        return []
    ships = [id for id in targets if "surface" in box.kinds[id] and not is_protected(game, id)]
    if unit in box.ground and game.pieces[unit].area == site and not box.is_(unit, "asm"):
        return [id for id in ships if game.pieces[id].astride == site]
    return ships


def has_missile_shield(game: Game, seat: str, site: str) -> list[str]:
    """18.6, 18.13: the seat's missile defense ships that cover the site."""
    zones = [site] if site in game.box.seas else game.box.coasts[site]
    return [id for zone in zones for id in game.at(zone, seat) if game.box.is_(id, "bmd")]


def attack(game: Game, battle: Battle, enemy: Sequence[str]) -> Volley:
    box, site = game.box, battle.site
    targets = [id for id in enemy if not battle.only or box.nation_of[id] in battle.only]
    shooters = [id for id in sorted(game.alive(battle.attackers)) if id not in battle.screen] * battle.shots
    shielded = battle.kind == "salvo" and has_missile_shield(game, enemy_of(battle.seat), site)

    def factor(unit: str, target: str) -> int:
        if unit == MISSILE:
            return 0 if box.is_(target, "sub") else battle.factor
        if battle.kind != "salvo":
            return _factor(game, site, unit, target)
        printed = 0 if box.is_(target, "sub") else game.factors(unit)[column(game, target)]  # 10.10.1
        return max(1, printed - 1) if printed and shielded and unit in box.ground else printed

    if battle.factor:
        shooters = [MISSILE] * battle.shots
    return Volley(
        game, battle.seat, site, [] if battle.kind == "repulse" else shooters, targets, factor,
        lambda unit, target: screened(game, site, enemy, unit, target), battle.first,
    )  # fmt: skip


def defence(game: Game, battle: Battle, enemy: Sequence[str]) -> Volley:
    box, site, targets = game.box, battle.site, sorted(game.alive(battle.attackers))
    shooters = [id for id in enemy if id not in battle.silent and box.nation_of[id] not in battle.silent]
    kinds = {"salvo": (), "standoff": ("carrier", "air", "asm"), "repulse": ("ground",)}.get(
        battle.kind, ("any",)
    )
    return Volley(
        game, enemy_of(battle.seat), site, [id for id in shooters if box.is_(id, *kinds)], targets,
        lambda unit, target: _factor(game, site, unit, target),
        lambda unit, target: screened(game, site, targets, unit, target),
    )  # fmt: skip


def foresee(game: Game, battle: Battle, words: Sequence[str] = ()) -> list[Shot]:
    """Both sides' shots, with default targets where `words` name none."""
    enemy = defenders(game, battle)
    ours, theirs = attack(game, battle, enemy), defence(game, battle, enemy)
    return [*ours.shots(ours.aim(words)), *theirs.shots(theirs.aim())]


def examine(game: Game, ref: Referee, seat: str, site: str) -> list[str]:
    """The enemy units at the site, which an Op there reveals (rdgc.v8)."""
    if not game.foggy:
        return game.at(site, enemy_of(seat))
    return list(ref.hidden(lambda: tuple(game.at(site, enemy_of(seat))), assume=tuple[str, ...]()))


def fight(game: Game, ref: Referee, battle: Battle) -> None:
    seat, site, box = battle.seat, battle.site, game.box
    enemy, attackers = examine(game, ref, seat, site), game.alive(battle.attackers)
    if not enemy or not (attackers or battle.factor):
        return
    starts = dict.fromkeys(game.pieces[id].area for id in attackers)
    arrows = [Arrow("attack", seat, (start, site)) for start in starts if start != site]
    ours = listed(attackers) if attackers else f"{battle.shots} missiles"
    ref.tell(f"Battle at {box.name(site)}: {ours} against {listed(enemy)}.", places=[site], arrows=arrows)
    if battle.marker:  # 12.2
        hyperwar.spend(game, ref, seat, battle.marker)
        if hyperwar.counters(game, ref, enemy_of(seat), "cyber", "Cyberwar", site):
            battle.first = [
                id for id in battle.first if not hyperwar.serves(game, hyperwar.nation_of(battle.marker), id)
            ]
            ref.tell("The two Cyberwar markers cancel out (12.2).")
    volleys = attack(game, battle, enemy), defence(game, battle, enemy)
    aimed = choose_targets(ref, volleys[0], ahead=True), choose_targets(ref, volleys[1])
    before = _steps(game, attackers), _steps(game, enemy)
    rolled = exchange(game, ref, *zip(volleys, aimed, strict=True))
    lost, dealt = before[0] - _steps(game, attackers), before[1] - _steps(game, enemy)
    ref.headline(f"{box.name(site)}: steps lost, {seat.title()} {lost}, {enemy_of(seat).title()} {dealt}")
    if not game.at(site, enemy_of(seat)):
        ref.succeeded(seat)
    for shot in rolled:  # 15.3, 15.4
        bomber = shot.seat == seat == COALITION and shot.unit in game.pieces and box.is_(shot.unit, "lr")
        if bomber and box.nation_of[shot.target] == "irn":
            happen(game, ref, "lr-attack", [site], f"{shot.unit} has bombed {box.name(site)}")


def _steps(game: Game, units: Sequence[str]) -> int:
    return sum(steps(game, id) for id in game.alive(units))


def coast_fire(
    game: Game,
    ref: Referee,
    seat: str,
    site: str,
    ships: Sequence[str],
    troops: Sequence[str],
    silent: list[str],
) -> None:
    """10.10.3: missiles fire before the troops land, and not again in the Op."""
    box, ships = game.box, game.alive(ships)
    guns = [
        id for id in examine(game, ref, seat, site) if box.is_(id, "asm") and box.nation_of[id] not in silent
    ]
    volley = Volley(
        game, enemy_of(seat), site, guns, [id for id in ships if not box.is_(id, "sub")],
        lambda unit, target: _factor(game, site, unit, target),
        lambda unit, target: screened(game, site, ships, unit, target),
    )  # fmt: skip
    if not (shots := volley.shots(choose_targets(ref, volley))):
        return
    ref.tell(f"Missiles in {box.name(site)} fire at the landing force (10.10.3).", places=[site])
    silent += [shot.unit for shot in shots]
    for ship in [shot.target for shot in shots if roll_shot(ref, shot)]:
        for id in game.cargo(ship) if ship in game.pieces and steps(game, ship) == 1 else ():
            if id in troops and steps(game, id) > 1:
                hit(game, ref, id)
                game.put(id, Piece(site))
                ref.tell(f"{id} gets ashore.")
        hit(game, ref, ship)


def shoot_down_hypersonics(game: Game, ref: Referee, seat: str, site: str, missiles: Sequence[str]) -> None:
    """18.6, 18.13"""
    volley = Volley(
        game, enemy_of(seat), site, has_missile_shield(game, enemy_of(seat), site), game.alive(missiles),
        lambda unit, _target: game.factors(unit)[1],
    )  # fmt: skip
    for shot in [shot for shot in volley.shots(choose_targets(ref, volley)) if roll_shot(ref, shot)]:
        eliminate(game, ref, shot.target)
