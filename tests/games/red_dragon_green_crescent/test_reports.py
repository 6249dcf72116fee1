"""What a player reads."""

import pytest

from pbem.engine import Table
from pbem.orders import Line
from tests.games.red_dragon_green_crescent.test_bot import RULES, at_first_op
from tests.judge.club import Club


def table(passages, title):
    return next(one for one in passages if isinstance(one, Table) and one.title.startswith(title))


@pytest.mark.parametrize("scenario", RULES.scenarios)
@pytest.mark.parametrize("seat", RULES.seats)
def test_every_unit_at_war_is_listed_and_every_suggested_op_is_legal(scenario, seat):
    session = at_first_op(seat, scenario)
    game, view = session.visible(seat), session.view(seat)
    listed = " ".join(row[1] for one in view.forces if isinstance(one, Table) for row in one.rows)
    at_war = {id for side in RULES.seats for id in game.units_of(side)}
    assert at_war <= set(listed.replace("[", " ").split())
    assert len(view.map.sheets) == len(game.rules.maps)
    orders = [text for mark, text in table(view.advice, "Ops").rows if mark]
    assert orders
    for text in orders:
        assert not session.preview(seat, [Line(RULES.language.parse(text).order)]).refused, text


def test_what_scores_follows_13_9_4():
    scores = dict(table(at_first_op("eurasian", "red-dragon").view("eurasian").advice, "What scores").rows)
    assert scores["+6"] == "the Eurasians take taiwan"
    assert "spratly" in scores["+4"] and "Korea" in scores["-4"] and "sakhalin" in scores["-1"]


def test_the_first_report_says_how_to_win_and_look_ups_are_answered(tmp_path, seeded_dice):
    club = Club(tmp_path)
    club.start(RULES.name, "as coalition")
    club.alice.reply("ready")
    club.bob.reply("ready")
    assert "The Eurasians win with +12 VP" in club.bob.last
    assert "twn-corps1 twn-corps2 twn-corps3 3/2/0/2+ static" in club.bob.last
    answer = club.bob.reply("odds launch prc-ssm1 at marianas\nreach prc-sf1\nunit okinawa")
    assert "Theater Missile Strike" in answer and "G-6" in answer and "stacking limit 3" in answer
