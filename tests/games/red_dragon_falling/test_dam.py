"""Section 14, with 7.5 and 8.13."""

import pytest

from tests.games.red_dragon_falling.trial import Trial


@pytest.mark.parametrize("position", ["turn 1", "rebel dam", "flooded"])
def test_7_5_only_the_holder_of_a_standing_dam_opens_it(position):
    assert Trial(position).refusal("communist", "open dam").rule == "7.5"


def test_14_1_opening_the_dam_is_an_action_for_two_chits():
    game = Trial("communist dam").communist("open dam")
    assert (game.game.chits["communist"], game.mhp[0], game.asked) == (2, 51, [("rebel", "action")])


def test_8_13_the_flood_takes_the_dam_and_three_cities_and_spares_mobile_units():
    game = Trial("communist dam; rebel 12 at nanjing").communist("open dam")
    assert [game.game.garrisons[hex] for hex in ("1913", "2612", "2712", "2813")] == [""] * 4
    assert (game.at("12"), game.side("wuhan")) == ("2612", "communist")
    assert game.game.land.shifts("2612") == [("rough", -1)]


def test_8_13_flooded_capitals_move_free():
    game = Trial("communist dam; capital rebel wuxi; capital communist nanjing").communist("open dam")
    assert game.game.capitals == {"communist": "1017", "rebel": "1920"}
    assert game.game.chits == {"communist": 2, "rebel": 0}


@pytest.mark.parametrize(("die", "flooded"), [(5, False), (6, True)])
def test_8_13_a_six_after_any_attack_next_to_the_dam_breaks_it_for_no_chits(die, flooded):
    game = Trial("communist 27 at 2012; rebel 65 at 2013", die).communist("attack 2013 with 27")
    assert (game.game.flooded, game.game.chits["communist"]) == (flooded, 0)


def test_8_13_only_the_target_hex_matters():
    assert Trial("communist 27 at 2013; rebel 65 at 2012", 6).communist("attack 2012 with 27").rolls == []


def test_8_13_a_broken_dam_is_not_rolled_for():
    game = Trial("flooded; communist 27 at 2012; rebel 65 at 2013", 6)
    assert game.communist("attack 2013 with 27").rolls == []


@pytest.mark.parametrize(("goal", "holder"), [("1913", "communist"), ("1813", "")])
def test_14_2_the_dam_goes_to_the_first_force_that_ends_a_move_there(goal, holder):
    assert Trial("communist 27 at 2014", 1).communist(f"move 27 to {goal}").game.garrisons["1913"] == holder


def test_14_2_its_garrison_stays_and_blocks_the_corridor():
    game = Trial("communist 27 at dam; rebel 12 at 2014", 1).communist("move 27 to 1214")
    assert game.refusal("rebel", "move 12 to dam").rule == "8.7"


def test_14_2_its_garrison_flips_in_battle():
    assert (
        Trial("communist 38 at 2013; rebel dam", 1).communist("attack dam with 38").side("dam") == "communist"
    )
