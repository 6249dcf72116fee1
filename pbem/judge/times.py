"""Lengths of time, dates and time zones, as players type and read them."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache

from dateutil import parser, tz
from dateutil.relativedelta import relativedelta, weekday

from pbem.orders import Ambiguous, Unknown, Unreadable

LONGEST = timedelta(days=1000)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_UNITS = {
    "week": timedelta(weeks=1),
    "day": timedelta(days=1),
    "hour": timedelta(hours=1),
    "minute": timedelta(minutes=1),
}
_LENGTH = (
    r"\s*([0-9]{1,5}|an?|one|two|three|four)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|min(?:utes?|s)?)\b"
)
_SMALL = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_NAMES = parser.parserinfo()


def read_length(text: str) -> timedelta:
    """`3 days`, `48h`, `1 week 2 days`."""
    text = text.lower().strip(" .").removeprefix("for ")
    if not re.fullmatch(f"(?:{_LENGTH})+", text):
        raise Unreadable(
            f'"{text[:40]}" is not a length of time. Write it in weeks, days or hours, as in `3 days`.'
        )
    units = {name[0]: unit for name, unit in _UNITS.items()}
    parts = (
        (_SMALL.get(count) or int(count)) * units[unit[0]] for count, unit in re.findall(_LENGTH, text)[:9]
    )
    length = sum(parts, timedelta())
    if length > LONGEST:
        raise Unreadable(f"The longest time that the judge takes is {LONGEST.days:,} days.")
    return length


def show_length(length: timedelta) -> str:
    """In its two largest units, rounded down."""
    parts = []
    for name in ("day", "hour", "minute"):
        count, length = divmod(max(length, timedelta()), _UNITS[name])
        parts.append(f"{count} {name}{'s' * (count != 1)}" if count else "")
    first = next((at for at, part in enumerate(parts) if part), None)
    return "no time" if first is None else " ".join(filter(None, parts[first : first + 2]))


@cache
def _zone_names() -> dict[str, str]:
    names = tz.available_iana_timezones()  # type: ignore[attr-defined, unused-ignore]  # newer than its stubs
    return {name.lower(): name for name in sorted(names)}


def read_zone(text: str) -> str:
    """An IANA name, from that name or from its city. Only listed names are passed on, as dateutil opens any path."""
    typed = "_".join(text.lower().strip(" .").split())
    cities = {
        lower.rpartition("/")[2]: name
        for lower, name in _zone_names().items()
        if re.match(r"(?!etc)\w{4,}/", lower)
    }
    if typed in ("utc", "gmt"):
        return "UTC"
    if found := cities.get(typed) or ("/" in typed and _zone_names().get(typed)):
        return found
    # Abbreviations and offsets are refused, since they do not say when daylight saving begins.
    raise Unknown("a time zone: name a large city in yours, as in Europe/Berlin or New York", typed, cities)


def zone(name: str) -> tzinfo:
    return tz.gettz(name) or UTC


def show_moment(moment: datetime, zone_name: str) -> str:
    local = moment.astimezone(zone(zone_name))
    label = local.tzname() or ""
    return f"{local:%a} {local.day} {local:%b %H:%M} {label if label.isalpha() else f'UTC{label}'}"


def midnight(day: date, zone_name: str) -> datetime:
    """When that day begins there, in UTC: sums are done in UTC, so that a change of clocks cannot bend them."""
    return tz.resolve_imaginary(datetime.combine(day, time(), zone(zone_name))).astimezone(UTC)


def read_day(text: str, today: date) -> date:
    """The next such day: `5 January`, `Jan 5 2028`, `2028-01-05`, `Friday`, `25/12`. `5/1` is asked about."""
    words = [word for word in re.findall(r"[^\W_]+", text.lower())[:9] if word not in ("the", "of")]
    words = [re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word) for word in words]
    if words in (["today"], ["tomorrow"]):
        return today + timedelta(days=words == ["tomorrow"])
    named = _NAMES.weekday(words[0]) if words else None
    if named is not None and len(words) == 1:
        return today + relativedelta(days=1, weekday=weekday(named))
    days = sorted(set(_readings(words[named is not None :], today)))
    if not days:
        raise Unreadable(f'"{text[:40]}" is not a date. Write it as in `5 January`, with no time of day.')
    if len(days) > 1:
        raise Ambiguous(f'"{text}" may be {" or ".join(map(show_day, days))}. Write the month as a word.')
    if named is not None and days[0].weekday() != named:
        raise Ambiguous(f"{show_day(days[0])} is a {days[0]:%A}. Write the date alone.")
    return days[0]


def show_day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _readings(words: Sequence[str], today: date) -> list[date]:
    months = [month for word in words if (month := _NAMES.month(word))]
    numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,4}", word)]
    candidates: list[tuple[int, int, list[int]]]
    match months, numbers:
        case _ if len(months) + len(numbers) < len(words):
            return []
        case [month], [day, *year] if len(year) < 2:
            candidates = [(month, day, year)]
        case [], [full_year, month, day] if full_year > 999:
            candidates = [(month, day, [full_year])]
        case [], [first, second, *year] if len(year) < 2:
            candidates = [(second, first, year), (first, second, year)]
        case _:
            return []
    found = []
    for month, day, year in candidates:
        soonest = today.year + ((month, day) < (today.month, today.day))
        try:
            found.append(date(year[0] + 2000 * (year[0] < 100) if year else soonest, month, day))
        except ValueError:
            continue
    return [day for day in found if abs(day - today) <= LONGEST]
