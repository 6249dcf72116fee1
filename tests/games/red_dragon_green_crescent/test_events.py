"""Section 6, and each random event."""

import pytest

from tests.games.red_dragon_green_crescent.trial import NO_EVENT, Trial

LISTS = {"rd": 1, "gc": 2, "rdgc": 3}


def dice(name, total):
    return LISTS[name], total // 2, total - total // 2


def event(name, total, position="track vp 0", *more, seat="eurasian", scenario="", options=""):
    scenario = scenario or ("green-crescent" if name == "gc" else "red-dragon")
    return Trial(
        f"phase {seat} event; {position}", *dice(name, total), *more, scenario=scenario, options=options
    ).then()


def is_none(trial):
    return "No random event" in trial.told and "Random event" not in trial.told


@pytest.mark.parametrize(
    ("scenario", "lists"),
    [("red-dragon", "rd rdgc"), ("green-crescent", "gc rdgc"), ("combined", "rd gc rdgc")],
)
def test_6_1_a_scenario_uses_the_lists_of_its_maps(scenario, lists):
    assert [name for name in LISTS if not is_none(event(name, 4, scenario=scenario))] == lists.split()


def test_6_2_some_rolls_are_no_event_and_so_are_absent_nations():
    assert all(is_none(Trial("phase eurasian event", first, 3, 3).then()) for first in (4, 5, 6))
    assert is_none(event("rd", 7)) and is_none(event("gc", 2, scenario="oil-war"))
    assert is_none(event("gc", 10, scenario="oil-war"))


def test_6_3_remove_happens_once_and_available_again():
    trial = event("rd", 8, "unit prc-sf1 at spratly", *dice("rd", 8))
    assert trial.eurasian("pass").game.vp == 4 + 1
    trial = event("gc", 12, "nation eurasian irn", *dice("gc", 12))
    assert trial.eurasian("pass").game.mines == 2


def test_6_3_rdgc_16_frees_the_removed_events_but_not_the_lasting_ones():
    trial = event("rdgc", 11, "list happened rd.4 rdgc.2", *dice("rd", 5))
    assert trial.game.happened == ["RDGC.2"]
    assert trial.eurasian("pass").game.status["phl"] == "coalition"


@pytest.mark.parametrize(("total", "seat"), [(6, "eurasian"), (7, "coalition")])
def test_6_4_rdgc_4_has_two_chances_to_give_the_roller_another_op(total, seat):
    assert event("rdgc", total, seat=seat).game.ops_left == 2


def test_rd_1_japan_leaves_once_taiwan_or_okinawa_has_fallen():
    for area in ("taiwan", "okinawa"):
        assert event("rd", 2, f"unit prc-mar1 at {area}").game.status["jpn"] == "neutral"
    trial = event("rd", 2, "unit prc-mar1 twn-mar at taiwan")
    assert is_none(trial) and not trial.game.happened


def test_rd_2_russia_joins_the_eurasians_whoever_rolls():
    assert event("rd", 3, seat="coalition").game.status["ru"] == "eurasian"
    assert is_none(event("rd", 3, "nation eurasian ru"))


def test_rd_3_singapore_and_malaysia_join_the_coalition_if_neutral():
    assert [event("rd", 4).game.status[id] for id in ("sng", "mly")] == ["coalition"] * 2
    assert [event("rd", 4, "nation eurasian mly").game.status[id] for id in ("sng", "mly")] == [
        "coalition",
        "eurasian",
    ]


def test_rd_4_the_philippines_join_the_coalition():
    assert event("rd", 5).game.status["phl"] == "coalition"
    assert is_none(event("rd", 5, "nation eurasian phl"))


def test_rd_5_a_typhoon_closes_a_zone_until_the_rollers_next_roll():
    ships = "unit prc-sag1 at taiwan-strait astride central-china; unit twn-sag1 at taiwan-strait"
    trial = event("rd", 6, f"{ships}; unit us-sag1 at east-china-sea", 2, *NO_EVENT, *NO_EVENT)
    assert not trial.game.pieces["prc-sag1"].astride
    for line in ("move prc-sag1 to east-china-sea", "attack prc-sag1 at taiwan-strait"):
        assert "storm" in str(trial.refusal("eurasian", line))
    assert "storm" in str(trial.eurasian("pass").refusal("coalition", "move us-sag1 to taiwan-strait"))
    assert (
        trial.coalition("pass").eurasian("move prc-sag1 to east-china-sea").at("prc-sag1") == "east-china-sea"
    )


def test_rd_6_a_conquest_is_worth_one_more():
    assert event("rd", 8, "unit prc-mar1 at okinawa; unit prc-sf1 at spratly").game.vp == 2 + 4 + 1
    assert is_none(event("rd", 8))


def test_rd_7_vietnam_answers_the_seizure_of_the_spratlys():
    assert event("rd", 9, "unit prc-sf1 at spratly").game.status["vn"] == "coalition"
    assert is_none(event("rd", 9))


@pytest.mark.parametrize(("vp", "side"), [(1, "eurasian"), (0, "coalition")])
def test_rd_8_thailand_joins_the_leader(vp, side):
    assert event("rd", 11, f"track vp {vp}").game.status["thl"] == side


def test_rd_9_myanmar_leaves_either_side():
    for side in ("eurasian", "coalition"):
        assert event("rd", 12, f"nation {side} myn").game.status["myn"] == "neutral"
    assert is_none(event("rd", 12))


def test_rd_12_frees_the_korean_forces_without_a_war():
    trial = event("rd", 10, "unit nk-sag at sea-of-japan")
    assert trial.refusal("eurasian", "resolve korea").rule == "11.1.3"
    assert trial.eurasian("move nk-sag to yellow-sea").at("nk-sag") == "yellow-sea"


def test_rd_12_is_a_table_roll_during_the_war_and_nothing_after_it():
    armies = "unit nk-corps1 at north-korea; unit sk-corps1 at south-korea"
    assert event("rd", 10, armies, 5, options="rd.v9").game.vp == 4
    assert is_none(event("rd", 10, "markers open-ended korea-over")) and is_none(
        event("rd", 10, options="rd.v6")
    )


def test_gc_1_pakistan_leaves_unless_it_is_fighting_india():
    assert event("gc", 2, "nation eurasian pkn").game.status["pkn"] == "neutral"
    assert is_none(
        event("gc", 2, "nation eurasian pkn; nation coalition ind; markers open-ended indo-pak-war")
    )


def test_gc_2_sabotage_blocks_suez():
    trial = event("gc", 4, "unit us-sag5 at nato-bases", seat="coalition")
    assert trial.refusal("coalition", "move us-sag5 to gulf-of-aden").rule == "9.16" and trial.game.vp == 1


def test_gc_3_suez_reopens_unless_the_middle_east_is_at_war():
    assert not event("gc", 11, "markers open-ended suez-blocked").game.has("suez-blocked")
    assert is_none(event("gc", 11, "markers open-ended suez-blocked middle-east-war")) and is_none(
        event("gc", 11)
    )


def test_gc_4_15_5_iran_and_the_gulf_states_take_opposite_sides():
    assert [event("gc", 5).game.status[id] for id in ("irn", "psf")] == ["eurasian", "coalition"]
    assert is_none(event("gc", 5, "nation eurasian irn"))
    assert (
        Trial("track vp 0", 1, scenario="green-crescent").eurasian("court irn").game.status["psf"]
        == "neutral"
    )


def test_gc_5_a_cyclone_closes_a_zone():
    trial = event("gc", 6, "unit us-sag5 at west-arabian-sea", 2, seat="coalition")
    assert "storm" in str(trial.refusal("coalition", "move us-sag5 to arabian-sea"))
    assert trial.coalition("move us-sag5 to gulf-of-oman").at("us-sag5") == "gulf-of-oman"


def test_gc_6_india_joins_the_coalition_unless_pakistan_has():
    assert event("gc", 10).game.status["ind"] == "coalition"
    assert is_none(event("gc", 10, "nation coalition pkn"))


def test_gc_7_a_eurasian_iran_lays_mines_up_to_level_two():
    assert [event("gc", 12, f"nation eurasian irn; track mines {n}").game.mines for n in (0, 2)] == [1, 2]
    assert is_none(event("gc", 12))


def test_2_5_gc_13_scores_each_gulf_state_that_the_eurasians_control():
    position = "nation coalition psf; nation eurasian irn; unit irn-inf at kuwait; unit irn-mar at oman"
    game = event("gc", 9, f"{position}; unit irn-abn psf-uae at uae").game
    assert (game.vp, game.happened) == (2, ["GC.13"])


def test_6_2_gc_14_hurts_china_whoever_rolls_it():
    game = event("gc", 8, "unit us-sag5 at persian-gulf", seat="coalition").game
    assert (game.vp, game.modifier) == (-1, {"eurasian": -1})
    assert is_none(event("gc", 8, "unit us-sag5 prc-ss5 at persian-gulf"))


def test_gc_15_blocks_suez_and_scores_beside_sabotage_only_in_15_5():
    for scenario, vp in (("green-crescent", 2), ("combined", 1)):
        trial = event("gc", 3, "phase eurasian event", *dice("gc", 4), scenario=scenario)
        assert trial.game.has("suez-blocked") and trial.game.vp == 1
        assert trial.eurasian(*["pass"] * trial.game.ops_left).game.vp == vp


def test_rdgc_1_a_us_sag_leaves_the_map_for_no_vp():
    ships = (
        "unit us-sag5 nato-sag1 at arabian-sea; unit us-sag6 at nato-bases; tally counts sag-lost:coalition 1"
    )
    game = event("rdgc", 3, ships, 1, scenario="oil-war").game
    assert (game.gone, game.vp) == (["us-sag5"], 0)


def test_rdgc_2_adds_one_to_coalition_reinforcement_rolls():
    trial = event("rdgc", 4, "heap pool us-f22 us-f15 us-p8", 2, 1, 1, seat="coalition")
    assert len(trial.coalition("reinforce").game.pool) == 1


def test_rdgc_3_gives_the_eurasians_an_op_in_their_next_phase():
    trial = event("rdgc", 5, "track vp 0", *NO_EVENT, seat="coalition")
    assert trial.game.ops_left == 1 and trial.coalition("pass").game.ops_left == 2


def test_rdgc_5_the_roller_draws_a_unit():
    assert event("rdgc", 8, "heap pool us-f22", 1, seat="coalition").at("us-f22") == "us-bases"
    assert event("rdgc", 8, "heap pool us-f22 ru-su35").game.pool == ["ru-su35", "us-f22"]


def test_rdgc_6_spoils_the_rollers_shots_for_one_phase():
    trial = event("rdgc", 9, "unit prc-ss1 us-sag1 at yellow-sea", 3, 6, *NO_EVENT, 6, 3)
    assert trial.eurasian("attack prc-ss1 at yellow-sea").steps("us-sag1") == [1]
    assert trial.coalition("attack us-sag1 at yellow-sea").steps("us-sag1") == [0]


def test_rdgc_7_gives_the_coalition_an_op_in_its_next_phase():
    trial = event("rdgc", 10, "track vp 0", *NO_EVENT)
    assert trial.game.ops_left == 1 and trial.eurasian("pass").game.ops_left == 2


def test_rdgc_8_the_roller_loses_a_sag():
    assert event("rdgc", 12, "unit prc-sag1 prc-ss1 us-sag1 at yellow-sea", 1).game.gone == ["prc-sag1"]


@pytest.mark.parametrize(
    ("tension", "die", "winner"),
    [
        ("nation eurasian ru", 6, None),
        ("nation eurasian ru; markers open-ended korea-over", 6, "draw"),
        ("markers open-ended middle-east-war indo-pak-over; list nukes eurasian", 3, None),
        ("markers open-ended middle-east-war indo-pak-over; list nukes eurasian", 4, "draw"),
    ],
)
def test_rdgc_17_13_9_7_eight_on_the_world_war_check_is_a_draw(tension, die, winner):
    assert event("rdgc", 2, tension, die, scenario="combined").winner == winner
