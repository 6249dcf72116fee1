"""Section 12."""

import pytest

from tests.games.red_dragon_falling.trial import SOUTH, Trial

STORM = "communist 38 at 2015; communist 39 at 2017; capital rebel changsha"


def capital(game, seat="rebel"):
    return game.game.capitals[seat], game.game.chits[seat]


@pytest.mark.parametrize("place", ["changsha", "dam", "2510"])
def test_12_1_a_capital_is_a_friendly_city(place):
    assert Trial("communist dam").refusal("communist", f"capital {place}").rule == "12.1"


def test_12_1_the_first_city_regained_becomes_the_capital_free():
    game = Trial(f"communist harbin {SOUTH}; acting rebel", 1)
    assert capital(game) == ("", 0)
    assert capital(game.rebel("subvert wuhan")) == ("2213", 0)


def test_12_2_moving_the_capital_is_an_action_for_one_chit():
    game = Trial("turn 1").communist("capital wuhan")
    assert (capital(game, "communist"), game.mhp[0], game.asked) == (("2213", 1), 51, [("rebel", "action")])


def test_12_2_the_new_capital_is_another_city():
    assert Trial("turn 1").refusal("communist", "capital beijing").rule == "12.2"


def test_12_3_a_nuked_capital_moves_free_and_uses_no_action():
    game = Trial("turn 1").rebel("standing capital fuzhou").communist("nuke harbin")
    assert (capital(game), game.asked) == (("2617", 0), [("rebel", "action")])


def test_12_4_a_captured_capital_costs_three_chits_and_flees_farthest_from_enemy_armies():
    assert capital(Trial(STORM, 1).communist("attack changsha with armies")) == ("3200", 3)


def test_12_4_equally_safe_cities_go_by_hex_number():
    assert capital(Trial("turn 1").communist("nuke harbin")) == ("1920", 0)


def test_12_4_the_first_listed_city_still_held_is_used():
    game = Trial(STORM, 1).rebel("standing capital changsha wuhan xiamen fuzhou")
    assert capital(game.communist("attack changsha with armies"))[0] == "2419"


def test_12_4_the_owner_is_asked_even_after_passing():
    game = (
        Trial(f"{STORM}; passed rebel", 1)
        .rebel("standing capital ask")
        .communist("attack changsha with armies")
    )
    assert game.asked == [("rebel", "capital")]
    assert (capital(game.rebel("capital wuxi")), game.asked) == (("2712", 3), [("communist", "action")])


def test_12_4_a_capital_list_holds_only_cities():
    assert Trial("turn 1").refusal("rebel", "standing capital wuxi dam").rule == "12.1"
