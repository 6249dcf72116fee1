"""What lies on the table."""

from msgspec import Struct, field

from pbem.orders import Illegal, Unknown

# Where an item lies, if not in a hand, which goes by its seat's name.
STOCK, TABLE, DISCARDS, FACE_DOWN, REMOVED = "stock", "table", "discards", "face-down", "removed"
FACE_UP = (TABLE, DISCARDS, REMOVED)
ZONES = (STOCK, FACE_DOWN, *FACE_UP)


class Pile(Struct):
    """A deck or a cup, with all that has come out of it."""

    kind: str
    zones: dict[str, list[str]] = field(default_factory=dict)

    def at(self, zone: str) -> list[str]:
        return self.zones.get(zone, [])

    def put(self, zone: str, items: list[str]) -> None:
        self.zones[zone] = sorted([*self.at(zone), *items])

    def move(self, item: str, source: str, target: str) -> None:
        self.zones[source].remove(item)
        self.put(target, [item])

    @property
    def size(self) -> int:
        return sum(map(len, self.zones.values()))

    @property
    def is_known(self) -> bool:
        """Every item went in openly, so all know the stock whenever the rest lies face up."""
        return not any(items for zone, items in self.zones.items() if zone not in (STOCK, *FACE_UP))


class Secret(Struct):
    seat: str
    about: str  # a roll's dice and purpose, which all know; empty for a note
    text: str
    shown: bool = False


class Game(Struct):
    seats: list[str]  # those still playing
    mover: str
    turn: int = 1
    piles: dict[str, Pile] = field(default_factory=dict)
    secrets: list[Secret] = field(default_factory=list)
    sealed: dict[str, list[str]] = field(default_factory=dict)
    ready: dict[str, list[str]] = field(default_factory=dict)  # the seats with which each will reveal
    proposed: str = ""  # a seat, or "draw"
    agreed: list[str] = field(default_factory=list)

    def seat(self, word: str) -> str:
        if word not in self.seats:
            raise Illegal("1.1", f'"{word[:40]}" is not a seat in play. Those are: {", ".join(self.seats)}')
        return word

    def other(self, word: str, seat: str) -> str:
        if self.seat(word) == seat:
            raise Illegal("1.1", f"{seat.capitalize()} is your own seat")
        return word

    def after(self, seat: str) -> str:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def pile(self, name: str) -> Pile:
        if not self.piles:
            raise Illegal("3.1", "There is no deck or cup yet", instead="deck cards with 1-52")
        if name not in self.piles:
            known = f"a deck or cup ({', '.join(self.piles)})"
            raise Illegal("3.1", Unknown(known, name).reason)
        return self.piles[name]
