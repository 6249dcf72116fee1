"""Each side's dice and battles, beside the range that honest dice give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, floor, sqrt

from pbem.proof import record

_DEVIATIONS = 1.96  # so that honest dice stay inside the range about 19 times in 20


@dataclass(frozen=True)
class Figure:
    """Something counted, what fair dice give on average, and the range that they usually keep to."""

    found: int
    expected: float
    low: int
    high: int

    @property
    def is_usual(self) -> bool:
        return self.low <= self.found <= self.high


def figure(found: int, mean: float, variance: float, least: int, most: int) -> Figure:
    """By the normal curve, widened by half a unit since counts are whole."""
    reach = _DEVIATIONS * sqrt(variance) + 0.5
    return Figure(found, mean, max(least, ceil(mean - reach)), min(most, floor(mean + reach)))


@dataclass(frozen=True)
class DiceLuck:
    sides: int
    faces: Counter[int]

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def total(self) -> Figure:
        count, sides = self.count, self.sides
        found = sum(face * times for face, times in self.faces.items())
        return figure(found, count * (sides + 1) / 2, count * (sides**2 - 1) / 12, count, count * sides)

    def times(self, face: int) -> Figure:
        chance = 1 / self.sides
        return figure(
            self.faces[face], self.count * chance, self.count * chance * (1 - chance), 0, self.count
        )


@dataclass(frozen=True)
class Luck:
    seat: str
    dice: list[DiceLuck]  # by number of sides
    battles: int
    won: Figure


def luck_of(seats: Iterable[str], entries: Iterable[record.Entry | None]) -> list[Luck]:
    """From the open rolls that name a seat. Draws from a cup name none."""
    rolls: dict[str, list[record.Roll]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry, record.Roll) and entry.chain == "open":
            rolls[entry.seat].append(entry)
    return [_luck(seat, rolls[seat]) for seat in seats]


def _luck(seat: str, rolls: list[record.Roll]) -> Luck:
    faces: dict[int, Counter[int]] = defaultdict(Counter)
    chances, won = list[float](), 0
    for roll in rolls:
        faces[roll.sides].update(roll.faces)
        if roll.wins is not None:
            wins = {face for face in roll.wins if 1 <= face <= roll.sides}
            chances += [len(wins) / roll.sides] * len(roll.faces)
            won += sum(face in wins for face in roll.faces)
    variance = sum(chance * (1 - chance) for chance in chances)
    return Luck(
        seat,
        [DiceLuck(sides, faces[sides]) for sides in sorted(faces)],
        len(chances),
        figure(won, sum(chances), variance, chances.count(1), len(chances) - chances.count(0)),
    )
