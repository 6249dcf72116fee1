"""10.0: terrain, militia and garrisons."""

import pytest

from tests.games.china_war.arena import arena, reckoned, shifts
from tests.games.china_war.trial import RULES

KOREA = "state north-korea prc"


def costs(start, to):
    """For a mechanized unit and for one on foot."""
    trial = arena("prc movement", f"ct1 d1 at {start}").prc(f"move ct1 to {to}", f"move d1 to {to}")
    return trial.piece("ct1").spent, trial.piece("d1").spent


def test_10_11_a_river_costs_mech_1_more():
    assert costs("4106", "4107") == (2, 1)


def test_10_12_a_river_gives_the_defender_2_unless_the_attack_is_concentric():
    assert shifts("s1 at 4206; s2 at 4207; d1 at 4107")[1]["river"] == 2
    assert "river" not in shifts("s1 at 4206; s2 at 4007; d1 at 4107")[1]
    assert "river" not in shifts("s1 at 4107; d1 at 4207")[1]


def test_10_21_a_road_costs_1_through_its_own_hexside_but_mech_pays_3_in_mountains():
    assert costs("4408", "4508") == costs("4508", "4408") == (1, 1)
    assert RULES.kit.costs[True]["4507"]["4508"] == 3 + 1
    assert costs("3906", "4006") == (3, 1)


def test_10_22_a_pop_hex_is_a_road_from_every_side():
    assert {costs(hex, "4311") for hex in RULES.kit.beside["4311"]} == {(1, 1)}
    assert costs("2521", "2420") == (3, 1)


@pytest.mark.parametrize(("hex", "militia"), [("4112", 2), ("4210", 1), ("4110", 0)])
def test_10_23_chinese_militia_adds_to_the_defence(hex, militia):
    assert reckoned(arena("ussr combat", f"s1 at 4111; d1 at {hex}"), hex, "s1").defence == 4 + militia


def test_10_23_vietnam_has_militia_too_and_north_korea_none():
    trial = arena(
        "prc combat", "a1 at 2428; a2 at 4415; k1 at 4315", also="state vietnam ussr; state north-korea ussr"
    )
    assert [reckoned(trial, hex, "a1").defence for hex in ("2429", "2329")] == [2, 1]
    assert reckoned(trial, "4315", "a2").defence == 15


def test_10_24_militia_bars_a_move_until_a_result_against_it():
    assert arena("ussr movement", "s1 at 4111").refusal("ussr", "move s1 to 4112").rule == "10.24"
    # 5:2 is 2:1, +4: 6:1. Against Pop 200 a 1 is 1/1 and a 3 is -/1.
    for die in (1, 3):
        assert (
            arena("ussr combat", "s1 at 4111", die).ussr("attack 4112 with s1 advance s1").at("s1") == "4112"
        )
    # 2:2 is 1:1, and a 4 is 1/-.
    assert arena("ussr combat", "mn1 at 4111", 4).ussr("attack 4112 with mn1 advance mn1").at("mn1") == "4111"


def test_10_24_militia_does_not_hold_a_hex_whose_units_have_gone():
    trial = arena("ussr combat", "s1 s2 at 4111; d1 at 4210", 5).prc("standing result retreat")
    assert trial.ussr("attack 4210 with 4111 advance s1").at("s1") == "4210"


def test_10_24_militia_sleeps_under_an_enemy_and_wakes_as_it_leaves():
    trial = arena("ussr movement", "s1 at 4112; s2 s3 at 4111").ussr("move s2 to 4112")
    trial.ussr("move 4112 to 4111")
    assert trial.refusal("ussr", "move s3 to 4112").rule == "10.24"


def test_10_25_a_step_buys_a_garrison_that_keeps_the_militia_down():
    trial = arena("ussr movement", "s1 at 4112; s2 at 4111")
    trial.ussr("garrison 4112 with s1", "move s1 to 4111", "move s2 to 4112")
    assert (trial.steps("s1"), trial.at("s2"), trial.vp("prc")) == ([1], "4112", 0)


@pytest.mark.parametrize("order", ["garrison 4111 with s2", "garrison 4112 with s2", "garrison 4210 with s2"])
def test_10_25_it_takes_an_enemy_pop_hex_and_a_unit_in_it(order):
    assert arena("ussr movement", "s1 at 4112; s2 at 4111").refusal("ussr", order).rule == "10.25"


def test_10_25_a_garrison_has_no_strength_and_does_not_stop_the_enemy():
    trial = arena("prc movement", "d1 at 4111", also="garrison ussr 4112").prc("move d1 to 4112")
    assert trial.at("d1") == "4112" and not trial.game.garrisons
    held = arena("prc combat", "a1 at 4111; s1 at 4112", also="garrison ussr 4112")
    assert reckoned(held, "4112", "a1").defence == 5


def test_10_25_the_prc_garrisons_vietnam_and_not_china():
    trial = arena("prc movement", "d1 at 2429; d2 at 4112", also="state vietnam ussr")
    assert trial.refusal("prc", "garrison 4112 with d2").rule == "10.25"
    assert trial.prc("garrison 2429 with d1").game.garrisons == {"2429": "prc"}


def test_10_26_a_railway_or_a_city_changes_no_combat():
    city = next(
        hex for hex in RULES.kit.cities if RULES.kit.terrain[hex] == ("clear",) and hex in RULES.kit.rails
    )
    near = RULES.kit.beside[city][0]
    there = reckoned(arena("prc combat", f"a1 at {near}; s1 at {city}"), city, "a1")
    assert there == reckoned(arena("prc combat", "a1 at 3511; s1 at 3512"), "3512", "a1")


def test_10_31_10_32_and_10_6_the_cost_of_each_terrain():
    assert costs("4003", "4004") == (3, 1)
    assert costs("4008", "3909") == (3, 2)
    assert costs("3511", "3512") == costs("3111", "3211") == (1, 1)


def test_10_33_chinese_and_korean_foot_gain_1_in_a_fight_for_mountains():
    assert shifts("s1 at 4008; d1 at 3909")[1]["mountain infantry"] == 1
    assert shifts("k1 at 4008; s1 at 3909", KOREA)[0]["mountain infantry"] == 1
    for units in ("s1 at 4008; ct1 at 3909", "d1 at 3909; s1 at 4008", "ct1 at 4008; sa3 at 3909"):
        assert not any("mountain infantry" in side for side in shifts(units))


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ("st1", {"tanks in desert": 2}),
        ("s1", {"mech in desert": 1}),
        ("st1 s1", {"tanks in desert": 2}),
        ("sa3", {}),
        ("mn1", {"Mongolians in desert": 1}),
        ("mn1 st1", {"tanks in desert": 2, "Mongolians in desert": 1}),
    ],
)
def test_10_41_and_10_42_desert_favours_tanks_or_else_mech_and_the_mongolian(ids, expected):
    for side in (shifts(f"{ids} at 3110; d1 at 3111")[0], shifts(f"d1 at 3110; {ids} at 3111")[1]):
        assert {name: n for name, n in side.items() if "desert" in name} == expected


def test_10_5_a_prepared_position_gives_1_to_its_own_countrys_defenders():
    assert shifts("s1 at 4307; d1 at 4306")[1]["prepared position"] == 1
    assert shifts("d1 at 4405; s1 at 4404")[1]["prepared position"] == 1
    for units in ("d1 at 4307; s1 at 4306", "d1 at 4306; s1 at 4307", "s1 at 4307; k1 at 4306"):
        assert not any("prepared position" in side for side in shifts(units, KOREA))


def test_10_6_the_stacking_limits():
    hexes = ("3512", "3111", "4004", "3909", "4112", "4210")
    assert [RULES.kit.limit[hex] for hex in hexes] == [10, 10, 3, 3, 20, 15]


def test_10_72_terrain_effects_add_up():
    trial = arena("ussr combat", "s1 at 4107; d13 at 4108")
    found = reckoned(trial, "4108", "s1")
    assert found.defence == 3 + 1 and {("river", -2), ("prepared position", -1)} <= set(found.shifts)


def test_10_8_each_mech_unit_that_leaves_the_map_gives_the_whole_line_1():
    trial = arena("ussr movement", "s1 st1 at 4404; s2 at 4505; a1 at 4405").ussr(
        "garrison railway with 4404"
    )
    assert trial.at("s1") is None
    assert [reckoned(trial, hex, "a1").defence for hex in ("2701", "4711", "4505", "4504")] == [2, 2, 7, 0]


@pytest.mark.parametrize("unit", ["sm1 at 4404", "s1 at 4504"])
def test_10_8_the_unit_is_mechanized_and_on_the_line(unit):
    assert (
        arena("ussr movement", unit).refusal("ussr", f"garrison railway with {unit.split()[0]}").rule
        == "10.8"
    )


def test_10_8_the_guard_acts_as_militia():
    trial = arena("prc movement", "a1 at 4405", 6, also="railway s1")
    assert trial.refusal("prc", "move a1 to 4404").rule == "10.24"
    assert trial.prc("overrun 4404 with a1").at("a1") == "4404" and list(trial.game.railway) == ["s1"]


def test_10_8_a_guard_returns_as_it_left_to_a_free_hex_of_the_line():
    trial = arena("ussr movement", "d13 at 4505", also="railway s1 is reduced")
    assert trial.refusal("ussr", "recall s1 to 4504").rule == "10.8"
    assert trial.refusal("ussr", "recall s1 to 4505").rule == "6.22"
    assert trial.ussr("recall s1 to 4404").steps("s1") == [1] and not trial.game.railway


def test_10_8_it_may_attack_in_that_game_turn_but_not_move_follow_up_or_react():
    trial = arena("ussr movement", "d13 at 4405; ct1 at 4304", 1, also="railway s1").ussr("recall s1 to 4404")
    assert trial.refusal("ussr", "move s1 to 4505").rule in ("6.12", "10.8")
    trial.ussr("done").prc("react ct1 to 4305", "pass")
    assert trial.refusal("ussr", "follow s1 to 4304").rule == "10.8"
    assert trial.ussr("attack 4405 with s1", "done").rolls
    assert trial.prc("done turn").asked == [("ussr", "reaction")]
    assert trial.refusal("ussr", "react s1 to 4505").rule == "10.8"
    assert trial.ussr("pass").then(1, 4).ussr("move s1 to 4505").at("s1") == "4505"
