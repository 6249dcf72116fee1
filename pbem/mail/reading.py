"""The writer's own rows as orders, faults and chatter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import itemgetter

from pbem.mail import limits
from pbem.mail.incoming import Incoming
from pbem.mail.quotes import Quotes, Voice
from pbem.mail.rows import Row
from pbem.mail.sense import Sense
from pbem.mail.signatures import is_name, is_stock_phrase, starts_signature
from pbem.mail.wrapping import Wrapping, is_unfinished
from pbem.orders import Ambiguous, Language, Line, OrderError

_POSTSCRIPT = re.compile(r"p\.? ?s\b", re.I)
_DOCUMENT = (
    "No orders were found in your mail, and the judge cannot read the attached file. "
    "Please type the orders in the mail, or attach them as a .txt file."
)


@dataclass(frozen=True, slots=True)
class Entry:
    """One order as typed, after clean-up and joining. It has either a line or a fault."""

    text: str
    line: Line | None = None
    fault: OrderError | None = None


@dataclass(slots=True)
class Reading:
    entries: list[Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # the writer's other lines
    refusal: str | None = None  # if set, there are no entries


def read_orders(incoming: Incoming, language: Language, reports: Sequence[str] = ()) -> Reading:
    """`reports` are the plain texts of the judge's mails that may be quoted, the one being answered first."""
    if incoming.kind != "player":
        return Reading()
    if incoming.refusal:
        return Reading(refusal=incoming.refusal)
    sense = Sense(language)
    whole = Reading()
    unheard = None
    try:
        for rows in (incoming.body.rows, *incoming.body.files):
            quotes = Quotes(rows, incoming.sender, sense, reports)
            unheard = unheard or quotes.unheard()
            part = _Reader(sense, incoming.name, quotes).read()
            whole.ignored += part.ignored
            # The same orders in the body and in a file are given once.
            if _meaning(part) != _meaning(whole):
                whole.entries += part.entries
    except limits.Refused as error:
        return Reading(refusal=str(error))
    if not whole.entries:
        unread = incoming.body.obstacle or (_DOCUMENT if incoming.body.documents else None)
        whole.refusal = unread or (str(unheard) if unheard else None)
    return whole


def _meaning(reading: Reading) -> list[str]:
    return [str(entry.line or entry.text) for entry in reading.entries]


def _one_for_each_quote(quotes: Quotes) -> Iterator[tuple[Row, Voice]]:
    """The rows and their voices. A quote's first row stands for all of it."""
    for voice, voiced in groupby(zip(quotes.rows, quotes.voices, strict=True), itemgetter(1)):
        yield from islice(voiced, 1 if voice is Voice.QUOTE else None)


class _Reader:
    def __init__(self, sense: Sense, name: str, quotes: Quotes) -> None:
        self.sense = sense
        self.name = name
        self.voiced = [*_one_for_each_quote(quotes)]
        own = [row for row, voice in self.voiced if voice is not Voice.QUOTE and row.text]
        if len(own) > limits.MAX_OWN_LINES:
            raise limits.past(limits.MAX_OWN_LINES, "lines of its own")
        self.wrapping = Wrapping(sense, name, own)
        self.reading = Reading()
        self.delimited = False  # below "-- "
        self.signed = False  # below a name, a device's line or the start of a footer
        self.outside_box = False
        self.previous = ""

    def read(self) -> Reading:
        for paragraph in self._paragraphs():
            at = 0
            prose: Row | None = None
            while at < len(paragraph):
                row = paragraph[at]
                length = self._order(paragraph[at:], prose)
                if not length:
                    self._chatter(row)
                prose = None if length else row
                self.previous = row.text
                at += length or 1
        return self.reading

    def _paragraphs(self) -> Iterator[list[Row]]:
        paragraph: list[Row] = []
        for row, voice in self.voiced:
            if voice is Voice.OWN and row.text and not row.struck and not row.delimiter:
                paragraph.append(row)
                continue
            if paragraph:
                yield paragraph
                paragraph = []
            if voice is Voice.QUOTE:
                # A signature above the quote does not reach the answers within it.
                self.delimited = self.signed = False
            elif row.delimiter:
                self.delimited = True
            elif row.text:
                self.reading.ignored.append(row.text)
        if paragraph:
            yield paragraph

    def _order(self, rows: Sequence[Row], prose: Row | None) -> int:
        """Enters the order that starts at the first row, and says how many rows it took; 0 if none starts."""
        sense, row = self.sense, rows[0]
        if self.delimited or not (sense.starts(row.text) or sense.resembles(row.text)):
            return 0
        if is_stock_phrase(row.text) or (prose and self.wrapping.in_sentence(prose, row)):
            return 0
        if prose and is_name(prose.text) and row.text[0].isupper() and self.reading.entries:
            # Any name, then a capital from one who wrote the orders without.
            self.signed = self.signed or self.reading.entries[-1].text[0].islower()
        # Some players type everything in the signature's box, where their client puts the cursor.
        self.outside_box = self.outside_box or not row.boxed
        signed = (self.signed or (row.boxed and self.outside_box)) and not _POSTSCRIPT.match(row.text)
        length = self.wrapping.order_length(rows) if sense.starts(row.text) else 1
        typed = " ".join(piece.text for piece in rows[:length])
        result = sense.read(typed)
        if signed and not self._afterthought(typed):
            return 0
        if isinstance(result, Line) and prose and " " not in typed and is_unfinished(prose.text):
            reason = f'This may be the end of the sentence "{prose.text[-60:]}". If not, put an empty line between.'
            self.reading.entries.append(
                Entry(f"{prose.text[-60:]} {typed}", fault=Ambiguous(reason, instead=result))
            )
        elif isinstance(result, Line):
            self.reading.entries.append(Entry(sense.clean(typed), line=result))
        elif sense.resembles(typed) or (sense.takes_text(typed) and len(typed) > limits.MAX_ORDER_LENGTH):
            self.reading.entries.append(Entry(sense.clean(typed), fault=result))
        else:
            return 0
        return length

    def _afterthought(self, typed: str) -> bool:
        """Whether a line below the writer's name is an order, and not "Back", "Unit 4" or "Say hello"."""
        text = self.sense.clean(typed)
        if " " not in text or not self.sense.parses(typed):
            return False
        if text[0].islower():
            return True
        return text.count(" ") > 1 and self.sense.resembles(typed) and not self.sense.takes_text(typed)

    def _chatter(self, row: Row) -> None:
        if _POSTSCRIPT.match(row.text):
            self.signed = False
        elif starts_signature(row.text, self.previous, self.name):
            # At the very top a name is more likely a heading.
            self.signed = self.signed or bool(self.previous)
        if any(map(str.isalnum, row.text)):
            self.reading.ignored.append(row.text)
