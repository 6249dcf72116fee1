"""What a player is shown: the score, the map, and tables of the forces."""

from collections.abc import Iterator
from functools import lru_cache

from pbem.engine import Passage, Table, View, counted, listed
from pbem.games.red_dragon_falling.atomic import chits_for_next_strike
from pbem.games.red_dragon_falling.hexmap import SIDES, hex_map
from pbem.games.red_dragon_falling.kit import BANKS, Box
from pbem.games.red_dragon_falling.mandate import income, is_settled, stakes
from pbem.games.red_dragon_falling.muster import Muster
from pbem.games.red_dragon_falling.prospects import prospects
from pbem.games.red_dragon_falling.state import MOST_MHP, NEUTRAL, SEATS, SET_UP, Game, enemy_of
from pbem.games.red_dragon_falling.words import faces, factors, ids, opening, side, unit_name

_KINDS = {
    "amphibious-assault": "amph div",
    "air-defense": "air def",
    "parachute": "para",
    "missile": "missile",
}


def view(game: Game, seat: str | None) -> View:
    seats = (seat, enemy_of(seat)) if seat else SEATS
    summary = [*(_standing(game, each, seat) for each in seats), *_situation(game)]
    turn = "set-up" if game.stage in SET_UP else f"turn {game.turn}"
    muster = Muster(game)
    advice = [*prospects(muster, seat)] if seat and _in_play(game) else []
    return View(turn, SIDES, summary, hex_map(game), [*_forces(muster, seats, seat)], advice)


def _in_play(game: Game) -> bool:
    return game.stage not in SET_UP and not is_settled(game)


def _standing(game: Game, seat: str, reader: str | None) -> str:
    banks = game.cities_by_bank(seat)
    parts = [
        f"{game.mhp[seat]} MHP",
        f"{counted(sum(banks.values()), 'city', 'cities')} ({banks['north']} north, {banks['south']} south)",
        f"income {income(game, seat)}",
        f"capital {game.label(game.capitals[seat])}" if game.capitals[seat] else "no capital",
        f"{len(game.air(seat))} air corps",
        f"{counted(game.chits[seat], 'chit')} face down" if game.chits[seat] else "no chits",
    ]
    if game.strikes[seat]:
        parts.append(f"next atomic attack {chits_for_next_strike(game, seat)} chits")
    warning = stakes(game, seat, reader) if _in_play(game) else ""
    return f"{seat.title()}{' (you)' if seat == reader else ''}: {', '.join(parts)}. {warning}".rstrip()


def _situation(game: Game) -> Iterator[str]:
    box = game.box
    if is_settled(game):
        return
    if game.handicap:
        yield f"{game.handicap[0].title()} bid {game.handicap[1]} MHP for its side, and gives them up in the final count."
    if game.stage in SET_UP:
        yield "The game is being set up; turn 1 will open with the auction for its first action."
    elif game.stage == "auction":
        yield f"Turn {game.turn} of {box.last_turn}: the auction for the first action is not yet settled."
    else:
        passed = (
            f"{listed(map(side, game.passed))} {'has' if len(game.passed) == 1 else 'have'}"
            if game.passed
            else "nobody has"
        )
        yield f"Turn {game.turn} of {box.last_turn}: {passed} passed."
    yield (
        f"To win, end turn {box.last_turn} with a city on each bank and 150% of the enemy's MHP. "
        f"MHP stop at {MOST_MHP}, and 0 loses at once."
    )
    yield " ".join(filter(None, (_monsoon(game), _dam(game), _taiwan(game))))


def _monsoon(game: Game) -> str:
    if game.monsoon == game.turn:
        return "The monsoon is this turn: south of the Yangtze, hexes cost 1 more MF and attacks lose a step."
    if game.monsoon > game.turn:
        return f"The monsoon comes on turn {game.monsoon}."
    return "The monsoon is over." if game.monsoon else ""


def _dam(game: Game) -> str:
    if game.flooded:
        return "The dam is gone, and the corridor is rough ground."
    holder = game.garrisons[game.box.dam]
    return f"{opening(side(holder)) if holder else 'Nobody'} holds the dam ({game.box.dam})."


def _taiwan(game: Game) -> str:
    if game.taiwan_at_war:
        return "Taiwan fights for the Rebel side."
    return f"Taiwan is neutral; an invitation needs {faces(game.box.taiwan_enters_on[game.turn])}."


def _forces(muster: Muster, seats: tuple[str, ...], reader: str | None) -> Iterator[Passage]:
    game = muster.game
    for holder in (*seats, NEUTRAL):
        if rows := _unit_rows(muster, holder, reader):
            yield Table(f"{holder.title()} units", ("unit", "kind", "factors", "hex", "where"), rows)
    yield "Factors are attack, defence and movement dice. Armies and corps stack one to a hex."
    cities = [
        (seat.title(), bank, ", ".join([_city(muster, hex) for hex in held]))
        for seat in seats
        for bank in BANKS
        if (held := [hex for hex in game.box.cities_on[bank] if game.garrisons[hex] == seat])
    ]
    yield Table("Cities", ("holder", "bank", "cities, with the units in them"), cities)
    yield Table("Air corps", ("side", "corps"), [(seat.title(), ids(game.air(seat))) for seat in seats])
    if track := _track(game):
        yield Table("Turn track: either side may reclaim these", ("from", "units"), track)


@lru_cache(maxsize=256)
def _kind(box: Box, id: str) -> str:
    row = box.units[id]
    return _KINDS.get(row.type) or ("amph " if "amphibious" in row.tags else "") + row.size


def _unit_rows(muster: Muster, side: str, reader: str | None) -> list[tuple[str, ...]]:
    game, pieces = muster.game, muster.on_map[side]
    if side == NEUTRAL:
        where = {piece.hex: game.box.board[piece.hex].name for piece in pieces}
    else:
        enemy = enemy_of(side)
        whose = "your" if enemy == reader else "enemy" if reader else enemy.title()
        where = {hex: _surroundings(muster, hex, enemy, whose) for hex in {piece.hex for piece in pieces}}
    return [
        (piece.id, _kind(game.box, piece.id), factors(game, piece), piece.hex, where[piece.hex])
        for piece in pieces
    ]


def _surroundings(muster: Muster, hex: str, enemy: str, whose: str) -> str:
    """The place that a unit is in, and the enemies next to it, or else the nearest enemy city."""
    box, garrisons, holders = muster.game.box, muster.game.garrisons, muster.holders
    parts = [f"in {box.board.hexes[hex].name}"] if garrisons.get(hex) else []
    near = [_occupants(muster, to) for to in box.board.neighbours(hex) if holders.get(to) == enemy]
    if near:
        parts.append(f"next to {whose} {', '.join(near)}")
    else:
        for city in box.cities_from(hex):
            if garrisons[city] == enemy:
                parts.append(f"{box.distances_to(city)[hex]} hexes from {whose} {box.board.hexes[city].name}")
                break
    return "; ".join(parts)


def _occupants(muster: Muster, hex: str) -> str:
    if muster.game.garrisons.get(hex):
        return muster.game.box.board.hexes[hex].name
    return f"{' + '.join([unit_name(piece.id) for piece in muster.stacks[hex]])} at {hex}"


def _city(muster: Muster, hex: str) -> str:
    notes = ["capital"] if hex in muster.game.capitals.values() else []
    if hex in muster.stacks:
        notes += [unit_name(piece.id) for piece in muster.stacks[hex]]
    name = f"{muster.game.box.board.hexes[hex].name} {hex}"
    return f"{name} ({', '.join(notes)})" if notes else name


def _track(game: Game) -> list[tuple[str, str]]:
    boxes: dict[int, list[str]] = {}
    for piece in game.pieces.values():
        if piece.due:
            values = "" if piece.id in game.box.air else f" ({factors(game, piece)})"
            boxes.setdefault(max(piece.due, game.turn), []).append(unit_name(piece.id) + values)
    return [
        ("now" if turn == game.turn else f"turn {turn}", ", ".join(boxes[turn])) for turn in sorted(boxes)
    ]
