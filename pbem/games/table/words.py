"""The players' own words: purposes, sealed texts and the names of cards."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from pbem.engine import listed
from pbem.orders import Unreadable

LONGEST_PURPOSE = 120
LONGEST_SEALED = 1000
MOST_ITEMS = 1000  # in one deck or cup
# An order could not name a seat, deck or card that is called one of these.
KEYWORDS = frozenset(
    {"all", "and", "face", "for", "from", "hand", "if", "of", "repeat", "secret", "the", "to", "with"}
)

_NAME = re.compile(r"[^\W_](?:[\w'./+-]{0,38}[\w'+])?")
_RANGE = re.compile(r"([a-z]*)([0-9]{1,6})-\1?([0-9]{1,6})")
_TIMES = re.compile(r"([0-9]{1,6})[x×]")
# Wrapped to the start of a line, these would read as the judge's line for an order, a roll or a proof.
_JUDGES_OWN = re.compile(r"\[\d+\]|\brolls? \d[\d, -]*,|[0-9a-f]{64}", re.IGNORECASE)


def plain(typed: str, what: str, longest: int) -> str:
    """Text that can stand between the judge's double quotes, and cannot close them."""
    printable = "".join(c for c in typed if c.isprintable() or c.isspace())
    text = " ".join(re.sub(r"[\"“”„‟]|''", "'", unicodedata.normalize("NFKC", printable)).split())
    text = re.sub("'+", "'", text)
    if len(text) > longest:
        raise Unreadable(f"{what} has at most {longest:,} characters, and this has {len(text):,}.")
    if found := _JUDGES_OWN.search(text):
        raise Unreadable(f'"{found[0][:20]}" could be taken for a line of the judge. Please reword it.')
    if not text:
        raise Unreadable(f"{what} cannot be empty.")
    return text


def checked_name(word: str) -> str:
    if word in KEYWORDS:
        raise Unreadable(f'"{word}" is a word of the orders, so it cannot be a name.')
    if not _NAME.fullmatch(word):
        raise Unreadable(f'"{word[:40]}" cannot be a name: use up to 40 letters, digits and hyphens.')
    return word


def read_items(text: str) -> list[str]:
    """The items of a list such as `1-20 3x infantry`. In a list with commas, a name may have several words."""
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'").replace("–", "-").rstrip(". ")
    text = re.sub(r"(?<!\S)([0-9]+) [x×] ", r"\1x ", text)
    entries: list[tuple[int, str]] = []
    for part in text.split(","):
        times, joining = None, False
        for word in part.split():
            if word in ("and", "the", "&"):
                continue
            if times is None and (multiple := _TIMES.fullmatch(word)):
                times, joining = int(multiple[1]), False
            elif joining and not _span(word):
                entries[-1] = (entries[-1][0], f"{entries[-1][1]}-{word}")
            else:
                entries.append((1 if times is None else times, word))
                times, joining = None, "," in text and not _span(word)
        if times is not None:
            raise Unreadable(f'"{times}x" needs a name after it, as in "{times}x infantry".')
    items: list[str] = []
    for count, word in entries:
        prefix, numbers, width = _span(word) or (checked_name(word), range(0), 0)
        if len(items) + count * (len(numbers) or 1) > MOST_ITEMS:
            raise Unreadable(f"A deck or cup holds at most {MOST_ITEMS:,} items.")
        if count:
            items += ([checked_name(f"{prefix}{number:0{width}}") for number in numbers] or [word]) * count
    if not items:
        raise Unreadable('The list is empty. Write it like "1-20, 3x infantry".')
    return items


def _span(word: str) -> tuple[str, range, int] | None:
    found = _RANGE.fullmatch(word)
    if found is None or int(found[2]) >= int(found[3]):
        return None
    return found[1], range(int(found[2]), int(found[3]) + 1), len(found[2])


def inventory(items: Iterable[str]) -> str:
    """Numbers first and in runs, then names, with their multiples."""
    counts = Counter(items)
    numbers = sorted(int(item) for item in counts if re.fullmatch("[1-9][0-9]*", item) and counts[item] == 1)
    runs: list[list[int]] = []
    for number in numbers:
        del counts[str(number)]
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts = [f"{run[0]}-{run[-1]}" if len(run) > 3 else ", ".join(map(str, run)) for run in runs]
    parts += [item if count == 1 else f"{count}x {item}" for item, count in sorted(counts.items())]
    return ", ".join(parts) or "none"


def named(seats: Iterable[str]) -> str:
    return listed(seat.capitalize() for seat in seats)
