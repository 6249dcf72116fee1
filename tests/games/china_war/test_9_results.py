"""9.7-9.9: losses, retreats and advances, and the standing orders for them."""

import pytest

from tests.games.china_war.arena import arena

PAIR = "s1 s2 s3 s4 at 3511; d1 d2 at 3512"
SHUT = "s5 at 3611; s6 at 3612; s7 at 3412; s8 at 3411"  # with 3511, all but 3513


def asked(units, die=4, attack="attack 3512 with 3511 advance none", *dice):
    return arena("ussr combat", units, die, *dice).prc("standing result ask").ussr(attack)


@pytest.mark.parametrize(
    ("id", "steps"),
    [("la1", 1), ("b1", 1), ("m1", 1), ("a1", 2), ("a13", 2), ("d1", 2), ("d13", 2), ("s1", 2)],
)
def test_9_7_units_begin_full_and_have_one_step_or_two(id, steps):
    assert arena("ussr combat", f"{id} at 3512").steps(id) == [steps]


def test_9_71_and_9_72_a_loss_flips_a_full_unit_and_removes_any_other():
    full = asked("s1 s2 at 3511; d13 at 3512", 1)
    assert (full.game.attack("d13"), full.game.defence("d13")) == (1, 2)
    for unit in ("d13 at 3512 is reduced", "md13 at 3512"):
        trial = asked(f"s1 s2 at 3511; {unit}", 1)
        assert "gives -/1" in trial.told and not trial.game.stack("3512")


def test_9_73_and_9_74_an_e_takes_every_step_of_its_side_with_no_retreat():
    trial = asked("s1 s2 s3 s4 s5 s6 s7 s8 at 3511; d1 d2 at 3512", 6)  # 5:1, +1
    assert trial.steps("d1", "d2", "s1") == [0, 0, 2]
    assert asked("s1 s2 at 3511; a1 a2 at 3512", 1).steps("s1", "s2", "a1", "a2") == [0, 0, 2, 2]  # 1:4, +1


def test_9_75_one_attacker_loses_a_step_and_none_retreats():
    trial = arena("ussr combat", PAIR, 1).ussr("standing result ask", "attack 3512 with 3511")
    assert trial.refusal("ussr", "retreat").rule == "9.75"
    assert trial.ussr("lose s3").steps("s1", "s2", "s3", "s4") == [2, 2, 1, 2]


def test_9_76_and_9_77_the_defender_loses_one_step_of_its_choice():
    trial = asked(f"{PAIR}; d3 at 3513")
    assert trial.refusal("prc", "lose d1 d2").rule == trial.refusal("prc", "lose d3").rule == "9.77"
    assert trial.prc("lose d2").steps("d1", "d2") == [2, 1] and trial.at("d2") == "3512"


def test_9_76_or_else_all_retreat():
    trial = asked(PAIR).prc("retreat d1 to 3513")
    assert trial.refusal("prc", "lose d2").rule == "9.8"
    assert not trial.prc("retreat").game.stack("3512") and trial.steps("d1", "d2") == [2, 2]


def test_9_78_the_defender_pays_first_then_the_attacker_who_may_then_advance():
    trial = arena("ussr combat", PAIR, 2).prc("standing result ask")
    assert trial.ussr("standing result ask", "attack 3512 with 3511").asked == [("prc", "result")]
    assert trial.prc("retreat").asked == [("ussr", "result")]
    assert trial.ussr("lose s1", "advance s1").game.stack("3512") == ["s1"]


def test_9_78_the_defender_never_advances():
    trial = asked("s1 at 3511 is reduced; d13 at 3512", 2)  # 2:3 is 1:2, +3: 3:1
    assert (trial.at("s1"), trial.at("d13"), trial.asked) == (None, "3512", [("ussr", "combat")])


def test_9_8_mech_and_most_first_line_units_may_retreat_and_no_others():
    rows = arena("ussr combat", PAIR).game.box.units
    able = "s1 s28 st1 a1 d1 ct1 k1 km1 kt1 tw1 tt1 v1 vm1"
    assert all("retreat" in rows[id].tags for id in able.split())
    assert not any(
        "retreat" in rows[id].tags
        for id in ["a13", "d13", "m1", "md13", "b1", "la1", "mn1", "sm1", "sa3", "ca1"]
    )


def test_9_8_one_unit_that_cannot_retreat_holds_them_all():
    assert asked("s1 s2 s3 s4 at 3511; d1 d13 at 3512").refusal("prc", "retreat d1 to 3513").rule == "9.8"


@pytest.mark.parametrize("hex", ["3511", "3514", "3512"])
def test_9_81_a_retreat_is_of_one_hex_and_not_into_the_enemy(hex):
    assert asked(PAIR).refusal("prc", f"retreat to {hex}").rule == "9.81"


def test_9_81_with_no_way_out_the_step_is_lost():
    trial = asked(f"{PAIR}; {SHUT}; s9 at 3513")
    assert trial.refusal("prc", "retreat").rule == "9.81"
    assert trial.prc("lose d1").steps("d1") == [1]


def test_9_81_live_militia_bars_a_retreat_and_a_garrison_does_not():
    def beaten(also):
        trial = arena("prc combat", "a1 at 4109; s1 at 4110", 5, also=also)  # 2:1
        return trial.ussr("standing result ask", "standing support none").prc("attack 4110 with a1")

    assert beaten("").refusal("ussr", "retreat to 4210").rule == "9.81"
    assert beaten("garrison ussr 4210").ussr("retreat to 4210").at("s1") == "4210"


def test_9_82_and_9_84_the_owner_retreats_the_units_to_the_hexes_it_likes():
    trial = asked(PAIR)
    assert trial.asked == [("prc", "result")]
    trial.prc("retreat d1 to 3513", "retreat d2 to 3612")
    assert (trial.at("d1"), trial.at("d2")) == ("3513", "3612")


def test_9_83_a_friendly_hex_will_do_only_if_none_is_vacant():
    assert asked(f"{PAIR}; d3 at 3513").refusal("prc", "retreat to 3513").rule == "9.83"
    assert asked(f"{PAIR}; {SHUT}; d3 at 3513").prc("retreat to 3513").at("d2") == "3513"


def test_9_83_a_friendly_pop_hex_counts_as_vacant():
    trial = asked("s1 s2 at 4109; d1 at 4110; d2 at 4210", 4, "attack 4110 with 4109")
    assert trial.prc("retreat to 4210").at("d1") == "4210"


def test_9_83_units_beyond_the_stacking_limit_are_eliminated():
    trial = asked(f"{PAIR}; {SHUT}; a1 a2 a3 at 3513").prc("retreat d2 to 3513")
    assert (trial.at("d1"), trial.at("d2")) == (None, "3513")


@pytest.mark.parametrize(("die", "steps"), [(1, [2, 2]), (4, [0, 1])])
def test_9_85_an_earlier_retreater_adds_nothing_and_dies_with_any_result(die, steps):
    units = f"s1 s2 at 3511; d1 at 3512; {SHUT}; d2 at 3513; s9 s10 at 3514"
    trial = arena("ussr combat", units, 4, die).prc("standing result retreat", "standing result hold at 3513")
    trial.ussr("attack 3512 with 3511 advance none", "attack 3513 with 3514")
    assert "against 4 (d2 4)" in trial.told and trial.steps("d1", "d2") == steps


def test_9_85_does_not_apply_to_overruns():
    units = f"s1 s2 at 3511; d1 at 3512; {SHUT}; d2 at 3513; s9 s10 s11 s12 at 3514"
    trial = arena("ussr movement", units, 4, 4).prc("standing result retreat", "standing result hold at 3513")
    trial.ussr("overrun 3512 with 3511", "overrun 3513 with 3514")
    assert "against 8 (d1 4, d2 4)" in trial.told and sum(trial.steps("d1", "d2")) == 3


def test_9_9_and_9_91_any_attackers_advance_but_no_others():
    trial = asked("s1 s2 s3 at 3511; d13 at 3512", 4, "attack 3512 with s1 s2")
    assert trial.refusal("ussr", "advance s3").rule == "9.91"
    assert trial.ussr("advance s2").game.stack("3512") == ["s2"]


def test_9_91_an_advance_keeps_to_the_stacking_limit():
    units = "s1 s2 s3 s4 at 4008; b1 at 3909"
    assert asked(units, 6, "attack 3909 with 4008").refusal("ussr", "advance 4008").rule == "8.0"
    assert len(asked(units, 6, "attack 3909 with 4008 advance all").game.stack("3909")) == 3


def test_9_92_the_advance_is_optional_and_lapses_with_the_next_attack():
    trial = asked("s1 s2 s3 s4 at 3511; d13 at 3512; d14 at 3611", 4, "attack 3512 with s1 s2", 4)
    trial.ussr("attack 3611 with s3 s4")
    assert trial.refusal("ussr", "advance s1").rule == "9.91" and not trial.game.stack("3512")


def test_9_92_a_unit_that_has_advanced_attacks_no_more():
    trial = asked("s1 s2 at 3511; d13 at 3512; d14 at 3513", 4, "attack 3512 with s1 s2 advance all")
    assert trial.refusal("ussr", "attack 3513 with s1").rule == "9.14"


def test_9_93_no_advance_is_offered_after_an_overrun_with_a_loss():
    trial = arena("ussr movement", PAIR, 2).ussr("standing advance yes", "overrun 3512 with 3511")
    assert not trial.game.stack("3512") and trial.asked == [("ussr", "movement")]


@pytest.mark.parametrize(
    ("units", "hex", "stays"),
    [
        ("s1 s2 at 3511; d1 at 3512", "3512", False),
        ("s1 s2 at 4111; d1 at 4210", "4210", True),  # 10:5 is 2:1, so 3:1, on which a 5 is -/1
        ("s1 at 4111; s2 at 4111 is reduced; d1 at 4210 is reduced", "4210", False),  # holding would kill it
        (f"{PAIR}; {SHUT}; a1 a2 a3 at 3513", "3512", True),  # no room for both
    ],
)
def test_9_76_by_default_defenders_hold_a_town_and_leave_open_ground_if_they_can_do_so_safely(
    units, hex, stays
):
    trial = arena("ussr combat", units, 5).ussr(
        f"attack {hex} with {units.split(' at ')[1][:4]} advance none"
    )
    assert "gives -/1" in trial.told and (trial.at("d1") == hex) == stays and trial.at("d1")


def test_9_77_by_default_a_full_division_pays_before_an_army_or_a_reduced_unit():
    units = "s1 s2 s3 s4 s5 s6 s7 s8 s9 at 3511; a1 d2 at 3512; d1 at 3512 is reduced"  # 45:22
    trial = arena("ussr combat", units, 4).prc("standing result hold").ussr("attack 3512 with 3511")
    assert trial.steps("a1", "d1", "d2") == [2, 1, 1]
