"""Asks the grammar about lines as people type them, and remembers the answers for one mail."""

import re

from pbem.mail import limits
from pbem.mail.tidy import as_free_text, as_order
from pbem.orders import Language, Line, OrderError

# Word's second-level bullet, a spreadsheet's row number, and "PS": none is a bullet unless a verb follows.
_WEAK_BULLET = re.compile(r"(?:o|\d{1,2}|P\.? ?S\.?:?) (?=[^\W\d])")
_MOST_QUESTIONS = 5 * limits.MAX_OWN_LINES


class Sense:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._cleaned: dict[str, str] = {}
        self._starts: dict[str, bool] = {}
        self._read: dict[str, Line | OrderError] = {}
        self._alike: dict[str, bool] = {}

    def clean(self, typed: str) -> str:
        if typed not in self._cleaned:
            self._cleaned[typed] = self._clean(typed)
        return self._cleaned[typed]

    def _clean(self, typed: str) -> str:
        if len(typed) > limits.MAX_ORDER_LENGTH:
            return typed  # whole, so that the grammar refuses it
        text = as_order(typed)
        if (bullet := _WEAK_BULLET.match(text)) and self.language.starts_order(text[bullet.end() :]):
            text = text[bullet.end() :]
            typed = typed[bullet.end() :] if typed.startswith(bullet[0]) else text
        if self.language.takes_text(text) and self.language.takes_text(kept := as_free_text(typed)):
            return kept
        return text

    def starts(self, typed: str) -> bool:
        if typed not in self._starts:
            self._starts[typed] = self.language.starts_order(self.clean(typed[:120]))
        return self._starts[typed]

    def takes_text(self, typed: str) -> bool:
        return self.language.takes_text(self.clean(typed))

    def read(self, typed: str) -> Line | OrderError:
        if typed not in self._read:
            self._count()
            try:
                self._read[typed] = self.language.parse(self.clean(typed))
            except OrderError as error:
                self._read[typed] = error
        return self._read[typed]

    def parses(self, typed: str) -> bool:
        return self.starts(typed) and isinstance(self.read(typed), Line)

    def resembles(self, typed: str) -> bool:
        if typed not in self._alike:
            self._count()
            self._alike[typed] = self.language.looks_like_order(self.clean(typed[:200]))
        return self._alike[typed]

    def continues(self, order: str, typed: str) -> bool:
        """Whether a line starts with one of an order's keywords."""
        verb = self.language.verb_of(self.clean(order))
        word = self.clean(typed).partition(" ")[0]
        return verb is not None and (word in verb.riders or any(word == slot.keyword for slot in verb.slots))

    def _count(self) -> None:
        if len(self._read) + len(self._alike) > _MOST_QUESTIONS:
            raise limits.past(limits.MAX_OWN_LINES, "lines of its own")
