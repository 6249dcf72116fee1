"""Ratings on the AREA scale."""

from collections.abc import Iterable
from dataclasses import dataclass

START = 5000


@dataclass(frozen=True)
class Rated:
    """A game between two players, with the first one's half points."""

    first: int
    second: int
    halves: int


@dataclass(frozen=True)
class Imported:
    player: int
    rating: int


@dataclass
class Rating:
    value: int = START
    won: int = 0
    drawn: int = 0
    lost: int = 0


def gain(mine: int, theirs: int, halves: int) -> int:
    """What the first player gains, and the other loses. Twentieths are rounded to the nearest, a half away from 0."""
    if halves == 0:
        return -gain(theirs, mine, 2)
    share = (abs(theirs - mine) + 10) // 20 * (1 if theirs > mine else -1)
    return share if halves == 1 else max(1, min(200, 100 + share))


def ratings(history: Iterable[Rated | Imported]) -> dict[int, Rating]:
    """From everything, oldest first: so a corrected game also corrects all that came after it."""
    found: dict[int, Rating] = {}
    for entry in history:
        if isinstance(entry, Imported):
            found.setdefault(entry.player, Rating()).value = entry.rating
            continue
        first, second = (found.setdefault(player, Rating()) for player in (entry.first, entry.second))
        moved = gain(first.value, second.value, entry.halves)
        for rating, change, halves in ((first, moved, entry.halves), (second, -moved, 2 - entry.halves)):
            rating.value += change
            rating.won += halves == 2
            rating.drawn += halves == 1
            rating.lost += halves == 0
    return found
