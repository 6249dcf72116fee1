"""Turns a line's tokens into a typed line, by reading each slot's words as its type says."""

from collections.abc import Sequence
from typing import Any

from pbem.orders.errors import Unknown, Unreadable
from pbem.orders.line import At, Compare, Condition, Holds, Legal, Line, Not, Test
from pbem.orders.names import Names
from pbem.orders.order import Order, Slot
from pbem.orders.outline import Outline
from pbem.orders.slots import Choice, Either, Many, Number, Place, Reader, Subject, reader_for

MOST_REPEATS = 99
_PLACE, _SUBJECT = reader_for(Place), reader_for(Subject)


def bind(verb: type[Order], outline: Outline, texts: Sequence[str], names: Names) -> Line:
    fields: dict[str, Any] = {}
    riders: dict[str, Any] = {}
    for part in outline.parts:
        match part.rule:
            case "values":
                if part.places:
                    _fill(fields, verb, verb.value_slots, texts[part.places[0]].split(), names)
            case "clause":
                slot = verb.keyword_slots[texts[part.places[0]]]
                words = texts[values[0]].split() if (values := part.parts[0].places) else []
                if slot.field in fields:
                    raise Unreadable(f'"{slot.keyword}" stands twice in the line.')
                if not words:
                    raise Unreadable(f'"{slot.keyword}" needs {slot.reader.label} after it.')
                fields[slot.field], used = slot.reader.read(words, names)
                if used < len(words):
                    raise _left_over(verb, slot.reader, words[used:], names)
            case "repeat":
                _ride(riders, "repeat", _whole(Number(1, MOST_REPEATS), _words(part, texts), names))
            case "trigger":
                _ride(riders, "on_lost", _whole(_SUBJECT, _words(part, texts), names))
            case _:
                _ride(riders, "condition", _condition(part, texts, names))
    return Line(verb._read_as(fields), **riders)


def _condition(part: Outline, texts: Sequence[str], names: Names) -> Condition:
    tests = (tuple(_test(test.kinds, _words(test, texts), names) for test in one.parts) for one in part.parts)
    return Condition(tuple(tests))


def _words(part: Outline, texts: Sequence[str]) -> list[str]:
    return [texts[place] for place in part.places]


def _ride(riders: dict[str, Any], name: str, value: object) -> None:
    if name in riders:
        raise Unreadable('A line takes one "repeat", one "on lost" and one "if"; join tests with "and".')
    riders[name] = value


def _fill(
    fields: dict[str, Any], verb: type[Order], slots: Sequence[Slot], words: list[str], names: Names
) -> None:
    for slot in slots:
        if words:
            fields[slot.field], used = slot.reader.read(words, names)
            words = words[used:]
    if words:
        raise _left_over(verb, slots[-1].reader if slots else None, words, names)


def _left_over(verb: type[Order], last: Reader | None, words: list[str], names: Names) -> Unreadable:
    """The likeliest cause of words that no slot took: a misspelt keyword, or a misspelt item of a list."""
    keywords = [slot.keyword for slot in verb.slots if slot.keyword]
    riders = [rider for rider in verb.riders if " " not in rider]
    misspelt = Unknown(f'a keyword of "{verb.verb}"', words[0], keywords + riders)
    if misspelt.guess:
        return misspelt
    for reader in last.readers if isinstance(last, Either) else [last]:
        if isinstance(reader, Many) and (isinstance(reader.item, Choice) or not names.knows(words[0])):
            try:
                reader.item.read(words, names)
            except Unknown as error:
                return error
    return Unreadable(f'"{" ".join(words)[:40]}" does not fit here. The form is: {verb.usage()}')


def _whole(reader: Reader, words: Sequence[str], names: Names) -> Any:
    value, used = reader.read(words, names)
    if used < len(words):
        raise Unreadable(f'"{" ".join(words[used:])[:40]}" does not fit here.')
    return value


def _test(kinds: Sequence[str], words: list[str], names: Names) -> Test:
    if kinds[0] == "NOT":
        return Not(_test(kinds[1:], words[1:], names))
    if "SIGN" in kinds:
        measure = " ".join(words[:-2])
        if measure not in names.measures:
            raise Unknown(
                f"a figure to compare ({', '.join(sorted(names.measures))})", measure, names.measures
            )
        return Compare(measure, words[-2], _whole(Number(-9999), words[-1:], names))
    match words:
        case ["legal"]:
            return Legal()
        case ["mine" | "enemy" as whose, _, *_]:
            return Holds(whose, _whole(_SUBJECT, words[1:], names))
        case [unit, "at", _, *_]:
            return At(names.unit(unit), _whole(_PLACE, words[2:], names))
    forms = [
        "legal",
        "mine PLACE",
        "enemy UNIT",
        "UNIT at PLACE",
        *(f"{m} >= N" for m in sorted(names.measures)),
    ]
    raise Unreadable(f'"{" ".join(words)[:40]}" is not a condition. The forms are: {", ".join(forms)}.')
