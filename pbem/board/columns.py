"""Undoes what a spreadsheet does to a component table's cells, by what the game's own table has in that column."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from dateutil import parser

from pbem.board.sheets import unguarded

_MONTH = r"(?:jan|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nil]|aug|ago|ao[uû]|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)[a-zé]*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}(?:[ T][\d:]+ ?(?:[ap]m)?)?|0\d[/.]\d\d\.?|\d\d?:\d\d(?::\d\d)?(?: [ap]m)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/. ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d{{1,4}}(?:,? \d{{4}})?",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"[1-5]\d{4}|0[.,]\d{5,}")  # a date or a time, shown as the number behind it
_WHOLE = re.compile(r"([-+]?\d{1,9})(?:[.,]0+)?")
_EXPONENT = re.compile(r"(-?\d)(?:[.,](\d+))?[eE]\+?(\d\d?)")
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x1f\x7f-\x9f]")
_GROUPED = re.compile(r"\d[.,'’ ]\d{3}(?:[.,]00?)?")
_YES_NO = {"true": "yes", "wahr": "yes", "vrai": "yes", "false": "no", "falsch": "no", "faux": "no"}


class CellError(ValueError):
    """The message gives the cause."""


def is_hex(word: str) -> bool:
    return len(word) == 4 and word.isascii() and word.isdigit()


def _shapes(cell: str) -> list[str]:
    """Of each side's part of a result, with any number as 9."""
    return [re.sub(r"\d+", "9", part) for part in cell.split("/")]


class Column:
    def __init__(self, heading: str, cells: Sequence[str], *, in_chart: bool = False) -> None:
        self.heading = heading
        filled = [cell for cell in cells if cell]
        self.words = {word for cell in filled for word in cell.split()}
        numbers = [word for word in self.words if word.isdigit()]
        self.is_required = len(filled) == len(cells) > 2 and heading not in ("source", "note", "name")
        self.has_hexes = bool(numbers) and all(map(is_hex, numbers)) and heading != "decade"
        self.is_number = (
            bool(filled) and not self.has_hexes and all(re.fullmatch(r"-?\d+", cell) for cell in filled)
        )
        self.is_lower = all(cell == cell.lower() for cell in filled)
        # Its words are names that the rules look for, and not prose.
        is_prose = heading in ("source", "note") or any(re.search("[,;] ", cell) for cell in filled)
        self.is_coded = self.is_lower and not is_prose
        self._is_upper = not self.is_lower and all(cell == cell.upper() for cell in filled)
        self._spellings = {cell.casefold(): cell for cell in (*self.words, *filled)}
        self._cells = set(filled)
        self._example = next(iter(filled), "") if in_chart else ""
        self._shapes = {shape for cell in filled for shape in _shapes(cell)} if in_chart else set()
        self._dates = filled if all(re.fullmatch(r"\d{4}-\d\d-\d\d", cell) for cell in filled) else []
        self._may_be_mistaken = any(re.fullmatch(r"\d+[-/:]\d+|\d+[a-z]{3}", cell) for cell in filled)

    def clean(self, typed: str) -> str:
        """The cell as the game's own file would have it. Raises CellError."""
        cell = self._undone(typed)
        if cell and self._example:  # a bad result in a chart might not be rolled until months into a game
            shapes = _shapes(cell)
            if len(shapes) != len(_shapes(self._example)) or not self._shapes.issuperset(shapes):
                raise CellError(
                    f'"{cell[:40]}" under {self.heading} is not of a kind that the chart has, such as "{self._example}"'
                )
        return cell

    def _undone(self, typed: str) -> str:
        cell = unguarded(_CONTROL.sub("", typed)).replace("−", "-")
        if self.is_number or self.has_hexes:
            cell = unicodedata.normalize("NFKC", cell)
            # `1.02E+03` has lost a digit, so only a number that shows all of its digits is taken.
            if (power := _EXPONENT.fullmatch(cell)) and (fraction := power[2] or "")[int(power[3]) :].strip(
                "0"
            ) == "":
                cell = power[1] + fraction[: int(power[3])] if len(fraction) >= int(power[3]) else cell
        if cell in self._cells or not cell:
            return cell
        if self._dates:
            return self._date(cell)
        loosely = unicodedata.normalize("NFKC", cell).casefold().removesuffix(".") if self.is_coded else ""
        if known := self._spellings.get(cell.casefold()) or self._spellings.get(loosely):
            return known
        if _DATE.fullmatch(cell) or (self._may_be_mistaken and _SERIAL.fullmatch(cell)):
            raise CellError(
                f'the {self.heading} "{cell}" looks like a date or a time that the spreadsheet made of it. '
                "Type it again with an apostrophe in front, as in '1/5"
            )
        if self.has_hexes:
            cell = re.sub(r"\D", "", cell[:5]) if _GROUPED.fullmatch(cell) else cell
            return " ".join(self._word(word) for word in cell.split())
        if whole := _WHOLE.fullmatch(cell):
            return str(int(whole[1])) if self.is_number or whole[1][0] != "+" else whole[1]
        if self.is_number:
            raise CellError(f'the {self.heading} "{cell[:40]}" is not a whole number')
        if self.words <= {"yes", "no"}:
            return _YES_NO.get(cell.casefold(), cell.lower())
        return cell.lower() if self.is_coded else cell.upper() if self._is_upper else self._spelt(cell)

    def _spelt(self, cell: str) -> str:
        """Where every word is known, each has its known case: `rd.1 taiwan` is `RD.1 taiwan`."""
        words = [self._spellings.get(word.casefold()) for word in cell.split()]
        return " ".join(filter(None, words)) if all(words) and self.heading != "name" else cell

    def _word(self, word: str) -> str:
        whole = _WHOLE.fullmatch(word)
        return (
            whole[1].zfill(4) if whole and whole[1].isdigit() else self._spellings.get(word.casefold(), word)
        )

    def _date(self, cell: str) -> str:
        readings = set()
        for dayfirst in (False, not re.match(r"\d{4}", cell)):
            with suppress(ValueError, OverflowError):
                readings.add(parser.parse(cell, dayfirst=dayfirst, ignoretz=True).date().isoformat())
        # A year of two digits may have been put in the wrong century.
        known = {date for date in self._dates for reading in readings if date[2:] == reading[2:]}
        if len(fitting := known or readings) != 1:
            raise CellError(
                f'the {self.heading} "{cell[:40]}" is not one clear date. Write it as in {self._dates[0]}'
            )
        return fitting.pop()
