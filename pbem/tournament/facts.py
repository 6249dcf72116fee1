"""What an event's record says, a line each. Players are numbers, and 0 is nobody."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pbem.tournament.terms import Terms

NOBODY = 0
Halves = Annotated[int, Meta(ge=0, le=2)]
How = Literal["played", "adjudicated", "time", "no-show", "withdrawal", "void", "corrected"]


class _Fact(Struct, tag_field="what", tag=str.lower, omit_defaults=True, frozen=True):
    pass


class Pair(Struct, frozen=True, array_like=True):
    """`first` takes the game's first seat, unless bids or a second game turn that round."""

    first: int
    second: int
    stage: str = ""  # in a bracket: W1, L2, F1


class Result(Struct, frozen=True, omit_defaults=True):
    """Each pair of figures is for the board's first and second player."""

    halves: tuple[Halves, Halves]  # half points: 2 for a win
    how: How
    points: tuple[int, int] = (0, 0)  # the game's own
    series: tuple[int, int] = (0, 0)


class Announced(_Fact, frozen=True):
    terms: Terms


class Entered(_Fact, frozen=True):
    player: Annotated[int, Meta(ge=1)]
    rating: int
    phrase: str  # mixed into the event's dice, unless they are already rolled


class Withdrew(_Fact, frozen=True):
    player: int
    by: Literal["player", "director", "no-shows"]


class Closed(_Fact, frozen=True):
    ratings: tuple[tuple[int, int], ...]  # of each entrant, for the seeding


class Drawn(_Fact, frozen=True):
    seed: str  # the faces of the event's roll, from which every lot follows


class Paired(_Fact, frozen=True):
    """A new round; or the current one again, where boards that are the same keep their games."""

    round: int
    pairs: tuple[Pair, ...]
    by: Literal["", "director"] = ""


class Began(_Fact, frozen=True):
    board: int  # of the current round, from 0
    leg: int
    game: str
    swapped: bool = False
    handicap: tuple[str, int] | None = None
    bids: tuple[int, ...] = ()  # the lines that sealed them


class Scored(_Fact, frozen=True):
    round: int
    board: int
    leg: int
    result: Result
    head: str = ""  # the hash of the last line of the game's record
    reason: str = ""  # for a correction


class Finished(_Fact, frozen=True):
    places: tuple[tuple[int, int], ...]  # each place, and its player


class Cancelled(_Fact, frozen=True):
    reason: str


Fact = Announced | Entered | Withdrew | Closed | Drawn | Paired | Began | Scored | Finished | Cancelled
