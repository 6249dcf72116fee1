"""What a player is shown: the score, the map, and tables of the forces."""

from collections.abc import Iterator

from pbem.engine import Passage, Table, View, counted, listed
from pbem.games.red_dragon_falling.atomic import chits_for_next_strike
from pbem.games.red_dragon_falling.hexmap import SIDES, hex_map
from pbem.games.red_dragon_falling.kit import BANKS
from pbem.games.red_dragon_falling.mandate import income, is_settled, stakes
from pbem.games.red_dragon_falling.prospects import prospects
from pbem.games.red_dragon_falling.state import MOST_MHP, NEUTRAL, SEATS, SET_UP, Game, Piece, enemy_of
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
    advice = [*prospects(game, seat)] if seat and _in_play(game) else []
    return View(turn, SIDES, summary, hex_map(game), [*_forces(game, seats, seat)], advice)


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


def _forces(game: Game, seats: tuple[str, ...], reader: str | None) -> Iterator[Passage]:
    for holder in (*seats, NEUTRAL):
        if rows := [_unit_row(game, piece, reader) for piece in game.on_map(holder)]:
            yield Table(f"{holder.title()} units", ("unit", "kind", "factors", "hex", "where"), rows)
    yield "Factors are attack, defence and movement dice. Armies and corps stack one to a hex."
    cities = [
        (seat.title(), bank, ", ".join(_city(game, hex) for hex in held))
        for seat in seats
        for bank in BANKS
        if (held := [hex for hex in game.cities(seat) if game.box.bank[hex] == bank])
    ]
    yield Table("Cities", ("holder", "bank", "cities, with the units in them"), cities)
    yield Table("Air corps", ("side", "corps"), [(seat.title(), ids(game.air(seat))) for seat in seats])
    if track := _track(game):
        yield Table("Turn track: either side may reclaim these", ("from", "units"), track)


def kind(game: Game, piece: Piece) -> str:
    row = game.box.units[piece.id]
    return _KINDS.get(row.type) or ("amph " if "amphibious" in row.tags else "") + row.size


def _unit_row(game: Game, piece: Piece, reader: str | None) -> tuple[str, ...]:
    return piece.id, kind(game, piece), factors(game, piece), piece.hex, _surroundings(game, piece, reader)


def _surroundings(game: Game, piece: Piece, reader: str | None) -> str:
    """The place that the unit is in, and the enemies next to it, or else the nearest enemy city."""
    board = game.box.board
    parts = [f"in {board[piece.hex].name}"] if game.garrisons.get(piece.hex) else []
    if piece.side == NEUTRAL:
        return board[piece.hex].name
    enemy = enemy_of(piece.side)
    whose = "your" if enemy == reader else "enemy" if reader else enemy.title()
    near = [_occupants(game, hex) for hex in board.neighbours(piece.hex) if game.holder(hex) == enemy]
    if near:
        parts.append(f"next to {whose} {', '.join(near)}")
    elif cities := game.cities(enemy):
        city = min(cities, key=lambda hex: game.box.distance(piece.hex, hex))
        parts.append(f"{game.box.distance(piece.hex, city)} hexes from {whose} {board[city].name}")
    return "; ".join(parts)


def _occupants(game: Game, hex: str) -> str:
    if game.garrisons.get(hex):
        return game.box.board[hex].name
    return f"{' + '.join(unit_name(piece.id) for piece in game.stack(hex))} at {hex}"


def _city(game: Game, hex: str) -> str:
    notes = [
        *(["capital"] if hex in game.capitals.values() else []),
        *(unit_name(piece.id) for piece in game.stack(hex)),
    ]
    name = f"{game.box.board[hex].name} {hex}"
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
