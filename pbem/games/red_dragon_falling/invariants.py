"""What is true of every game between two steps."""

from pbem.games.red_dragon_falling.state import MOST_MHP, NEUTRAL, REBEL, SEATS, SET_UP, Game, Piece
from pbem.orders import Illegal


def check(game: Game) -> None:
    _check_sequence(game)
    _check_cities(game)
    sides: dict[str, str] = {hex: holder for hex, holder in game.garrisons.items() if holder}
    armies: dict[str, str] = {}
    for piece in game.pieces.values():
        _check_piece(game, piece)
        if piece.hex and sides.setdefault(piece.hex, piece.side) != piece.side:
            raise Illegal("6.1", f"{piece.side.title()} unit {piece.id} shares {piece.hex} with another side")
        if piece.hex and piece.id in game.box.armies and armies.setdefault(piece.hex, piece.id) != piece.id:
            raise Illegal("6.4", f"Armies {armies[piece.hex]} and {piece.id} share {piece.hex}")


def _check_sequence(game: Game) -> None:
    if not 1 <= game.turn <= (1 if game.stage in SET_UP else game.box.last_turn):
        raise Illegal("5.1", f"There is no turn {game.turn} at the stage of {game.stage}")
    for seat in SEATS:
        if not 0 < game.mhp[seat] <= MOST_MHP:
            raise Illegal("4.6", f"A side in play has 1 to {MOST_MHP} MHP, not {game.mhp[seat]}")
    if len(game.passed) not in {"actions": (0, 1), "administration": (2,)}.get(game.stage, (0,)):
        raise Illegal("5.3", f"{len(game.passed)} sides cannot have passed at the stage of {game.stage}")
    if game.stage == "actions" and game.acting in game.passed:
        raise Illegal("5.3", f"The {game.acting.title()} side has passed, and cannot act")
    if game.stage != "actions" and game.stage != "administration" and any(game.chits.values()):
        raise Illegal("5.7", "No chit is held before a turn's first action")
    if game.stage != "actions" and game.stage != "administration" and game.acted:
        raise Illegal("5.1", f"No side has acted at the stage of {game.stage}")
    if game.stage in SET_UP and (game.nuked or game.flooded or game.taiwan_at_war):
        raise Illegal("3.1", "Nothing is nuked or flooded during the set-up, and Taiwan is neutral")
    if game.stage == "taiwan" and game.on_map(NEUTRAL):
        raise Illegal("3.2", "The Taiwanese corps are not on the map before they are placed")
    if game.stage in SET_UP[:3] and any(p.hex and p.side != NEUTRAL for p in game.pieces.values()):
        raise Illegal("3.3", "No Chinese unit is on the map before the units are dealt")
    if game.stage in SET_UP[2:] and not game.cities(REBEL):
        raise Illegal("3.2", "The deal gives the Rebel side cities")


def _check_cities(game: Game) -> None:
    land, dam = game.land, game.box.dam
    if game.stage not in ("taiwan", "garrisons"):
        for hex in game.box.bank:
            if bool(game.garrisons[hex]) != land.is_city(hex):
                raise Illegal("2.8", f"{game.label(hex)} must have a garrison for just as long as it exists")
    if game.flooded and game.garrisons[dam]:
        raise Illegal("14.2", "A dam that is gone has no garrison")
    if not game.flooded and (dam in game.nuked or (game.stack(dam) and not game.garrisons[dam])):
        raise Illegal(
            "14.2", "The dam is claimed by the first force to stop there, and destroyed by an atomic attack"
        )
    for seat in SEATS:
        cities = [] if seat == REBEL and game.stage in SET_UP else game.cities(seat)
        if game.capitals[seat] not in (cities or [""]):
            raise Illegal(
                "12.1", f"The {seat.title()} capital must be one of that side's cities, once it is chosen"
            )


def _check_piece(game: Game, piece: Piece) -> None:
    box = game.box
    if bool(piece.hex) != (bool(piece.side) and piece.id not in box.air):
        raise Illegal(
            "6.7", f"Unit {piece.id} must be on the map if, and only if, it is a ground unit in play"
        )
    if piece.due and (piece.side or not 2 <= piece.due <= box.last_turn):
        raise Illegal("11.2", f"Unit {piece.id} cannot be on the turn track for turn {piece.due}")
    if piece.hex in box.sea and box.units[piece.id].type != "amphibious-assault":
        raise Illegal("8.15", f"Unit {piece.id} cannot stop at sea, in {piece.hex}")
    if piece.id not in box.corps:
        if piece.reduced or piece.side == NEUTRAL:
            raise Illegal(
                "10.12", f"Only a Taiwanese corps is ever reduced or neutral, and {piece.id} is not one"
            )
    elif piece.due or piece.side not in ("", REBEL if game.taiwan_at_war else NEUTRAL):
        raise Illegal(
            "7.4", f"Corps {piece.id} is neutral until Taiwan enters, then Rebel, and is never recycled"
        )
    elif piece.side == NEUTRAL and (piece.hex not in box.taiwan or piece.reduced):
        raise Illegal("3.2", f"While neutral, corps {piece.id} stays in Taiwan at full strength")
