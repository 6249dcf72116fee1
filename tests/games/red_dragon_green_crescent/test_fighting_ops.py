"""Each Op that fights."""

import pytest

from tests.games.red_dragon_green_crescent.fights import THEIRS, aims, op_of, played, rule_against
from tests.games.red_dragon_green_crescent.trial import Trial

WINGS = "unit prc-j16a prc-j16b prc-jh7 at south-china; "
RAID = f"{WINGS}unit twn-mar us-f15 at taiwan"
NUKES = {"scenario": "combined", "options": "nuclear gc.v11"}


def test_op_a_2_two_units_raid_and_are_not_intercepted():
    assert "Interception" not in played(RAID, "raid prc-j16a prc-j16b at taiwan", *[6] * 4).told
    assert rule_against(RAID, "raid prc-j16a prc-j16b prc-jh7 at taiwan") == "8.0"


def test_op_a_3_aircraft_of_one_base_strike_and_return():
    trial = played(f"{WINGS}unit twn-mar at taiwan", "strike prc-j16a prc-j16b prc-jh7 at taiwan", 3, 6, 6, 6)
    assert ("Op A-3" in trial.told, trial.at("prc-jh7"), trial.at("twn-mar")) == (True, "south-china", None)
    assert rule_against(f"{RAID}; unit prc-j7 at central-china", "strike prc-j16a prc-j7 at taiwan") == "7.0"


def test_op_a_4_only_two_units_cross_a_second_zone():
    position = f"{WINGS}unit us-sag1 at east-china-sea; unit us-sag2 at north-philippine-sea"
    assert op_of(position, "strike prc-j16a prc-j16b at north-philippine-sea") == "A-4"
    assert rule_against(position, "strike prc-j16a prc-j16b prc-jh7 at north-philippine-sea") == "9.4"


def test_op_a_5_bombers_reach_their_map_and_only_russians_the_other_from_the_display():
    position = "nation eurasian ru; unit prc-h6a ru-tu22 at eurasian-bases; unit us-sag1 at mariana-sea; "
    position += "unit us-sag2 at persian-gulf"
    assert op_of(position, "strike prc-h6a at mariana-sea", scenario="combined") == "A-5"
    assert op_of(position, "strike ru-tu22 at persian-gulf", scenario="combined") == "A-5"
    assert rule_against(position, "strike prc-h6a at persian-gulf", scenario="combined") == "9.4"


def test_op_a_6_up_to_three_weapons_of_one_nation_fire_unanswered_and_are_spent():
    position = "nation eurasian ru; unit prc-hs1 prc-hs2 prc-hs3 prc-hs4 ru-hs1 at eurasian-bases; "
    position += "unit us-sag1 at yellow-sea"
    trial = played(position, "launch prc-hs1 at yellow-sea", 5, 1)
    assert (trial.rolls, trial.game.gone, trial.game.vp) == (["prc-hs1 at us-sag1"], ["prc-hs1"], 0)
    assert rule_against(position, "launch prc-hs1 prc-hs2 prc-hs3 prc-hs4 at yellow-sea") == "8.0"
    assert rule_against(position, "launch prc-hs1 ru-hs1 at yellow-sea") == "8.0"


def test_op_a_7_only_the_unit_picked_fires_back_and_survivors_go_on():
    trial = played(RAID, "strike prc-j16a prc-j16b at taiwan", 6, 4, 6)
    assert trial.rolls[:2] == ["prc-j16a at us-f15", "us-f15 at prc-j16a"]
    assert trial.rolls[2].startswith("prc-j16b") and trial.at("prc-j16a") is None


@pytest.mark.parametrize(
    ("raider", "fighter", "standing", "met"),
    [
        ("prc-j16a", "us-f15", "never", False),
        ("prc-j20a", "us-f15", "auto", False),
        ("prc-j20a", "us-f15", "always", True),
        ("prc-j16a", "us-f16a", "auto", True),
        ("prc-j16a", "us-p8", "always", False),
    ],
)
def test_op_a_7_follows_the_standing_order(raider, fighter, standing, met):
    trial = Trial(f"unit {raider} at south-china; unit twn-mar {fighter} at taiwan")
    trial.coalition(f"standing intercept {standing}").eurasian(f"strike {raider} at taiwan")
    assert ("Interception" in trial.told) == met


def test_op_a_7_takes_two_units_of_one_base_one_link_away():
    position = "unit prc-j16a at central-china; unit us-sag1 at east-china-sea; "
    position += "unit us-f15 us-f22 us-f16a twn-mar at taiwan; "
    trial = Trial(position + "unit us-fa18 us-mar1 at okinawa; unit jpn-f15a at honshu").coalition(
        "standing intercept ask"
    )
    trial.eurasian("strike prc-j16a at east-china-sea")
    for units, rule in (("us-f15 us-f22 us-f16a", "8.0"), ("us-f15 us-fa18", "7.0"), ("jpn-f15a", "8.0")):
        assert trial.refusal("coalition", f"intercept {units}").rule == rule
    assert "by us-f15 and us-f22" in trial.coalition("intercept us-f15 us-f22").told


def test_op_a_7_is_not_flown_over_korea_before_its_war():
    position = f"{THEIRS}nation eurasian nk; nation coalition sk; unit nk-mig29 at north-korea; unit us-f15 at kyushu"
    trial = Trial(position).eurasian("standing intercept always").coalition("rebase us-f15 to south-korea")
    assert trial.at("us-f15") == "south-korea"


def test_op_n_3_ships_sail_one_zone_and_fight():
    position = "unit prc-sag1 at east-china-sea; unit us-sag1 at yellow-sea; unit us-sag2 at mariana-sea"
    trial = played(position, "attack prc-sag1 at yellow-sea", 1, 6)
    assert ("Op N-3" in trial.told, trial.at("prc-sag1"), trial.at("us-sag1")) == (True, "yellow-sea", None)
    assert rule_against(position, "attack prc-sag1 at mariana-sea") == "9.2"


def test_op_n_4_ships_astride_bombard_and_sail_away():
    position = "unit prc-cg1 at taiwan-strait astride taiwan; unit twn-mar at taiwan"
    trial = played(position, "attack prc-cg1 at taiwan then east-china-sea", 2, 3)
    assert ("Op N-4" in trial.told, trial.at("prc-cg1"), trial.at("twn-mar")) == (
        True,
        "east-china-sea",
        None,
    )


def test_op_n_5_ships_go_astride_fight_and_stay():
    position = "unit prc-cg1 at taiwan-strait; unit twn-mar at taiwan"
    trial = played(position, "attack prc-cg1 at taiwan", 6, 6)
    assert ("Op N-5" in trial.told, trial.game.pieces["prc-cg1"].astride) == (True, "taiwan")
    assert rule_against(position, "attack prc-cg1 at taiwan then east-china-sea") == "8.0"


def test_op_n_6_the_screen_does_not_fire_and_only_carriers_aircraft_and_asms_answer():
    position = f"{THEIRS}unit us-cvn1 us-sag1 at east-china-sea; unit prc-cv1 prc-sag1 at yellow-sea; "
    position += "unit prc-asm prc-j16a prc-mar1 at central-china"
    assert aims(position, "strike us-cvn1 us-sag1 at yellow-sea") == {
        "us-cvn1": ("prc-sag1", 5),
        "prc-cv1": ("us-sag1", 3),
    }
    assert set(aims(position, "strike us-cvn1 at central-china")) == {"us-cvn1", "prc-asm", "prc-j16a"}
    assert rule_against(position, "strike us-sag1 at yellow-sea") == "8.0"


def test_op_g_2_static_troops_attack_in_their_own_area():
    position = f"{THEIRS}unit twn-corps1 prc-inf1 at taiwan"
    assert op_of(position, "attack twn-corps1 at taiwan") == "G-2"
    assert aims(position, "attack twn-corps1 at taiwan") == {
        "twn-corps1": ("prc-inf1", 3),
        "prc-inf1": ("twn-corps1", 2),
    }


def test_op_g_11_missiles_draw_no_fire_and_are_not_used_up():
    trial = played("unit prc-ssm1 at south-china; unit us-f15 at taiwan", "launch prc-ssm1 at taiwan", 2, 1)
    assert (trial.rolls, trial.steps("prc-ssm1", "us-f15")) == (["prc-ssm1 at us-f15"], [1, 0])


@pytest.mark.parametrize(("die", "left"), [(3, 0), (4, 1)])
def test_op_g_12_taiwan_fires_four_shots_of_three_once(die, left):
    position, line = (
        f"{THEIRS}unit prc-inf1 at south-china; unit prc-inf2 at north-china",
        "barrage twn at south-china",
    )
    assert rule_against(position, line) == "8.0"
    position += "; unit twn-mar at taiwan"
    assert played(position, line, 6, 6, 6, die).steps("prc-inf1") == [left]
    assert rule_against(position, "barrage twn at north-china") == "8.0"
    assert rule_against(f"{position}; tally used coalition:g-12 1", line) == "8.4"


@pytest.mark.parametrize(("die", "left"), [(2, 0), (3, 1)])
def test_op_g_13_north_korea_fires_four_shots_of_two_in_its_war(die, left):
    position, line = "unit us-sag1 us-ssn1 at yellow-sea", "barrage nk at yellow-sea"
    assert played(position, line, 6, 6, 6, die, options="rd.v9").steps("us-sag1", "us-ssn1") == [left, 1]
    assert rule_against(f"nation eurasian nk; {position}", line) == "8.0"


def test_op_j_1_troops_ships_and_aircraft_fight_one_battle_with_air_up_to_the_stacking_limit():
    position = f"{WINGS}unit prc-inf1 us-mar1 at spratly; unit prc-cg1 at south-china-sea"
    line = "attack prc-inf1 prc-cg1 at spratly air prc-j16a"
    assert (op_of(position, line), len(aims(position, line))) == ("J-1", 4)
    assert rule_against(position, f"{line} prc-j16b") == "7.3"


def test_op_j_2_survivors_stay_ashore_and_a_declined_battle_still_draws_fire_at_the_amph():
    position = "unit prc-ls1 at south-china-sea; unit prc-ca1 aboard prc-ls1; unit twn-corps1 at taiwan"
    assert played(position, "invade prc-ls1 at taiwan", 6, 6, 6).game.control("taiwan") == "contested"
    trial = played(f"{position}; unit prc-inf1 at taiwan", "invade prc-ls1 at taiwan battle no", 3)
    assert (trial.rolls, trial.steps("prc-ls1", "prc-ca1")) == (["twn-corps1 at prc-ls1"], [0, 1])


def test_op_j_3_ships_and_aircraft_attack_a_zone():
    position, line = (
        f"{WINGS}unit prc-sag1 at east-china-sea; unit us-sag1 at taiwan-strait",
        "attack prc-sag1 at taiwan-strait air prc-j16a",
    )
    assert (op_of(position, line), aims(position, line)["prc-j16a"]) == ("J-3", ("us-sag1", 4))


def test_op_j_4_only_the_air_cushion_flotilla_loads_and_invades_at_once():
    position = "unit prc-acf prc-ls1 at taiwan-strait astride south-china; unit prc-ca1 at south-china; "
    position += "unit twn-mar at taiwan"
    trial = played(position, "invade prc-acf at taiwan load prc-ca1", 6, 3, 6)
    assert ("Op J-4" in trial.told, trial.game.control("taiwan")) == (True, "eurasian")
    assert rule_against(position, "invade prc-ls1 at taiwan load prc-ca1") == "8.0"


@pytest.mark.parametrize(("die", "side", "shots"), [(2, "eurasian", 0), (3, "coalition", 2)])
def test_op_j_5_a_neutral_joins_on_one_or_two_and_otherwise_may_be_fought(die, side, shots):
    position = "unit prc-sf1 prc-aslt at south-china; unit phl-corps1 at luzon"
    trial = played(position, "subvert prc-sf1 at luzon battle yes", die, 6, 6)
    assert (trial.game.status["phl"], trial.at("prc-sf1"), len(trial.rolls) - 1) == (side, "luzon", shots)
    assert rule_against(position, "subvert prc-aslt at luzon") == "8.0"


def test_op_j_6_all_fire_first_once_a_game_and_an_invaded_neutral_does_not_fire():
    position = "unit prc-ls1 at south-china-sea; unit prc-ca1 aboard prc-ls1; unit twn-mar at taiwan; "
    position += "unit phl-corps1 at luzon"
    assert played(position, "shock prc-ls1 at taiwan", 3, 6, 1).rolls == [
        "prc-ca1 at twn-mar",
        "prc-ls1 at twn-mar",
    ]
    assert set(aims(position, "shock prc-ls1 at luzon")) == {"prc-ca1", "prc-ls1"}
    assert rule_against(f"{position}; tally used eurasian:j-6 1", "shock prc-ls1 at taiwan") == "8.4"


@pytest.mark.parametrize(("turn", "needs"), [(2, 1), (3, 2), (5, 2), (6, 3)])
def test_op_x_4_spying_gets_easier_and_is_tried_once(turn, needs):
    position, terms = f"{THEIRS}turn {turn}; track objective 2", {"options": "secret-objective"}
    seen = [
        played(position, "spy", die, **terms).session.visible("coalition").objective
        for die in (needs, needs + 1)
    ]
    assert seen == [2, 0]
    assert rule_against(f"{position}; tally used coalition:x-4 1", "spy", **terms) == "8.4"


def test_op_x_5_iran_strikes_map_a_for_two_vp_and_the_coalition_only_answers():
    position = "nation eurasian irn; unit us-sag1 irn-sag at persian-gulf; unit us-sag2 at yellow-sea"
    trial = played(position, "nuke irn at persian-gulf", 1, 5, **NUKES)
    assert (trial.at("us-sag1"), trial.game.vp, trial.winner) == (None, -2, None)
    assert rule_against(position, "nuke irn at yellow-sea", **NUKES) == "8.0"
    line = "nuke us at persian-gulf"
    assert op_of(THEIRS + position, line, **NUKES) == "X-6"
    assert op_of(f"{THEIRS}{position}; tally used eurasian:x-5 1", line, **NUKES) == "X-5"


def test_op_x_6_a_die_of_units_lose_a_step_for_three_vp_and_the_risk_of_a_draw():
    position = "unit us-cvn1 us-sag1 us-sag2 at yellow-sea; unit us-sag3 at mariana-sea"
    trial = played(position, "nuke prc at yellow-sea fire us-sag2", 2, 6, options="nuclear")
    assert (trial.steps("us-cvn1", "us-sag1", "us-sag2"), trial.game.vp, trial.winner) == (
        [1, 1, 0],
        -3,
        "draw",
    )
    assert rule_against(position, "nuke prc at yellow-sea fire us-sag3", options="nuclear") == "10.2"
    assert rule_against(position, "nuke prc at yellow-sea") == "8.4"


def test_op_x_8_israel_fires_twice_at_iranians_unintercepted_and_leaves_for_a_vp():
    position = f"{THEIRS}track mines 0; heap aside isr-f35i; unit irn-inf irn-su35 at iran; unit prc-gar-gwa at gwadar"
    terms = {"scenario": "oil-war", "options": "israel"}
    trial = played(position, "strike isr-f35i at iran", 4, 4, **terms)
    assert (trial.steps("irn-inf", "irn-su35", "isr-f35i"), trial.game.vp) == ([0, 0, 0], 1)
    assert rule_against(position, "strike isr-f35i at gwadar", **terms) == "8.0"
