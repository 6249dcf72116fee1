"""Where the dam, atomic attacks, capitals, Taiwan, missiles and the monsoon meet."""

from collections import Counter

import pytest

from tests.games.red_dragon_falling.trial import RULES, Trial


def test_3_6_the_cup_holds_13_chits_of_each_value():
    assert Counter(RULES.kit.cup) == dict.fromkeys(range(1, 7), 13)


@pytest.mark.parametrize(
    ("unit", "dice"), [("t6", 3), ("38", 3), ("m52", 3), ("13", 2), ("31", 2), ("27", 1)]
)
def test_16_2_movement_dice_go_by_type(unit, dice):
    game = Trial(f"acting rebel; rebel {unit} at 2620", 6, 6, 6).rebel(f"move {unit}")
    assert f"rolled {6 * dice} MF" in game.session.question("rebel").prompt


def test_7_4_the_rebel_may_attack_communists_on_neutral_taiwan_and_it_stays_neutral():
    game = Trial("acting rebel; communist p43 at 2620; rebel m51 m52 at 1810", 6, 6, 6)
    game.rebel("attack 2620 with m51 m52")
    assert (game.at("p43"), game.game.taiwan_at_war) == ("", False)


def test_8_13_missiles_against_the_dam_leave_its_garrison_but_may_break_it():
    for die, holder in ((5, "rebel"), (6, None)):
        game = Trial("rebel dam; communist m52 at 1810", 6, die).communist("attack dam with m52")
        assert (game.side("dam"), game.game.flooded) == (holder, die == 6)


def test_8_13_the_attack_that_takes_the_dam_may_break_it():
    game = Trial("rebel dam; communist 38 at 1912", 6).communist("attack dam with 38")
    assert (game.side("dam"), game.side("nanjing"), game.game.chits["communist"]) == (None, None, 0)


def test_8_13_a_flooded_city_is_rough_ground_to_attack():
    game = Trial("flooded; rebel p43 at 2712; communist 38 at 2612", 6).communist("attack 2712 with 38")
    assert "At 3:1" in game.told  # 9 against 2, less one for rough


def test_8_15_an_enemy_afloat_bars_amphibious_units_but_not_parachutists():
    game = Trial("communist 31 p43 at 2518; rebel 1aad at 2619", 1, 1, 1)
    assert game.refusal("communist", "move 31 to 2620 via 2619").rule == "8.7"
    assert game.communist("move p43 to 2620 via 2619").at("p43") == "2620"


def test_9_3_a_garrison_exposes_a_taiwanese_corps_to_subversion():
    game = Trial("rebel t6 at fuzhou", 1).communist("subvert fuzhou")
    assert (game.side("fuzhou"), game.is_gone("t6")) == ("communist", True)


def test_10_12_a_capital_does_not_fall_while_a_corps_survives_in_it():
    position = "capital rebel fuzhou; rebel t6 at fuzhou; communist 38 at 2517; communist m51 m52 m53 m54 m55 m56 at 1810"
    game = Trial(position, 1, *[6] * 6).communist("attack fuzhou with 38 m51 m52 m53 m54 m55 m56")
    assert game.game.pieces["t6"].reduced  # 45 against 14, less two for the city
    assert (game.game.capitals["rebel"], game.game.chits["rebel"]) == ("2617", 0)


def test_10_14_missiles_bring_taiwan_in_and_the_monsoon_covers_it():
    game = Trial("monsoon 1; communist m52 m53 m54 at 1810", 2, 6, 6, 6)
    game.communist("attack 2621 with m52 m53 m54")
    assert ("At 1:1" in game.told, game.side("t8")) == (True, "rebel")  # 18 against 8, less one


def test_11_5_the_assault_division_may_arrive_inland():
    assert Trial("turn 2; track 1aad turn 2").communist("reclaim 1aad to xian").at("1aad") == "1709"


def test_12_3_a_nuked_capital_wakes_a_plan_that_wakes_for_the_capital():
    game = Trial("turn 1").rebel("standing wake capital", "pass").communist("nuke harbin")
    assert (game.draft("rebel"), game.asked) == (["pass"], [("rebel", "action")])


def test_13_7_a_strike_on_the_dam_moves_a_flooded_capital_free():
    game = Trial("capital rebel wuxi").communist("nuke dam")
    assert game.game.chits == {"communist": 1, "rebel": 0}
    assert game.side(game.game.capitals["rebel"]) == "rebel"


def test_14_3_a_dam_that_is_gone_pays_nothing():
    for ruin, income in (("turn 1", 19), ("nuked dam", 16)):  # 18 cities, less Nanjing and Shanghai
        game = Trial(f"communist dam; {ruin}; mhp communist 10").communist("pass").rebel("pass")
        assert game.mhp[0] == 10 + income
