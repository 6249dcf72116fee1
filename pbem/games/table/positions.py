"""The lines of a position file, and what must hold between two orders."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal
from urllib.parse import unquote

from pbem.games.table.orders import Item, Name, Seat
from pbem.games.table.state import ZONES, Game, Pile, Secret
from pbem.games.table.words import LONGEST_SEALED, MOST_ITEMS, checked_name, plain
from pbem.orders import Illegal, Number, Order, Text, Word

_PER_LINE = 50


class Turn(Order, verb="turn"):
    number: Annotated[int, Number(1, 999_999)]
    seat: Seat


class Playing(Order, verb="playing"):
    seats: tuple[Seat, ...]


class Stack(Order, verb="pile"):
    kind: Literal["deck", "cup"]
    name: Name


class Lying(Order, verb="lying"):
    name: Name
    zone: Word
    items: tuple[Item, ...]


class Sealed(Order, verb="sealed"):
    seat: Seat
    text: Text


class Ready(Order, verb="ready"):
    seat: Seat
    group: tuple[Seat, ...]


class Kept(Order, verb="secret"):
    """Its text is a roll's dice and purpose, a bar, and the result; or a bar and a note."""

    seat: Seat
    state: Literal["shown", "kept"]
    text: Text


class Proposed(Order, verb="proposed"):
    winner: Word
    agreed: tuple[Seat, ...]


VERBS = (Turn, Playing, Stack, Lying, Sealed, Ready, Kept, Proposed)


def _escaped(text: str) -> str:
    """Without the signs that start a comment, part a secret, or are dropped at the start of a text."""
    escaped = text.translate({ord(sign): f"%{ord(sign):02X}" for sign in "%#|"})
    return f"%{ord(text[0]):02X}{escaped[1:]}" if text.startswith((",", ";", ".", "!")) else escaped


def lines(game: Game) -> Iterator[Order]:
    yield Playing(tuple(game.seats))
    yield Turn(game.turn, game.mover)
    for name, pile in game.piles.items():
        yield Stack("deck" if pile.kind == "deck" else "cup", name)
        for zone, items in sorted(pile.zones.items()):
            for at in range(0, len(items), _PER_LINE):
                yield Lying(name, zone, tuple(items[at : at + _PER_LINE]))
    for seat, texts in game.sealed.items():
        yield from (Sealed(seat, _escaped(text)) for text in texts)
    yield from (Ready(seat, tuple(group)) for seat, group in game.ready.items())
    for one in game.secrets:
        yield Kept(one.seat, "shown" if one.shown else "kept", f"{_escaped(one.about)}|{_escaped(one.text)}")
    if game.proposed:
        yield Proposed(game.proposed, tuple(game.agreed))


def amend(game: Game, line: Order, everyone: Sequence[str]) -> None:
    match line:
        case Playing():
            chosen = set(map(game.seat, line.seats))
            game.seats = [seat for seat in game.seats if seat in chosen]
        case Turn():
            game.turn, game.mover = line.number, game.seat(line.seat)
        case Stack():
            game.piles[checked_name(line.name)] = Pile(line.kind)
        case Lying():
            zone = line.zone if line.zone in ZONES else game.seat(line.zone)
            game.pile(line.name).put(zone, list(map(checked_name, line.items)))
        case Sealed():
            game.sealed.setdefault(game.seat(line.seat), []).append(_text(line.text))
        case Ready():
            game.ready[game.seat(line.seat)] = list(map(game.seat, line.group))
        case Kept():
            about, _, text = line.text.rpartition("|")
            seat = line.seat if line.seat in everyone else game.seat(line.seat)
            game.secrets.append(Secret(seat, unquote(about), _text(text), line.state == "shown"))
        case Proposed():
            game.proposed = line.winner if line.winner == "draw" else game.seat(line.winner)
            game.agreed = list(map(game.seat, line.agreed))


def _text(escaped: str) -> str:
    return plain(unquote(escaped), "A sealed line", LONGEST_SEALED)


def check(game: Game) -> None:
    if len(game.seats) < 2:
        raise Illegal("5.3", "A game needs two seats")
    hands = [zone for pile in game.piles.values() for zone in pile.zones if zone not in ZONES]
    for seat in (game.mover, *game.sealed, *game.ready, *game.agreed, *hands):
        game.seat(seat)
    if set(game.agreed) == set(game.seats):
        raise Illegal("5.2", "A result that all have agreed ends the game")
    if any(pile.size > MOST_ITEMS for pile in game.piles.values()):
        raise Illegal("3.1", f"A deck or cup holds at most {MOST_ITEMS:,} items")
