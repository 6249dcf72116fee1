"""Section 13."""

import pytest

from tests.games.red_dragon_falling.trial import Trial


def test_13_2_a_strike_destroys_every_unit_even_a_full_corps():
    game = Trial("rebel t6 p43 at 2510").communist("nuke 2510")
    assert (game.is_gone("t6"), game.is_gone("p43"), game.mhp[0]) == (True, True, 51)


def test_13_2_a_side_may_strike_its_own_hex_and_the_same_hex_again():
    game = Trial("passed rebel; communist 38 at wuhan").communist("nuke wuhan", "nuke wuhan")
    assert (game.is_gone("38"), game.game.chits["communist"]) == (True, 3)


@pytest.mark.parametrize("strike", [1, 2, 3, 4])
def test_13_3_each_strike_draws_one_more_chit(strike):
    game = Trial(f"strikes communist {strike - 1}").communist("nuke 2510")
    assert game.game.chits["communist"] == strike


def test_13_4_the_enemys_strikes_do_not_count():
    assert Trial("strikes rebel 3").communist("nuke 2510").game.chits["communist"] == 1


def test_13_5_a_nuked_city_is_ordinary_rough_ground():
    game = Trial("passed rebel; communist 27 at 2015", 1, 2).communist("nuke changsha", "move 27 to 2016")
    assert (game.at("27"), game.side("changsha")) == ("2015", None)
    assert game.communist("move 27 to 2016").at("27") == "2016"
    assert game.game.land.shifts("2016") == [("rough", -1)]


def test_13_5_sea_stays_sea():
    game = Trial("passed rebel; communist 38 at 2518; rebel 1aad at 2519").communist("nuke 2519")
    assert game.is_gone("1aad")
    assert game.refusal("communist", "move 38 to 2519").rule == "8.15"


def test_13_5_a_strike_cuts_the_corridor():
    assert Trial("nuked 2114; communist 27 at 1214", 1).communist("move 27 to 2512").at("27") == "2014"


def test_13_6_a_strike_on_neutral_taiwan_brings_it_in():
    game = Trial("turn 1").communist("nuke 2819")
    assert (game.is_gone("t6"), game.side("t8")) == (True, "rebel")


def test_13_6_the_rebel_cannot_strike_neutral_taiwan():
    assert Trial("acting rebel").refusal("rebel", "nuke 2720").rule == "13.6"


def test_13_7_a_strike_on_the_dam_floods_for_only_the_atomic_chits():
    game = Trial("rebel dam").communist("nuke dam")
    assert (game.game.flooded, game.side("wuxi"), game.game.chits) == (
        True,
        None,
        {"communist": 1, "rebel": 0},
    )
