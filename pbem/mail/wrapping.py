"""Joins what a client or a writer broke across rows: orders, messages and sentences."""

import re
from collections.abc import Sequence

from pbem.mail.limits import Refused
from pbem.mail.rows import NARROWEST_WRAP, WIDEST_WRAP, Row
from pbem.mail.sense import Sense
from pbem.mail.signatures import is_farewell, is_writer
from pbem.mail.tidy import unbulleted

_USUAL_WRAP = 68
_MOST_ROWS = 8  # of one order; a message may have more
_CLOSED = re.compile(r"(?:[.!?:…。！？：]|[:;]-?[()DP]|[\U0001f300-\U0001faff])[\"'”’)*]{0,3}$")
# A sentence cannot end on one of these.
_DANGLING = re.compile(
    r"(?:\b(?:to|not|never|will|would|shall|should|could|can|cannot|may|might|must|i|we|a|an|the|my|your|and|or|but"
    r"|nor|ever|am|is|are|be|of|if|than|just|rather|simply|probably|either)|n['’]t|['’]ll|['’]d)$",
    re.I,
)


def _doubt(first: Row, second: Row) -> Refused:
    return Refused(
        f'The judge cannot tell whether "{second.text[:80]}" is an order or the end of the line above it '
        f'("…{first.text[-30:]}"), so nothing was played. '
        "Please send it again with an empty line between them, or with both on one line."
    )


def is_unfinished(sentence: str) -> bool:
    return bool(_DANGLING.search(sentence))


class Wrapping:
    def __init__(self, sense: Sense, name: str, rows: Sequence[Row]) -> None:
        self.sense = sense
        self.name = name
        # A client that let one long line through wraps none.
        self.wraps = not any(row.width > WIDEST_WRAP + 20 and row.text.count(" ") > 10 for row in rows)

    def order_length(self, rows: Sequence[Row]) -> int:
        """How many of a paragraph's remaining rows make the order that the first one starts."""
        if self.sense.takes_text(rows[0].text):
            length = 1
            while length < len(rows) and self._continues_message(rows[length - 1], rows[length]):
                length += 1
            return length
        length = 1
        for end in range(1, min(len(rows), _MOST_ROWS)):
            before, row = rows[end - 1], rows[end]
            if before.text.endswith((".", "。")) or self._fresh(row):
                break
            head = " ".join(piece.text for piece in rows[:end])
            if self.sense.parses(row.text):
                # A keyword may be a verb too.
                if self._wrapped(before, row) and self.sense.parses(f"{head} {row.text}"):
                    raise _doubt(before, row)
                break
            full, joins = self._full(before, row, NARROWEST_WRAP), self.sense.parses(f"{head} {row.text}")
            numbered = bool(re.search(r"\d", row.text))
            carried = full and self.sense.continues(head, row.text)
            if self.sense.starts(row.text) and not (
                carried or (joins and (full or not self.sense.parses(head)))
            ):
                break
            if joins and (full or numbered or row.text[0].islower() or not self.sense.parses(head)):
                length = end + 1
            elif numbered and (self.sense.continues(head, row.text) or (full and not self._prose(row))):
                # Joined although it does not parse, for the first half alone would be played as if whole.
                length = end + 1
            elif not full:
                break
        return length

    def in_sentence(self, before: Row, row: Row) -> bool:
        """Whether an order-like row only carries on the prose above it."""
        if _CLOSED.search(before.text) or self._fresh(row) or not re.match(r"[a-z]", row.text):
            return False
        if _DANGLING.search(before.text):
            return before.soft or before.width + len(row.text.partition(" ")[0]) >= NARROWEST_WRAP
        if not self._wrapped(before, row) or before.text.count(" ") < 5:
            return False
        if " " in row.text and self.sense.parses(row.text) and not self.sense.takes_text(row.text):
            raise _doubt(before, row)
        return True

    def _continues_message(self, before: Row, row: Row) -> bool:
        if not (before.soft or (before.plain and self.wraps and self._full(before, row, NARROWEST_WRAP))):
            return False
        closed, dangling = _CLOSED.search(before.text), _DANGLING.search(before.text)
        if unbulleted(row.text) != row.text or is_writer(row.text, self.name):
            return False
        if not (self.sense.parses(row.text) or self.sense.resembles(row.text)):
            return not (closed and is_farewell(row.text))
        # An order taken for part of a message would be shown to the other side.
        if closed or not (dangling or self._wrapped(before, row)):
            return False
        if dangling and not (self.sense.parses(row.text) and self.sense.resembles(row.text)):
            return True
        raise _doubt(before, row)

    def _fresh(self, row: Row) -> bool:
        return unbulleted(row.text) != row.text or is_farewell(row.text) or is_writer(row.text, self.name)

    def _prose(self, row: Row) -> bool:
        return row.text[0].isupper() or self.sense.resembles(row.text)

    def _wrapped(self, before: Row, row: Row) -> bool:
        return self.wraps and before.plain and not before.soft and self._full(before, row, _USUAL_WRAP)

    @staticmethod
    def _full(before: Row, row: Row, width: int) -> bool:
        """Whether the next word would not have fitted."""
        reach = before.width + 1 + len(row.text.partition(" ")[0])
        return before.soft or (reach > width and before.width <= WIDEST_WRAP)
