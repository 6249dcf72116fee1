from datetime import UTC, date, datetime, timedelta

import pytest

from pbem.judge.clock_terms import describe_clock, read_clock
from pbem.judge.times import read_day, read_length, read_zone, show_moment
from pbem.orders import Ambiguous, Unreadable

TODAY = date(2026, 12, 25)  # a Friday


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("5 January", date(2027, 1, 5)),
        ("Jan. 5th, 2028", date(2028, 1, 5)),
        ("Tuesday the 5th of January", date(2027, 1, 5)),
        ("2027-04-03", date(2027, 4, 3)),
        ("28/12", date(2026, 12, 28)),
        ("1/13/27", date(2027, 1, 13)),
        ("3.3.", date(2027, 3, 3)),
        ("friday", date(2027, 1, 1)),
        ("tomorrow", date(2026, 12, 26)),
    ],
)
def test_dates(typed, day):
    assert read_day(typed, TODAY) == day


@pytest.mark.parametrize(
    ("typed", "asks"), [("5/1", "5 January 2027 or 1 May 2027"), ("Monday 5 January", "is a Tuesday")]
)
def test_an_ambiguous_date_is_asked_about(typed, asks):
    with pytest.raises(Ambiguous, match=asks):
        read_day(typed, TODAY)


@pytest.mark.parametrize(
    "typed", ["", "January", "31 February", "5 January 18:00", "9" * 50, "1 January 9999", "soon"]
)
def test_what_is_no_date_is_refused(typed):
    with pytest.raises(Unreadable):
        read_day(typed, TODAY)


@pytest.mark.parametrize(
    ("typed", "hours"), [("48h", 48), ("for 2 Weeks.", 336), ("a day 6 hours", 30), ("90 minutes", 1.5)]
)
def test_lengths(typed, hours):
    assert read_length(typed) == timedelta(hours=hours)


@pytest.mark.parametrize("typed", ["3", "2 months", "1.5 days", "-1 day", "99999 weeks"])
def test_what_is_no_length_is_refused(typed):
    with pytest.raises(Unreadable):
        read_length(typed)


@pytest.mark.parametrize(
    ("typed", "name"), [("new york", "America/New_York"), ("EUROPE/berlin", "Europe/Berlin"), ("utc", "UTC")]
)
def test_zones(typed, name):
    assert read_zone(typed) == name


@pytest.mark.parametrize("typed", ["EST", "UTC+3", "/etc/localtime", "../UTC"])
def test_an_offset_an_abbreviation_or_a_path_is_no_zone(typed):
    with pytest.raises(Unreadable, match="large city"):
        read_zone(typed)


def test_a_zone_without_an_abbreviation_shows_its_offset():
    assert show_moment(datetime(2027, 1, 5, 12, tzinfo=UTC), "Europe/Istanbul") == "Tue 5 Jan 15:00 UTC+03"


def test_a_clock_reads_back_in_words():
    terms = read_clock(
        [
            "30",
            "days",
            "plus",
            "2",
            "days",
            "cap",
            "60",
            "days",
            "grace",
            "12h",
            "off",
            "sat",
            "sunday",
            "then",
            "forfeit",
        ]
    )
    assert describe_clock(terms) == (
        "Each side has a bank of 30 days, and gains 2 days with each answer, up to 60 days. Time does not run on "
        "Saturday or Sunday. When time is up and a grace of 12 hours has passed, the game is forfeit."
    )


@pytest.mark.parametrize(
    "typed",
    [
        "0 days",
        "3 days cap 9 days",
        "9 days plus 1 day cap 3 days",
        "3 days then panic",
        "1 day off weekends mon tue wed thu fri",
    ],
)
def test_a_senseless_clock_is_refused(typed):
    with pytest.raises(Unreadable):
        read_clock(typed.split())
