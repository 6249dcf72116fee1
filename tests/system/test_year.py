"""`pytest -m system -s tests/system/test_year.py` prints the year's figures."""

from collections import Counter
from datetime import timedelta

import pytest

from pbem.engine.audit import audit
from pbem.proof.receipts import read_receipts
from pbem.store import State
from tests.system.year import Year

pytestmark = pytest.mark.system


def test_a_year_of_fifty_games_ends_fairly_and_audits_clean(tmp_path, seeded_dice):
    year = Year(tmp_path, "red-dragon-falling", games=50, seed=1)
    year.run()
    club = year.club
    mails = [mail for member in club.members.values() for mail in member.mails]
    saved = [receipt for mail in mails for receipt in read_receipts(mail.text)]
    states = {game: club.match(game).state for game in year.starts}
    results = Counter(state.result.by if state.result else "unfinished" for state in states.values())
    used = {
        (game, seat): one.clock.used / timedelta(hours=1)
        for game in states
        for seat, one in states[game].seats.items()
    }
    print(dict(results), dict(year.counts), f"{len(mails)} mails from the judge")
    print(f"hours charged: {sum(used.values()):.0f}; that might fairly be: {year.owed.total()}")

    assert set(results) <= {"rules", "forfeit"} and club.store.inbox.count(State.ASIDE) == 0
    assert year.unfair == []
    assert {seat: (hours, year.owed[seat]) for seat, hours in used.items() if hours > year.owed[seat]} == {}
    assert sum(used.values()) > year.owed.total() / 2  # or the clocks have hardly run
    assert len(year.counts) == 6 and min(year.counts.values()) > 0
    for game in year.starts:
        found = audit(club.record(game), saved)
        assert found.clean and found.replayed, (game, found.flaw)
