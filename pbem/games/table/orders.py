"""The table's verbs."""

import re
from dataclasses import KW_ONLY
from typing import Annotated, ClassVar, Literal

from pbem.games.table.dice import read_call
from pbem.games.table.words import LONGEST_PURPOSE, LONGEST_SEALED, checked_name, plain, read_items
from pbem.orders import FreeText, Number, Order, Pattern, Text, Unreadable

Seat = Annotated[str, Pattern("SEAT")]
Name = Annotated[str, Pattern("DECK")]
Item = Annotated[str, Pattern("ITEM")]
Purpose = Annotated[str, FreeText("PURPOSE")]
Several = Annotated[int, Number(1, 50)]


def _tidy(order: Order, field: str, what: str, longest: int) -> None:
    if text := getattr(order, field):
        object.__setattr__(order, field, plain(text, what, longest))


class Roll(Order, verb="roll"):
    """Roll dice for all to see, at any time.

    The purpose is required. Dice may be written 2d6+1, d20, 3d6-2, d%, 2d6+1d8, or 5x 2d6 for five totals.
    """

    examples: ClassVar[tuple[str, ...]] = (
        "roll 2d6+1 for attack on 2612",
        "roll 5x 2d6 for morale of a, b, c, d and e",
    )

    call: Annotated[str, FreeText("DICE for PURPOSE")]

    def __post_init__(self) -> None:
        object.__setattr__(self, "call", str(read_call(self.verb, self.call)))


class RollSecret(Roll, verb="roll secret"):
    """Roll dice that only you see. All learn the dice and the purpose; `show secret` shows the result later."""

    examples = ("roll secret d20 for submarine search",)


class Deck(Order, verb="deck"):
    """Make a deck, whose cards are drawn into secret hands.

    List numbers, ranges, names and multiples. In a list with commas, a name may have several words.
    """

    examples: ClassVar[tuple[str, ...]] = (
        "deck cards with 1-110",
        "deck events with 3x storm, air strike, 1-20",
    )

    name: Annotated[str, Pattern("NAME")]
    _: KW_ONLY
    with_: Annotated[str, FreeText("ITEMS")]

    def __post_init__(self) -> None:
        checked_name(self.name)
        read_items(self.with_)


class Cup(Deck, verb="cup"):
    """Make a cup, whose chits are drawn for all to see. Otherwise it is like a deck."""

    examples = ("cup chits with 3x infantry, 2x armour, end of turn",)


class Add(Order, verb="add"):
    """Shuffle new items into a deck or cup."""

    examples = ("add 111-120 to cards",)

    text: Annotated[str, FreeText("ITEMS to DECK")]

    def __post_init__(self) -> None:
        self.parts()

    def parts(self) -> tuple[list[str], str]:
        found = re.fullmatch(r"(.+) to (?:the )?(\S+)", self.text.lower().rstrip(". "))
        if found is None:
            raise Unreadable(f"The form is: {self.usage()}")
        return read_items(found[1]), found[2]


class Draw(Order, verb="draw"):
    """Draw at random: from a deck into your hand, or from a cup onto the table, unless `to` says otherwise."""

    examples = ("draw 3 from cards", "draw from chits for first activation", "draw from cards to table")

    count: Several | None = None
    _: KW_ONLY
    from_: Name
    to: Literal["hand", "table"] | None = None
    for_: Purpose = ""

    def __post_init__(self) -> None:
        _tidy(self, "for_", "A purpose", LONGEST_PURPOSE)


class Deal(Order, verb="deal"):
    """Deal so many into every seat's hand, or into those of the seats named."""

    examples = ("deal 7 from cards",)

    count: Several
    _: KW_ONLY
    from_: Name
    to: tuple[Seat, ...] = ()


class Handling(Order):
    """An order about items that the seat can see. `of` names their deck, if that is in doubt."""

    items: tuple[Item, ...]
    _: KW_ONLY
    of: Name | None = None


class Play(Handling, verb="play"):
    """Play from your hand, face up, onto the discards; `to table` keeps it in play."""

    examples = ("play 23 for the event", "play 40 to table")

    _: KW_ONLY
    to: Literal["table"] | None = None
    for_: Purpose = ""

    def __post_init__(self) -> None:
        _tidy(self, "for_", "A purpose", LONGEST_PURPOSE)


class Discard(Handling, verb="discard"):
    """Discard from your hand or the table. With `face down`, from your hand, nobody learns what."""

    examples = ("discard 23", "discard 23 face down")

    _: KW_ONLY
    face: Literal["up", "down"] | None = None


class Give(Handling, verb="give"):
    """Pass items from your hand to another seat's. Only you two learn which."""

    examples = ("give 23 to SEAT",)
    final = "5.5"

    _: KW_ONLY
    to: Seat


class Show(Handling, verb="show"):
    """Show items of your hand, or `hand` for all of it, to everyone or to one seat."""

    examples = ("show 23", "show hand to SEAT")
    final = "5.5"

    _: KW_ONLY
    to: Seat | None = None


class Return(Handling, verb="return"):
    """Put items back into their deck or cup: from your hand (unseen), the table or the discards.

    `return all` puts back everything of that deck or cup that lies on the table.
    """

    examples = ("return infantry", "return all to chits")

    _: KW_ONLY
    to: Name | None = None


class Remove(Handling, verb="remove"):
    """Take items out of play, face up, from your hand, the table or the discards."""

    examples = ("remove 23",)


class Recover(Handling, verb="recover"):
    """Take face-up items into your hand: from the table, the discards or those out of play."""

    examples = ("recover 23",)


class Take(Order, verb="take"):
    """Take one item at random from another seat's hand. Only you two learn which."""

    examples = ("take from SEAT",)

    _: KW_ONLY
    from_: Seat
    of: Name | None = None


class Shuffle(Order, verb="shuffle"):
    """Shuffle the discards, face up and face down, back into their deck or cup."""

    examples = ("shuffle cards",)

    name: Name


class Seal(Order, verb="seal"):
    """Seal a line of simultaneous orders. Further lines add to it; `reveal` opens all seats' together."""

    examples = ("seal 1st Fleet sails to Midway",)

    text: Text

    def __post_init__(self) -> None:
        _tidy(self, "text", "A sealed line", LONGEST_SEALED)


class SealNote(Seal, verb="seal note"):
    """Seal a note, such as a hidden set-up, that only you can open, with `show secret`."""

    examples = ("seal note the gun is hidden in 2612",)


class Reveal(Order, verb="reveal"):
    """Open every seat's sealed orders at once, when all have sealed.

    Where only some seats take part, each of them writes `reveal with` and the others' names.
    """

    examples = ("reveal", "reveal with SEAT")

    _: KW_ONLY
    with_: tuple[Seat, ...] = ()


class ShowSecret(Order, verb="show secret"):
    """Show everyone a secret roll or a sealed note of yours, by its number."""

    examples = ("show secret 1",)
    final = "5.5"

    number: Annotated[int, Number(1, 999_999)]


class Done(Order, verb="done"):
    """Hand the turn and the clock to the next seat, or to the one named."""

    examples = ("done", "done to SEAT")
    final = "5.5"

    _: KW_ONLY
    to: Seat | None = None


class Result(Order, verb="result"):
    """Propose the winner or a draw, or agree by writing the same. `result none` rejects or withdraws it."""

    examples = ("result SEAT", "result draw")

    winner: Annotated[str, Pattern("SEAT|draw|none")]


class Leave(Order, verb="leave game"):
    """Drop out, while the others play on. The last seat left wins."""

    examples = ("leave game",)
    final = "5.5"


VERBS = (
    *(Roll, RollSecret, Deck, Cup, Add, Draw, Deal, Play, Discard, Give, Take, Show, Return, Remove, Recover),
    *(Shuffle, Seal, Reveal, SealNote, ShowSecret, Done, Result, Leave),
)
