"""Sections 6, 8 and 16: moves by land, rail and air, stacking, and the forward observers."""

import pytest

from tests.games.china_war.trial import RULES, Trial

PRC_MOVES = "phase prc movement; unit s9 at 2701"


def observers(position):
    return Trial(position, options="forward-observers")


def test_6_0_only_mech_and_first_line_units_react():
    trial = Trial("phase ussr reaction; unit s1 at 4404; unit a1 a13 d13 b1 m2 at 4112")
    for id in ("a13", "d13", "b1", "m2"):
        assert trial.refusal("prc", f"react {id} to 4111").rule == "6.0"
    assert trial.prc("react 4112 to 4111").game.stack("4111") == ["a1"]


def test_6_11_6_13_three_mp_are_three_clear_hexes():
    trial = Trial(f"{PRC_MOVES}; unit d1 ct1 at 4305")
    assert trial.refusal("prc", "move d1 to 4309").rule == "6.12"
    assert trial.prc("move d1 to 4308").piece("d1").spent == 3


def test_6_11_a_reduced_unit_has_the_allowance_of_its_back():
    trial = Trial(f"{PRC_MOVES}; unit d1 at 4305 is reduced")
    assert trial.refusal("prc", "move d1 to 4308").rule == "6.12"


def test_6_12_points_are_spent_in_parts_and_neither_shared_nor_saved():
    trial = Trial("unit sm1 s1 at 4305; unit a13 at 3514").ussr("move sm1 to 4306", "move sm1 to 4308")
    assert trial.refusal("ussr", "move sm1 to 4307").rule == "6.12"
    trial = Trial("unit sm1 at 4305; unit a13 at 3514", 3, 1).ussr("standing react none", "done turn")
    trial.prc("done turn").ussr("done", "move sm1 to 4308")
    assert trial.refusal("ussr", "move sm1 to 4307").rule == "6.12"


def test_6_14_a_unit_that_has_not_moved_may_always_go_one_hex():
    trial = Trial(f"{PRC_MOVES}; unit d13 at 4106 is short; unit d14 at 4105")
    assert trial.prc("move d13 to 4005").at("d13") == "4005"  # it has 1 MP, and the mountain costs 2
    trial.prc("move d14 to 4106")
    assert trial.refusal("prc", "move d14 to 4005").rule == "6.12"


def test_6_21_the_enemys_units_cannot_be_moved():
    assert Trial("unit s1 at 4404; unit ct1 at 4306").refusal("ussr", "move ct1 to 4307").rule == "6.21"


def test_6_22_friends_are_passed_freely_and_enemies_never_entered():
    trial = Trial(f"{PRC_MOVES}; unit d1 at 4305; unit a1 a2 a3 at 4306; unit s1 at 4206")
    assert trial.refusal("prc", "move d1 to 4206").rule == "6.22"
    assert trial.refusal("prc", "move d1 to 4207 via 4206").rule == "6.22"
    assert trial.prc("move d1 to 4307 via 4306").piece("d1").spent == 2


def test_6_23_out_of_supply_9_mp_are_4():
    trial = Trial("phase ussr reinforcement; unit s1 at 3320; unit a13 at 3514").then()
    assert trial.piece("s1").short
    trial = Trial("unit s1 at 4305 is short; unit s2 at 4404").ussr("move s1 to 4308")
    assert trial.refusal("ussr", "move s1 to 4306").rule == "6.23"
    assert trial.ussr("move s1 to 4307").at("s1") == "4307"


def test_6_24_an_attack_ends_the_movement_phase():
    trial = Trial("unit s1 at 4305; unit ct1 at 4306").ussr("attack 4306 with s1")
    assert (trial.asked, trial.rolls) == ([("prc", "reaction")], [])


def test_6_25_water_is_prohibited():
    trial = Trial(f"{PRC_MOVES}; unit d1 at 3727; unit d2 at 3915")
    assert trial.refusal("prc", "move d1 to 3827").rule == "6.25"
    assert trial.refusal("prc", "move d2 to 3916").rule == "6.12"  # next door, but across the sea


def test_6_3_6_31_a_ride_ignores_terrain_and_supply():
    assert Trial(f"{PRC_MOVES}; unit d13 at 3706 is short").prc("rail d13 to 4112").at("d13") == "4112"


def test_6_31_a_ride_begins_ends_and_stays_on_connected_friendly_track():
    trial = Trial("unit s1 at 4404; unit s2 at 4504; unit d13 at 4202")
    for order in ("rail s1 to 4504", "rail s2 to 4505", "rail s1 to 4102", "rail s1 to 4202"):
        assert trial.refusal("ussr", order).rule == "6.31"


def test_6_32_a_unit_rides_or_marches():
    trial = Trial("unit s1 s2 s3 at 4404").ussr("move s1 to 4505", "rail s2 to 4505")
    assert trial.refusal("ussr", "rail s1 to 4605").rule == "6.32"
    assert "finished" in str(trial.refusal("ussr", "move s2 to 4605"))


def test_6_33_there_is_no_ride_in_a_reaction():
    trial = Trial("phase prc reaction; unit s1 at 4404; unit a13 at 3514")
    assert "not due now" in str(trial.refusal("ussr", "rail s1 to 4505"))


def test_6_34_a_railway_is_a_road():
    assert Trial("unit s1 at 4404").ussr("move s1 to 4303").piece("s1").spent == 2  # two forests


def test_6_35_chinas_track_is_the_prcs_unless_garrisoned():
    assert Trial("unit s1 at 4307").refusal("ussr", "rail s1 to 4308").rule == "6.31"
    trial = Trial(f"{PRC_MOVES}; unit d1 at 4207; unit d2 at 4505; garrison ussr 4108")
    assert trial.refusal("prc", "rail d1 to 4109").rule == "6.31"
    assert trial.refusal("prc", "rail d2 to 4605").rule == "6.31"
    assert trial.prc("rail d1 to 4206").at("d1") == "4206"


def test_6_35_mongolias_track_is_the_ussrs():
    assert Trial("unit mn1 at 3006").ussr("rail mn1 to 3103").at("mn1") == "3103"


def test_6_35_north_koreas_track_serves_only_an_ally_of_the_prc():
    trial = Trial(f"{PRC_MOVES}; state north-korea prc; unit d1 at 4213; unit kt1 at 4313")
    trial.prc("rail d1 to 4315", "rail kt1 to 4211")
    assert (trial.at("d1"), trial.at("kt1")) == ("4315", "4211")
    trial = Trial(
        "state north-korea ussr; state vietnam ussr; state taiwan ussr;"
        "unit kt1 s1 at 4314; unit v1 at 2429; unit tt1 at 3828"
    )
    for order in ("rail kt1 to 4315", "rail v1 to 2430", "rail tt1 to 3829"):
        assert trial.refusal("ussr", order).rule == "6.35"
    assert trial.refusal("ussr", "rail s1 to 4315").rule == "6.31"


def test_6_36_a_ride_is_20_hexes_unless_all_on_double_track():
    trial = Trial("unit s1 at 2701; unit s2 at 2801")
    assert trial.ussr("rail s1 to 4405").at("s1") == "4405" and "rides 20 hexes" in trial.told
    assert trial.ussr("rail s2 to 4711").at("s2") == "4711" and "rides 29 hexes" in trial.told


def test_6_36_one_hex_of_single_track_makes_21_too_many():
    trial = Trial("unit s1 at 3504")
    assert trial.refusal("ussr", "rail s1 to 4810").rule == "6.36"
    assert "rides 20 hexes" in trial.ussr("rail s1 to 4809").told


def test_6_36_a_hex_carries_two_divisions_on_double_track_and_one_on_single():
    trial = Trial("unit s1 s2 s3 s4 s5 at 4404").ussr("rail s1 s2 to 4605", "rail s4 to 4405")
    assert trial.refusal("ussr", "rail s3 to 4505").rule == "6.36"
    assert trial.refusal("ussr", "rail s5 to 4405").rule == "6.36"
    assert Trial(f"{PRC_MOVES}; unit a1 at 4112").refusal("prc", "rail a1 to 4211").rule == "6.36"


def test_6_36_the_lines_are_free_again_in_the_next_game_turn():
    trial = (
        Trial(f"{PRC_MOVES}; unit d1 at 4207").ussr("standing react none").prc("rail d1 to 4206", "done turn")
    )
    assert (trial.game.turn, trial.game.rail_used) == (2, {})


def test_6_41_chinese_airborne_fly_from_city_to_city():
    trial = Trial(f"{PRC_MOVES}; unit ca1 d1 at 3514; unit ca2 at 4306; unit s1 at 4208; garrison ussr 4108")
    for order in (
        "fly ca2 to 4112",
        "fly d1 to 4112",
        "fly ca1 to 4307",
        "fly ca1 to 4108",
        "fly ca1 to 4711",
    ):
        assert trial.refusal("prc", order).rule == "6.41"
    assert trial.refusal("prc", "fly ca1 to 4208").rule == "6.22"
    trial.ussr("standing react none", "standing support none").prc("fly ca1 to 4309")
    assert "finished" in str(trial.refusal("prc", "move ca1 to 4310"))
    assert "ca1 attacks" in trial.prc("attack 4208 with ca1").told


def test_6_41_every_province_capital_is_a_city():
    assert set(RULES.kit.capitals) <= set(RULES.kit.cities)


def test_6_42_soviet_airborne_fly_six_hexes_from_an_airfield_to_clear_or_desert():
    trial = Trial(
        "unit sa1 sa2 sa3 at 4404; unit sa4 at 4505; unit mn1 at 4306; unit s1 at 4307; unit d13 at 4207"
    )
    for order in ("sa4 to 4307", "sa1 to 4406", "sa1 to 4306", "sa1 to 4110", "s1 to 4308", "4404 to 4307"):
        assert trial.refusal("ussr", f"fly {order}").rule == "6.42"
    assert trial.refusal("ussr", "fly sa1 to 4207").rule == "6.22"
    trial.ussr("fly sa1 to 4510", "fly sa2 to 4307")
    assert (trial.at("sa1"), trial.piece("sa1").fed) == ("4510", "game-turn")
    assert trial.refusal("ussr", "fly sa3 to 4307").rule == "6.42"
    assert "finished" in str(trial.refusal("ussr", "move sa2 to 4308"))


def test_6_42_a_unit_that_marched_to_the_airfield_cannot_fly():
    trial = Trial("unit sa3 at 4505").ussr("move sa3 to 4404")
    assert trial.refusal("ussr", "fly sa3 to 4306").rule == "6.42"


def test_6_42_a_unit_that_has_flown_may_attack_but_not_follow_up():
    trial = Trial("unit sa3 at 4404; unit ct1 at 4307; unit d13 at 4206").ussr("fly sa3 to 4306", "done")
    trial.prc("react ct1 to 4308", "pass")
    assert trial.refusal("ussr", "follow sa3 to 4307").rule == "6.42"
    assert "sa3 attacks" in trial.ussr("attack 4206 with sa3").told


def test_10_8_a_recalled_guard_cannot_react_until_the_next_game_turn():
    trial = Trial("railway s1; unit s2 at 2701; unit a13 at 3514").ussr("recall s1 to 4404", "done turn")
    trial.prc("done turn")
    assert trial.refusal("ussr", "react s1 to 4505").rule == "10.8"
    assert not trial.ussr("pass").piece("s1").settled


def test_15_0_a_unit_that_has_landed_cannot_react_in_that_game_turn():
    trial = Trial("phase prc reaction; unit tt1 tt2 at 3627; landed tt1; unit a13 at 3224", scenario="3")
    assert trial.refusal("ussr", "react tt1 to 3528").rule == "15.0"


@pytest.mark.parametrize(("seat", "other", "unit"), [("ussr", "prc", "sa3"), ("prc", "ussr", "ca1")])
def test_6_43_airborne_units_neither_react_nor_retreat(seat, other, unit):
    trial = Trial(f"phase {other} reaction; unit {unit} {'s1' if seat == 'ussr' else 'ct1'} at 4306")
    assert trial.refusal(seat, f"react {unit} to 4307").rule == "6.43"
    assert not any("retreat" in row.tags for row in RULES.kit.units.values() if row.type == "airborne")


def test_6_43_without_the_option_every_soviet_airborne_division_has_2_mp():
    trial = Trial("unit sa1 at 4305")
    assert trial.refusal("ussr", "move sa1 to 4308").rule == "6.12"
    assert trial.ussr("move sa1 to 4307").at("sa1") == "4307"


def test_6_44_air_supply_rules_out_flights():
    trial = Trial("unit sa3 s1 at 4404").ussr("supply s1")
    assert trial.refusal("ussr", "fly sa3 to 4306").rule == "6.44"


@pytest.mark.parametrize(
    ("hex", "limit"), [("4306", 10), ("1505", 10), ("4406", 3), ("4005", 3), ("4311", 15), ("4112", 20)]
)
def test_8_0_the_limit_of_each_terrain_with_an_army_as_three(hex, limit):
    ids = [f"a{n + 1}" for n in range(limit // 3)] + [f"d{n + 1}" for n in range(limit % 3)]
    position = f"{PRC_MOVES}; unit {' '.join(ids)} at {hex}"
    assert Trial(position).prc("done").game.stack(hex) == ids
    trial = Trial(f"{position}; unit b1 at {hex}")
    assert trial.refusal("prc", "done").rule == "8.0"
    assert trial.prc("done anyway").game.stack(hex) == ids


def test_8_0_a_hex_may_be_overfull_during_the_phase():
    trial = Trial(f"{PRC_MOVES}; unit a1 at 4406; unit a2 at 4306")
    assert trial.prc("move a2 to 4406", "move a1 to 4407", "done").steps("a1", "a2") == [2, 2]


def test_8_0_the_owner_chooses_the_excess_and_no_more():
    trial = Trial(f"{PRC_MOVES}; unit d1 d2 d3 d13 at 4406").prc("standing overstack ask", "done anyway")
    assert trial.refusal("prc", "remove d1 d2").rule == "8.0"
    assert trial.prc("remove d1").game.stack("4406") == ["d2", "d3", "d13"]


def test_8_0_the_default_spares_a_division_when_an_army_must_go_anyway():
    trial = Trial(f"{PRC_MOVES}; unit a1 a2 a3 a13 d1 at 4306").prc("done anyway")  # 13 in a hex of 10
    assert trial.game.stack("4306") == ["a1", "a2", "a3", "d1"]


def test_8_0_the_limit_holds_at_the_end_of_a_reaction():
    trial = Trial("phase ussr reaction; unit s1 at 4404; unit a1 at 4406; unit d1 ct1 at 4306")
    trial.prc("react d1 to 4406")
    assert trial.refusal("prc", "pass").rule == "8.0"
    assert trial.prc("done anyway").at("d1") is None


def test_8_0_the_limit_holds_for_a_follow_up():
    trial = Trial("phase ussr combat; unit s1 s2 s3 s4 at 4405; hexes vacated 4406")
    assert trial.refusal("ussr", "follow 4405 to 4406").rule == "8.0"
    assert len(trial.ussr("follow s1 s2 s3 to 4406").game.stack("4406")) == 3


def test_16_0_an_observer_moves_six_hexes_of_any_terrain():
    trial = observers("unit sa1 sa3 at 4404; unit s1 at 4308")
    assert trial.refusal("ussr", "move sa1 to 4411").rule == "6.12"
    assert trial.refusal("ussr", "move sa3 to 4407").rule == "6.12"
    assert trial.ussr("move sa1 to 4410").at("sa1") == "4410"


def test_16_0_it_crosses_mountains_and_pop_200_but_cannot_stop_there():
    trial = observers("unit sa1 s1 at 1404; unit sa2 s2 at 4111; garrison ussr 4112")
    assert trial.refusal("ussr", "move sa1 to 1504").rule == "16.0"
    assert trial.ussr("move sa1 to 1505 via 1504").piece("sa1").spent == 2
    assert trial.refusal("ussr", "move sa2 to 4112").rule == "16.0"
    assert trial.ussr("move sa2 to 4011 via 4112").piece("sa2").spent == 2


def test_16_0_it_crosses_three_enemy_divisions_but_not_four():
    trial = observers("unit sa1 s1 at 4305; unit a1 at 4306; unit a2 d1 at 4206")
    assert trial.refusal("ussr", "move sa1 to 4306").rule == "6.22"
    assert trial.refusal("ussr", "move sa1 to 4207 via 4206").rule == "16.0"
    assert trial.ussr("move sa1 to 4307 via 4306").piece("sa1").spent == 2


@pytest.mark.parametrize(
    ("link", "allowed"),
    [("s1 at 4306", True), ("s1 at 4406", False), ("mn1 at 4306", False), ("sa2 at 4306", False)],
)
def test_16_0_it_stays_within_three_of_an_airfield_or_a_soviet_unit_in_the_open(link, allowed):
    trial = observers(f"unit sa1 at 4404; unit {link}").ussr("move sa1 to 4407", "move sa1 to 4408 if legal")
    assert trial.at("sa1") == ("4408" if allowed else "4407")


def test_16_0_the_tether_holds_in_every_hex_of_a_move_or_a_ride():
    assert observers("unit sa1 at 4404").refusal("ussr", "move sa1 to 4407 via 4408").rule == "16.0"
    assert observers("unit sa1 at 4404").refusal("ussr", "rail sa1 to 3503").rule == "16.0"
    assert observers("unit sa1 at 4404").ussr("rail sa1 to 4303").at("sa1") == "4303"


def test_16_0_it_is_always_in_supply_and_never_overruns():
    trial = observers("phase ussr reinforcement; unit sa1 sa3 at 3320; unit d13 at 3321")
    assert trial.refusal("ussr", "overrun 3321 with sa1").rule == "16.0"
    assert (trial.piece("sa1").short, trial.piece("sa3").short) == (False, True)


def test_16_0_it_lifts_the_limit_of_six_nuclear_points():
    trial = observers("phase ussr combat; unit sa1 sa3 at 4305; unit a1 at 4306")
    assert trial.refusal("ussr", "attack 4306 with sa3 nukes 7").rule == "13.22"
    assert trial.then(6).ussr("attack 4306 with sa1 nukes 120 advance none").game.nukes_used == 120


@pytest.mark.parametrize("order", ["fly sa3 sa4 to 4306", "supply sa3 sa4"])
def test_16_0_its_move_leaves_the_transports_free(order):
    trial = observers("unit sa1 sa2 sa3 sa4 at 4404").ussr("move sa1 to 4405", order, "move sa2 to 4405")
    assert [trial.piece(id).fed for id in ("sa3", "sa4")] == ["game-turn"] * 2
