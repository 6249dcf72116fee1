"""The three ways in which an order can be wrong."""

from collections.abc import Iterable
from difflib import get_close_matches

from pbem.errors import PbemError


class OrderError(PbemError):
    """A line that cannot be played. `instead` is a line that would work, where one is known."""

    kind = "refused"

    def __init__(self, reason: str, *, instead: object = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.instead = "" if instead is None else str(instead)
        self.is_example = False  # `instead` is just some legal line, and not a mended form of this one


class Unreadable(OrderError):
    """The line does not fit the grammar, or names something that does not exist."""

    kind = "unreadable"


class Unknown(Unreadable):
    """Some `words` are no verb, unit or place; `guess` is the nearest that is."""

    def __init__(self, what: str, words: str, known: Iterable[str] = ()) -> None:
        self.what, self.words = what, words
        self.guess = nearest(words, known)
        hint = f' Did you mean "{self.guess}"?' if self.guess else ""
        super().__init__(f'"{words[:40]}" is not {what}.{hint}')


class Ambiguous(OrderError):
    """The line can be read in two ways."""

    kind = "ambiguous"


class Illegal(OrderError):
    """The line reads well, and a rule forbids it. `rule` is the rulebook's number, if it is the rulebook's."""

    kind = "illegal"

    def __init__(self, rule: str, reason: str, *, instead: object = None) -> None:
        reason = reason.rstrip(".")
        super().__init__(f"{reason} (rule {rule})." if rule else f"{reason}.", instead=instead)
        self.rule = rule


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The known word that was most likely meant, or nothing."""
    candidates = sorted(known)
    swapped = [other for other in candidates if other != word and sorted(other) == sorted(word)]
    matches = get_close_matches(word[:40], swapped, 1, 0.5) or get_close_matches(
        word[:40], candidates, 1, cutoff
    )
    return matches[0] if matches else ""
