"""7.0: overruns."""

import pytest

from tests.games.china_war.arena import arena

ON_D1, ON_D13 = "s1 s2 at 3511; d1 at 3512", "s1 s2 at 3511; d13 at 3512"
OVERRUN = "overrun 3512 with s1 s2"


def test_7_0_mech_pays_5_so_it_may_first_spend_4_but_not_5():
    trial = arena("ussr movement", "s1 s2 at 3511 spent 4; d13 at 3512", 4).ussr(OVERRUN)
    assert (trial.at("s1"), trial.piece("s1").spent) == ("3512", 9)
    assert arena("ussr movement", "s1 s2 at 3511 spent 5; d13 at 3512").refusal("ussr", OVERRUN).rule == "7.0"


def test_7_0_a_unit_on_foot_pays_its_whole_allowance():
    units = "a1 a2 at 3511; s28 at 3512"
    trial = arena("prc movement", units, 4).prc("overrun 3512 with a1")  # 10:4 is 2:1, so 3:1: -/1
    assert trial.at("a1") == "3512"
    assert trial.refusal("prc", "move a1 to 3511").rule == "6.12"
    assert trial.prc("move a2 to 3411").refusal("prc", "overrun 1404 with a2").rule == "7.0"


def test_7_0_the_target_is_an_enemy_in_the_next_hex():
    trial = arena("ussr movement", "s1 at 3511; d13 at 3513")
    assert trial.refusal("ussr", "overrun 3513 with s1").rule == "9.11"
    assert trial.refusal("ussr", "overrun 3512 with s1").rule == "7.0"


def test_7_0_an_overrun_is_not_combat_so_both_sides_may_fight_again():
    trial = arena("ussr movement", ON_D1, 1, 4).prc("standing react none", "standing result hold")
    trial.ussr(f"{OVERRUN} lose s2", "attack 3512 with s1 s2 nukes 3")
    assert trial.steps("s1", "s2", "d1") == [2, 1, 1]


def test_7_0_a_mass_overrun_that_fails_costs_every_attacker_a_step():
    trial = arena("prc movement", "a1 a2 a3 at 3511; s1 s2 s3 at 3512", 3).ussr("standing result hold")
    trial.prc("overrun 3512 with 3511 mass yes")
    assert trial.steps("a1", "a2", "a3", "s1", "s2", "s3") == [1] * 6


@pytest.mark.parametrize("phase", ["ussr combat", "prc reaction"])
def test_7_11_there_is_no_overrun_in_combat_or_reaction(phase):
    trial = arena(phase, ON_D13, 4)
    assert "not due now" in str(trial.refusal("ussr", OVERRUN))
    assert not trial.rolls and trial.at("d13") == "3512"


def test_7_12_supply_is_that_of_the_start_of_the_phase():
    short = arena("ussr movement", "s1 s2 at 3511 is short; d13 at 3512")
    assert short.refusal("ussr", OVERRUN).rule == "7.12"
    # No Soviet line is short enough at 2222, but the units were not marked when the phase began.
    trial = arena("ussr movement", "s1 s2 at 2222 unfed; d13 at 2223", 6).ussr("overrun 2223 with s1 s2")
    assert trial.rolls and "out of supply" not in trial.told


def test_7_13_a_stack_that_moved_together_overruns_together():
    trial = arena("ussr movement", "s1 s2 at 3411; d13 at 3512", 4).ussr("move s1 s2 to 3511", OVERRUN)
    assert trial.at("s2") == "3512"


@pytest.mark.parametrize(
    ("units", "moves"),
    [
        ("s1 s2 at 3411", ["move s1 to 3511", "move s2 to 3511"]),
        ("s1 at 3411; s2 at 3611", ["move s1 s2 to 3511"]),
        ("s1 at 3411; s2 at 3511", ["move s1 to 3511"]),
        ("s1 at 3411; s2 at 3511", []),
    ],
)
def test_7_13_units_that_began_or_moved_apart_do_not(units, moves):
    assert arena("ussr movement", f"{units}; d13 at 3512").refusal("ussr", *moves, OVERRUN).rule == "7.13"


def test_7_14_an_overrun_strikes_all_of_one_hex_and_no_other():
    trial = arena("ussr movement", "s1 s2 s3 s4 at 3511; d13 d14 at 3512; d15 at 3611", 4)
    assert trial.ussr("overrun 3512 with 3511").steps("d13", "d14", "d15") == [0, 0, 2]


def test_7_15_a_unit_may_be_overrun_again():
    trial = arena("ussr movement", "s1 s2 s3 s4 at 3511; d13 at 3512", 1, 6)
    assert trial.ussr(OVERRUN).steps("d13") == [1]
    assert trial.ussr("overrun 3512 with s3 s4").steps("d13") == [0]


def test_7_16_friends_in_the_hex_neither_hinder_nor_join():
    trial = arena("ussr movement", "s1 s2 at 3411; s3 at 3511; d13 at 3512", 4)
    trial.ussr("move s1 s2 to 3511", OVERRUN)
    assert "10 (s1 5, s2 5)" in trial.told and (trial.at("s1"), trial.at("s3")) == ("3512", "3511")


def test_7_21_the_defenders_supply_is_traced_after_the_moves_that_cut_it():
    ring = "s1 s2 at 3511; s3 at 3611; s4 at 3612; s5 at 3513; s6 at 3412; s7 at 3410; d13 at 3512 unfed"
    assert "out of supply" not in arena("ussr movement", ring, 4).ussr(OVERRUN).told
    assert "out of supply +3" in arena("ussr movement", ring, 4).ussr("move s7 to 3411", OVERRUN).told


def test_7_22_units_that_fail_to_dislodge_the_enemy_stop():
    trial = arena("ussr movement", ON_D13, 1).ussr(OVERRUN)
    assert trial.steps("s1", "s2") == [2, 2] and trial.at("s1") == "3511"
    assert trial.refusal("ussr", "move s1 to 3411").rule == "6.12"
    assert trial.refusal("ussr", OVERRUN).rule == "7.22"


def test_7_23_a_loss_stops_the_whole_stack_outside_the_emptied_hex():
    trial = arena("ussr movement", ON_D1, 2).ussr("standing result retreat", f"{OVERRUN} lose s1")
    assert trial.at("d1") != "3512" and trial.steps("s1", "s2") == [1, 2]
    assert trial.at("s1") == trial.at("s2") == "3511"
    assert trial.refusal("ussr", "move s2 to 3512").rule == "6.12"


def test_7_24_the_victors_enter_free_and_unasked_and_may_go_on():
    trial = arena("ussr movement", ON_D13, 4).ussr("standing advance no", OVERRUN)
    assert (trial.at("s1"), trial.at("s2"), trial.piece("s1").spent) == ("3512", "3512", 5)
    assert trial.ussr("move s1 to 3513").piece("s1").spent == 6


def test_7_25_a_defender_that_destroys_the_overrun_stays_put():
    trial = arena("ussr movement", "s1 at 3511; a1 at 3512", 1).ussr("overrun 3512 with s1")  # 1:3, E/-
    assert (trial.at("s1"), trial.at("a1"), trial.asked) == (None, "3512", [("ussr", "movement")])


def test_7_26_a_pop_200_hex_is_overrun_only_when_militia_alone_holds_it():
    held = arena("ussr movement", "s1 s2 at 4111; d13 at 4112")
    assert held.refusal("ussr", "overrun 4112 with s1 s2").rule == "7.26"
    assert arena("ussr movement", "s1 s2 at 4111", 3).ussr("overrun 4112 with s1 s2").at("s1") == "4112"
    town = arena("ussr movement", "s1 s2 at 4111; b1 at 4210", 6).ussr("overrun 4210 with s1 s2")
    assert town.at("s1") == "4210"
