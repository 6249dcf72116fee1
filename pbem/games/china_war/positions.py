"""Position files: each fact of a game as a line.

A blank game is the first player's Movement Phase of turn 1, with no unit on the map. Supply for movement is marked when
that phase begins, so a position that is to trace it starts with `phase ussr reinforcement`. In `phase`, the seat is
the one whose player-turn it is, in a reaction too.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY
from typing import Annotated, Literal, get_args

from pbem.games.china_war.state import NATIONS, SEATS, STATES, Game, Phase, Piece
from pbem.orders import Choice, Count, Illegal, Number, Order, Place, Unit, Word

Seat = Annotated[str, Choice(SEATS)]
State = Annotated[str, Choice(STATES)]
Nation = Annotated[str, Choice(NATIONS)]
Mark = Literal["reduced", "settled", "short", "stopped", "fought"]
Flag = Literal["begun", "closing", "delaying"]
Tally = Literal["moves", "levy", "nukes-used", "vietnam-air", "flights", "air-supplied"]
HexList = Literal["raided", "vacated", "attacked"]
ProvinceList = Literal["captured", "held", "disbanded"]


class Turn(Order, verb="turn"):
    number: Annotated[int, Number(1, 99)]


class InPhase(Order, verb="phase"):
    seat: Seat
    phase: Phase


class Flags(Order, verb="note"):
    flags: tuple[Flag, ...]


class Track(Order, verb="track"):
    tally: Tally
    count: Count


class Points(Order, verb="vp"):
    seat: Seat
    count: Count


class Steps(Order, verb="steps"):
    seat: Seat
    count: Count


class AirUsed(Order, verb="air-used"):
    base: Annotated[str, Choice(("ussr", "vietnam", "taiwan"))]
    count: Count


class Status(Order, verb="state"):
    state: State
    status: Annotated[str, Choice(("neutral", *SEATS))]
    joining: Literal["joining"] | None = None


class Units(Order, verb="unit"):
    units: tuple[Unit, ...]
    _: KW_ONLY
    at: Place
    is_: tuple[Mark, ...] = ()
    spent: Count | None = None
    party: Count | None = None
    isolated: Seat | None = None
    fed: Literal["player-turn", "game-turn"] | None = None
    beach: Place | None = None


class Dead(Order, verb="dead"):
    units: tuple[Unit, ...]


class Landed(Order, verb="landed"):
    units: tuple[Unit, ...]


class Railway(Order, verb="railway"):
    units: tuple[Unit, ...]
    _: KW_ONLY
    is_: Literal["reduced"] | None = None


class Slot(Order, verb="slot"):
    """A unit's line in the scenario's part of forces.csv, from 0."""

    unit: Unit
    line: Count


class Arrived(Order, verb="arrived"):
    """A reinforcement's line in the scenario's part of reinforcements.csv, from 0; its turn; its hex or region."""

    line: Count
    turn: Count
    where: Word


class Garrisons(Order, verb="garrison"):
    seat: Seat
    hexes: tuple[Place, ...]


class Entered(Order, verb="entered"):
    nation: Nation
    hexes: tuple[Place, ...]


class RailUsed(Order, verb="rail-used"):
    count: Count
    hexes: tuple[Place, ...]


class Hexes(Order, verb="hexes"):
    what: HexList
    hexes: tuple[Place, ...]


class Provinces(Order, verb="provinces"):
    what: ProvinceList
    names: tuple[Word, ...]


POSITION_VERBS = (
    *(
        Turn,
        InPhase,
        Flags,
        Track,
        Points,
        Steps,
        AirUsed,
        Status,
        Units,
        Dead,
        Landed,
        Railway,
        Slot,
        Arrived,
    ),
    *(Garrisons, Entered, RailUsed, Hexes, Provinces),
)


def _field(word: str) -> str:
    return word.replace("-", "_")


def amend(game: Game, line: Order) -> None:
    match line:
        case Turn():
            game.turn = line.number
        case InPhase():
            game.phasing, game.phase = line.seat, line.phase
        case Flags():
            for flag in line.flags:
                setattr(game, flag, True)
        case Track():
            setattr(game, _field(line.tally), line.count)
        case Points():
            game.vp[line.seat] = line.count
        case Steps():
            game.steps[line.seat] = line.count
        case AirUsed():
            game.air_used[line.base] = line.count
        case Status():
            game.declare(line.state, line.status)
            game.joining += [line.state] if line.joining else []
        case Units():
            for id in line.units:
                piece = Piece(line.at, False, line.isolated or "", line.fed or "", line.beach or "")
                piece.spent, piece.party = line.spent or 0, line.party or 0
                for mark in line.is_:
                    setattr(piece, mark, True)
                game.put(id, piece)
        case Dead():
            game.dead = game.box.in_order([*game.dead, *line.units])
        case Landed():
            game.landed += line.units
        case Railway():
            game.railway |= dict.fromkeys(line.units, bool(line.is_))
        case Slot():
            game.slots[line.unit] = line.line
        case Arrived():
            game.arrived.append((line.line, line.turn, line.where))
        case Garrisons():
            game.garrisons |= dict.fromkeys(line.hexes, line.seat)
        case Entered():
            game.entered |= dict.fromkeys(line.hexes, line.nation)
        case RailUsed():
            game.rail_used |= dict.fromkeys(line.hexes, line.count)
        case Hexes():
            getattr(game, line.what).extend(line.hexes)
        case Provinces():
            if unknown := set(line.names) - set(game.box.capitals.values()):
                raise Illegal("19.23", f"{min(unknown)} is not a province")
            getattr(game, line.what).extend(line.names)


def position(game: Game) -> Iterator[Order]:
    yield Turn(game.turn)
    yield InPhase(game.phasing, game.phase)
    if flags := tuple(flag for flag in get_args(Flag) if getattr(game, flag)):
        yield Flags(flags)
    yield from (Track(tally, count) for tally in get_args(Tally) if (count := getattr(game, _field(tally))))
    yield from (Points(seat, game.vp[seat]) for seat in SEATS if game.vp.get(seat))
    yield from (Steps(seat, game.steps[seat]) for seat in SEATS if game.steps.get(seat))
    yield from (AirUsed(*pair) for pair in game.air_used.items())
    for state in STATES:
        if state in game.status:
            yield Status(state, game.status[state], "joining" if state in game.joining else None)
    for id, piece in game.pieces.items():
        yield Units(
            (id,),
            at=piece.hex,
            is_=tuple(mark for mark in get_args(Mark) if getattr(piece, mark)),
            spent=piece.spent or None,
            party=piece.party or None,
            isolated=piece.isolated or None,
            fed=piece.fed or None,
            beach=piece.beach or None,
        )
    for verb, ids in ((Dead, game.dead), (Landed, game.landed)):
        yield from (verb(tuple(ids[at : at + 12])) for at in range(0, len(ids), 12))
    yield from (Railway((id,), is_="reduced" if reduced else None) for id, reduced in game.railway.items())
    yield from (Slot(*pair) for pair in game.slots.items())
    yield from (Arrived(*entry) for entry in game.arrived)
    yield from (Garrisons(seat, (hex,)) for hex, seat in game.garrisons.items())
    yield from (Entered(nation, (hex,)) for hex, nation in game.entered.items())
    yield from (RailUsed(count, (hex,)) for hex, count in game.rail_used.items())
    yield from (Hexes(what, tuple(hexes)) for what in get_args(HexList) if (hexes := getattr(game, what)))
    yield from (
        Provinces(what, tuple(names)) for what in get_args(ProvinceList) if (names := getattr(game, what))
    )
