"""A game's result, as its event counts it. The judge and the audit both work it out so."""

from collections.abc import Collection
from typing import Any

from pbem.engine import Ruleset
from pbem.proof import record
from pbem.tournament.facts import How, Result
from pbem.tournament.state import Leg
from pbem.tournament.terms import Terms

NO_SHOW = "did not show up"  # ends the reason of such a forfeit
WITHDREW = "withdrew from the event"
_HOW: dict[str, How] = {"director": "adjudicated", "forfeit": "time", "withdrawal": "void"}


def result_of(
    terms: Terms, leg: Leg, ruleset: Ruleset[Any] | None, game: Any, ending: record.Result
) -> Result:
    """`game` is the state in which it ended. Without a ruleset, the result has none of the game's own points."""
    how = _HOW.get(ending.by, "played")
    if ending.by == "forfeit":
        how = (
            "no-show"
            if ending.reason.endswith(NO_SHOW)
            else "withdrawal"
            if ending.reason.endswith(WITHDREW)
            else how
        )
    is_draw = not ending.winner and how in ("played", "adjudicated")
    return scored(terms, leg, ruleset, game, how, terms.seats if is_draw else [ending.winner])


def scored(
    terms: Terms, leg: Leg, ruleset: Ruleset[Any] | None, game: Any, how: How, sharing: Collection[str]
) -> Result:
    """`sharing` holds the seats that share the point: one for a win, both for a draw, or none."""
    first, second = terms.seats[::-1] if leg.swapped else terms.seats
    halves = {seat: 2 // len(sharing) for seat in sharing}
    points = ruleset.score(game) if ruleset and how in ("played", "adjudicated", "corrected", "time") else {}
    winner = next((seat for seat in terms.seats if halves.get(seat) == 2), "")
    # A game that neither side scores is no draw, so it earns nothing in a series.
    earns = terms.format == "series" and any(seat in halves for seat in terms.seats)
    series = ruleset.series_points(game, winner) if ruleset and earns else {}
    return Result(
        (halves.get(first, 0), halves.get(second, 0)),
        how,
        (points.get(first, 0), points.get(second, 0)),
        (series.get(first, 0), series.get(second, 0)),
    )


def is_rated(result: Result) -> bool:
    return result.how in ("played", "adjudicated", "corrected") and sum(result.halves) == 2
