"""Dice as people write them: `2d6+1`, `d%`, `5x 2d6`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pbem.games.table.words import LONGEST_PURPOSE, plain
from pbem.orders import Unreadable

MOST_DICE = 100  # in one order
MOST_SIDES = 1000
MOST_TIMES = 20

_DIE = r"(?:[0-9]{1,6} ?)?d(?:[0-9]{1,6}|%)"
_DICE = re.compile(
    rf"(?:(?P<times>[0-9]{{1,6}}) ?[x×*] ?)?(?P<sum>{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,4}})){{0,9}})(?![\w%])"
)
_TERM = re.compile(r"([+-]?)([0-9]*)(?:d([0-9]+))?")
_FORMS = 'Write dice like "2d6+1", "d20", "d%", "2d6+1d8" or "5x 2d6", and then "for" and their purpose.'


@dataclass(frozen=True)
class Term:
    sign: str
    count: int
    sides: int | None  # None for a plain number

    def __str__(self) -> str:
        return f"{self.sign}{self.count}{f'd{self.sides}' if self.sides else ''}"


@dataclass(frozen=True)
class Call:
    times: int
    terms: tuple[Term, ...]
    purpose: str

    @property
    def dice(self) -> str:
        return f"{f'{self.times}x ' if self.times > 1 else ''}{''.join(map(str, self.terms))}"

    def __str__(self) -> str:
        return f"{self.dice} for {self.purpose}"

    def throw(self, roll: Callable[[int, int], list[int]]) -> str:
        """Each die and each total, given a way to roll so many dice of so many sides."""
        return "; ".join(self._once(roll) for _ in range(self.times))

    def _once(self, roll: Callable[[int, int], list[int]]) -> str:
        total, parts = 0, list[str]()
        for term in self.terms:
            values = roll(term.count, term.sides) if term.sides else [term.count]
            total += -sum(values) if term.sign == "-" else sum(values)
            shown = " + ".join(map(str, values))
            parts += [term.sign, f"({shown})" if term.sides and len(self.terms) > 1 else shown]
        working = " ".join(parts).strip()
        return working if working == str(total) else f"{working} = {total}"


def read_call(verb: str, text: str) -> Call:
    text = " ".join(text.split())
    found = _DICE.match(re.sub("[−–]", "-", text).replace("D", "d").replace("X", "x"))
    if found is None:
        raise Unreadable(f'"{text[:30]}" does not begin with dice. {_FORMS}')
    written = re.findall(r"[+-]?[^+-]+", found["sum"].replace(" ", "").replace("%", "100"))
    terms = tuple(
        Term(term[1], int(term[2] or 1), int(term[3]) if term[3] else None)
        for term in map(_TERM.fullmatch, written)
        if term
    )
    times, dice = int(found["times"] or 1), [term for term in terms if term.sides is not None]
    if not all(2 <= (term.sides or 0) <= MOST_SIDES for term in dice):
        raise Unreadable(f"A die has 2 to {MOST_SIDES:,} sides.")
    if not 1 <= times <= MOST_TIMES:
        raise Unreadable(f"One order rolls its dice 1 to {MOST_TIMES} times.")
    if not all(term.count for term in dice) or times * sum(term.count for term in dice) > MOST_DICE:
        raise Unreadable(f"One order rolls 1 to {MOST_DICE} dice.")
    rest, shown = text[found.end() :].strip(" ,:"), Call(times, terms, "").dice
    purpose = re.sub(r"(?i)^for\b[: ]*", "", rest).rstrip(". ")
    open_part = re.sub(r"(?i)^(?:in )?secret(?:ly)? for |,? (?:secretly|in secret)$", "", purpose)
    if verb == "roll" and open_part != purpose:
        raise Unreadable(
            'A secret roll begins "roll secret".', instead=f"roll secret {shown} for {open_part}"
        )
    if not purpose:
        raise Unreadable(
            'A roll needs its purpose, so that it cannot be claimed for something else: add "for" and what it decides.',
            instead=f"{verb} {shown} for attack on 2612",
        )
    if not re.match(r"(?i)for\b", rest):
        mended = f"{verb} {shown} for {rest}" if rest[0].isalpha() else None
        raise Unreadable(f'"{rest[:30]}" does not fit after {shown}. {_FORMS}', instead=mended)
    return Call(times, terms, plain(purpose, "A purpose", LONGEST_PURPOSE))
