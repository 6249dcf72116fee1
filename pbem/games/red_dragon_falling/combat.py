"""Section 10: attacks."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine import Arrow, Referee
from pbem.games.red_dragon_falling.air import commit_air, has_air_defence
from pbem.games.red_dragon_falling.alarms import alarm, note_loss
from pbem.games.red_dragon_falling.capitals import lose_capital
from pbem.games.red_dragon_falling.dam import risk_dam
from pbem.games.red_dragon_falling.forces import ground_units
from pbem.games.red_dragon_falling.kit import FACES
from pbem.games.red_dragon_falling.odds import Defence, attack_strength, defence_of
from pbem.games.red_dragon_falling.orders import Attack
from pbem.games.red_dragon_falling.recycling import recycle
from pbem.games.red_dragon_falling.state import NEUTRAL, REBEL, Game, Piece, enemy_of
from pbem.games.red_dragon_falling.taiwan import provoke
from pbem.games.red_dragon_falling.words import TERRAIN_NAMES, faces, ids, listed, opening, side
from pbem.orders import Illegal


def check_target(game: Game, seat: str, hex: str) -> None:
    holder = game.holder(hex)
    if holder in ("", seat):
        raise Illegal(
            "10.1", f"{game.label(hex)} {'is yours' if holder else 'is empty'}: there is no enemy to attack"
        )
    if holder == NEUTRAL and seat == REBEL:
        raise Illegal("10.14", "Only the Communist side may attack neutral Taiwan")
    if hex in game.box.sea:
        raise Illegal(
            "16.1", f"{game.label(hex)} is all sea: only subversion and atomic attacks reach a unit there"
        )


def bar_to(game: Game, piece: Piece, hex: str) -> tuple[str, str] | None:
    """The rule and the reason that keep a unit out of an attack on the hex, wherever it stands."""
    kind = game.box.units[piece.id].type
    if kind == "parachute" and has_air_defence(game, hex):
        return "10.11", f"Parachute division {piece.id} may not attack the air defence at {game.label(hex)}"
    if kind == "amphibious-assault" and hex not in game.box.shore_and_sea:
        return "8.15", f"Division {piece.id} attacks only coastal hexes, and {game.label(hex)} is inland"
    return None


def hindrance(game: Game, piece: Piece, hex: str) -> tuple[str, str] | None:
    """The rule and the reason that keep a unit out of an attack on the hex from where it stands."""
    box = game.box
    if piece.id in box.missiles:  # 10.4: any range
        return None
    if not box.board.adjacent(piece.hex, hex):
        return "10.4", f"Unit {piece.id} is at {game.label(piece.hex)}, not next to {game.label(hex)}"
    if box.sea_between(piece.hex, hex) and box.units[piece.id].type != "amphibious-assault":
        return "16.1", f"Unit {piece.id} cannot attack across the sea between {piece.hex} and {hex}"
    return bar_to(game, piece, hex)


def armies_against(game: Game, seat: str, hex: str) -> list[Piece]:
    box, around = game.box, game.box.board.neighbours(hex)
    near = [piece for piece in game.on_map(seat) if piece.hex in around and piece.id in box.armies]
    return [piece for piece in near if not hindrance(game, piece, hex)]


def attackers_of(game: Game, seat: str, order: Attack) -> list[Piece]:
    """10.5: the units that the order names, whether or not they can reach the hex."""
    named = ground_units(game, seat, [id for id in order.with_ if id != "armies"], "10.5")
    armies = armies_against(game, seat, order.hex) if "armies" in order.with_ else []
    return [*(piece for piece in armies if piece not in named), *named]


def check_attack(game: Game, seat: str, order: Attack) -> None:
    check_target(game, seat, order.hex)
    try:
        attackers = attackers_of(game, seat, order)
        if "armies" in order.with_ and not any(piece.id in game.box.armies for piece in attackers):
            raise Illegal("10.4", f"No army of yours can attack {game.label(order.hex)} from where it stands")
        for piece in attackers:
            if hindered := hindrance(game, piece, order.hex):
                raise Illegal(*hindered)
    except Illegal as error:
        able = [p for p in game.on_map(seat) if p.id in order.with_ and not hindrance(game, p, order.hex)]
        if able := able or armies_against(game, seat, order.hex):
            error.instead = str(replace(order, with_=tuple(piece.id for piece in able)))
        raise


def attack(game: Game, ref: Referee, seat: str, order: Attack) -> None:
    """The dice come in this order: garrison, combat, recycling, dam."""
    hex, enemy = order.hex, enemy_of(seat)
    attackers = attackers_of(game, seat, order)
    provoke(game, ref, seat, hex)
    odds = _reckon_odds(game, ref, attackers, hex)
    air = commit_air(game, ref, seat, hex, odds)
    odds += len(air[seat]) - len(air[enemy])
    if air[seat] or air[enemy]:
        ref.tell(
            f"Air: {len(air[seat])} attacking and {len(air[enemy])} defending, which makes the odds {odds}:1."
        )
    if hex == game.capitals[enemy]:
        alarm(ref, enemy, "capital", f"your capital, {game.label(hex)}, has been attacked")
    fallen = _defeat(game, ref, attackers, hex) if _resolve(game, ref, hex, odds) else []
    # 10.2: whatever the result.
    used_up = [*(piece for piece in attackers if piece.id not in game.box.armies), *air[seat], *air[enemy]]
    if used_up:
        ref.tell(f"The battle uses up {ids(used_up)}.")
        ref.lost(seat, [piece.id for piece in used_up if piece.side == seat])
        ref.lost(enemy, [piece.id for piece in air[enemy]])
    recycle(game, ref, [*fallen, *used_up])
    risk_dam(game, ref, hex)


def _reckon_odds(game: Game, ref: Referee, attackers: Sequence[Piece], hex: str) -> int:
    """10.5 to 10.7."""
    defence, strength = defence_of(game, hex), attack_strength(game, attackers)
    garrison = ref.roll(why=f"garrison of {hex}") if len(defence.garrison) > 1 else defence.garrison[0]
    odds, seat = defence.odds(strength, garrison), attackers[0].side
    shifts = listed(f"{TERRAIN_NAMES.get(cause, cause)} {shift:+}" for cause, shift in defence.shifts)
    ref.tell(
        f"{opening(side(seat))} attacks {game.label(hex)} with strength {strength} "
        f"({', '.join(f'{game.attack_factor(piece)} from unit {piece.id}' for piece in attackers)}) "
        f"against {defence.strength + garrison} ({_defenders(game, hex, defence, garrison)}): "
        f"{defence.ratio(strength, garrison)}:1{f', and with {shifts}, {odds}:1' if shifts else ''}.",
        places=[hex],
        arrows=[Arrow("attack", seat, (start, hex)) for start in dict.fromkeys(p.hex for p in attackers)],
    )
    return odds


def _defenders(game: Game, hex: str, defence: Defence, garrison: int) -> str:
    parts = [f"{game.defence_factor(piece)} from unit {piece.id}" for piece in defence.units]
    if garrison:
        fixed = "the capital's garrison" if hex in game.capitals.values() else "the garrison"
        parts.append(f"{garrison} from {fixed if len(defence.garrison) == 1 else 'the garrison die'}")
    return ", ".join(parts)


def _resolve(game: Game, ref: Referee, hex: str, odds: int) -> bool:
    """10.9: whether the result is a DE. No die is rolled for a certain result."""
    wanted = game.box.eliminates_on(odds)
    if len(wanted) in (0, len(FACES)):
        won, how = bool(wanted), "the result is certain"
    else:
        die = ref.roll(why=f"attack on {hex} at {odds}:1")
        won, how = die in wanted, f"the attack needs {faces(wanted)}, and rolls {die}"
    ref.tell(f"At {odds}:1 {how}: {'defender eliminated' if won else 'no effect'}.")
    return won


def _defeat(game: Game, ref: Referee, attackers: Sequence[Piece], hex: str) -> list[Piece]:
    """10.3, 10.9: apply a DE, and return the units that fall."""
    seat, stack = attackers[0].side, game.stack(hex)
    enemy = enemy_of(seat)
    survivors = [piece for piece in stack if piece.id in game.box.corps and not piece.reduced]  # 10.12
    fallen = [piece for piece in stack if piece not in survivors]
    for corps in survivors:
        corps.reduced = True
        ref.tell(f"The Taiwanese corps {corps.id} is reduced, and holds {game.label(hex)}.")
    if fallen:
        ref.tell(f"{opening(side(enemy))} loses {ids(fallen)}.")
    garrisoned, cleared = bool(game.garrisons.get(hex)), not survivors
    if cleared:
        ref.succeeded(seat)
    if garrisoned and cleared and all(piece.id in game.box.missiles for piece in attackers):  # 10.4
        cleared = False
        ref.tell(f"Missiles alone cannot take a garrison, so {game.label(hex)} stays {enemy.title()}.")
    if garrisoned and cleared:
        game.garrisons[hex] = seat
        ref.tell(f"{game.label(hex)} falls to {side(seat)}.")
        if hex == game.capitals[enemy]:
            lose_capital(game, ref, enemy, "capital-captured")  # 12.4
    city = cleared and game.land.is_city(hex)
    note_loss(game, ref, enemy, [piece.id for piece in fallen], hex if cleared else "", city=city)
    return fallen
