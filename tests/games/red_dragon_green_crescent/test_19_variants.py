"""19.0, 19.1: the choice of variants, and those of Red Dragon."""

import pytest

from pbem.orders import Illegal
from tests.games.red_dragon_green_crescent.openings import (
    DICE,
    begun,
    changes,
    eurasian_turn,
    legal,
    opened,
    pairs,
    places,
    refused,
)
from tests.games.red_dragon_green_crescent.trial import NO_EVENT, RULES, Trial

RD, GC, BOTH = "red-dragon", "green-crescent", "combined"
THEIRS = "phase coalition; "


def variants(trial):
    return {id for id in trial.game.options if ".v" in id}


def test_19_0_each_player_picks_a_variant_by_the_dice_and_it_takes_effect():
    """The fifth of 19.1 is rd.v5, and the seventh of those left is rd.v8."""
    trial = opened("random-1", usual=(5, 7, *DICE[RD]))
    assert variants(trial) == {"rd.v5", "rd.v8"}
    assert [trial.game.status[id] for id in ("phl", "ru")] == ["coalition", "eurasian"]


@pytest.mark.parametrize(
    ("chosen", "picked"), [("rd.v6", {"rd.v10", "rd.v11"}), ("rd.v9", {"rd.v10", "rd.v11"})]
)
def test_19_0_the_dice_pick_no_variant_twice_and_none_that_clashes(chosen, picked):
    """Peace in Korea and war in Korea rule each other out, so seven variants come before rd.v10."""
    trial = opened(f"random-1 {chosen}", usual=(8, 8, *DICE[RD]))
    assert variants(trial) == {chosen, *picked}
    assert "hyperwar" in trial.game.options


def test_19_0_players_may_each_pick_more_and_a_position_keeps_them():
    trial = opened("random-2", usual=(1, 1, 1, 1, *DICE[RD]))
    assert variants(trial) == {"rd.v1", "rd.v2", "rd.v3", "rd.v4"}
    position = "; ".join(map(str, RULES.position(trial.game)))
    assert Trial(position, options="random-2").game.options == trial.game.options


@pytest.mark.parametrize(
    ("scenario", "options"),
    [
        (RD, "gc.v4"),
        (GC, "rd.v1"),
        (RD, "rdgc.v3"),
        (BOTH, "rdgc.v2"),
        (RD, "rd.v6 rd.v9"),
        (RD, "random-1 random-2"),
    ],
)
def test_19_0_a_variant_is_refused_where_it_does_not_fit(scenario, options):
    with pytest.raises(Illegal, match=options.split()[0]):
        RULES.setup(scenario, options.split())


def test_19_1_rd_v1_a_die_of_pool_units_starts_in_the_display():
    trial = eurasian_turn("rd.v1")
    pool = set(trial.game.pool)
    trial.eurasian("ready").then(4, 1, 1, 1, 1)
    assert places(trial, " ".join(pool - set(trial.game.pool))).split() == ["us-bases"] * 4


def test_19_1_rd_v2_the_us_force_on_the_map_is_the_printed_one():
    trial = opened("rd.v2")
    game = trial.game
    ours = [id for id in game.pieces if id.startswith("us-") and trial.at(id) != "us-bases"]
    kinds = sorted(game.row(id).type for id in ours)
    assert kinds == ["CVN", "SAG", "SAG", "SSGN", "SSN", "SSN", "garrison", "garrison", "infantry"]
    assert game.at("okinawa") == ["jpn-f15b", "jpn-mar", "us-gar-oki"]
    assert places(trial, "us-mech us-mar1 us-f35a") == "pool pool pool"


def test_19_1_rd_v2_the_player_chooses_the_japanese_units_and_the_brigade_stays_on_guam():
    trial = opened("rd.v2")
    assert refused(trial, "place us-inf1 at okinawa") == refused(trial, "place us-sag4 at okinawa") == "3.1"
    trial.coalition("swap jpn-mar for jpn-lw", "swap jpn-f15b for jpn-f35", "swap us-inf1 for us-mar1")
    assert (
        places(trial, "jpn-lw jpn-f35 us-mar1 jpn-mar jpn-f15b") == "okinawa okinawa marianas kyushu kyushu"
    )


def test_19_1_rd_v3_the_coalition_sets_up_second_more_widely_and_moves_first():
    trial = opened("rd.v3", *NO_EVENT).eurasian("ready")
    assert refused(trial, "place jpn-sag1 at java-sea") == "3.1"
    trial.coalition(
        "place us-cvn2 at java-sea", "place jpn-sag1 at east-china-sea", "place us-f35a at taiwan", "ready"
    )
    assert (trial.game.turn, trial.asked) == (1, [("coalition", "op")])


@pytest.mark.parametrize(
    "line", ["place us-cvn4 at java-sea", "place us-f16a at taiwan", "place us-sag5 at luzon"]
)
def test_19_1_rd_v3_rd_v5_leave_the_units_of_map_a_there(line):
    assert refused(opened("rd.v3 rd.v5", scenario=BOTH).eurasian("ready"), line) == "3.1"


def test_19_1_rd_v4_two_submarines_for_a_sag_all_of_the_players_choice():
    assert changes("rd.v4", RD) == pairs("us-ssn5:mariana-sea us-ssn6:mariana-sea us-sag4:pool")
    trial = opened("rd.v4 2030").coalition("swap us-ssn5 for us-ssx1", "swap us-sag2 for us-sag4")
    assert places(trial, "us-ssx1 us-sag2 us-sag4") == "mariana-sea pool central-pacific"
    assert refused(trial, "swap us-sag6 for us-sag2") == "19.1"


def test_19_1_rd_v5_three_us_ships_or_aircraft_may_start_at_luzon():
    trial = opened("rd.v5")
    assert trial.game.status["phl"] == "coalition"
    assert refused(trial, "place us-mar1 at luzon") == "3.1"
    trial.coalition("place us-f35a us-sag2 at luzon", "place us-cvn2 at sulu-sea")
    assert refused(trial, "place us-cvn3 at sulu-sea") == "3.1"


def test_19_1_rd_v6_korea_is_out_of_the_game():
    trial = begun("rd.v6", *NO_EVENT)
    assert not [id for id in trial.game.pieces if id.startswith(("nk-", "sk-"))]
    assert places(trial, "us-mech") == "pool"
    assert refused(trial, "war korea") == "11.1.2"


@pytest.mark.parametrize(
    ("die", "seat", "units", "other"),
    [
        (4, "eurasian", "prc-mar1 prc-j11a prc-sag1", "prc-sag2"),
        (5, "coalition", "us-mar1 us-f35a us-sag1", "us-sag2"),
    ],
)
def test_19_1_rd_v7_a_die_says_who_may_shift_three_units_to_the_spratlys(die, seat, units, other):
    trial = begun("rd.v7", die)
    assert (
        refused(trial, "place prc-mar-corps at spratly" if die == 4 else "place us-b2a at spratly") == "3.1"
    )
    trial.send(seat, f"place {units} at spratly")
    assert places(trial, units) == "spratly spratly spratly"
    assert refused(trial, f"place {other} at spratly") == "3.1"


def test_19_1_rd_v7_may_part_the_marines_of_18_9_from_their_amph():
    assert begun("rd.v7 prc-amph", 1).eurasian("place prc-mar4 at spratly").at("prc-mar4") == "spratly"


def test_19_1_rd_v8_six_starting_ships_of_the_two_allies_go_anywhere():
    trial = eurasian_turn("rd.v8")
    assert trial.game.status["ru"] == "eurasian"
    assert refused(trial, "place ru-sag2 at java-sea") == "3.1"
    trial.eurasian("place ru-cgn ru-sag1 prc-cv1 prc-sag1 prc-sag2 prc-ss1 at java-sea")
    assert refused(trial, "place prc-ss2 at java-sea") == "3.1"


def test_19_1_rd_v9_the_korean_war_may_be_resolved_at_once():
    trial = begun("rd.v9", *NO_EVENT)
    assert trial.game.status["nk"] == "eurasian"
    assert [legal(trial, line) for line in ("resolve korea", "war korea")] == [True, False]


@pytest.mark.parametrize(
    ("option", "position", "modifier"),
    [
        ("rd.v10", "unit prc-mar1 twn-corps1 at taiwan", -1),
        ("rd.v10", "unit twn-corps1 at taiwan", 0),
        ("gc.v12", "unit prc-mar1 at oman; unit prc-mar2 at uae", -1),
        ("gc.v12", "unit prc-mar1 psf-oma at oman", 0),
        ("gc.v12 rd.v10", "unit prc-mar1 at oman; unit prc-mar2 at taiwan", -2),
    ],
)
def test_19_1_rd_v10_gc_v12_each_take_one_from_coalition_reinforcements_once(option, position, modifier):
    trial = Trial(f"nation coalition psf; {position}", options=option, scenario=BOTH).eurasian("pass", "pass")
    assert trial.game.modifier.get("coalition", 0) == modifier


def test_19_2_gc_v12_a_roll_of_zero_brings_nothing():
    position = f"{THEIRS}tally modifier coalition -1; heap pool us-sag6"
    assert Trial(position, 1, 1, options="gc.v12", scenario=GC).coalition("reinforce").game.pool == [
        "us-sag6"
    ]


def test_19_1_rd_v11_each_side_starts_with_two_secret_markers():
    trial = opened("rd.v11", 1, 1, 1, 1)
    assert [len(hand) for hand in trial.game.hands.values()] == [2, 2]
    assert RULES.visible(trial.game, "coalition").hands["eurasian"] == ["prc-?", "prc-?"]


def test_19_1_rd_v12_one_lost_russian_ship_of_four_kinds_returns():
    trial = Trial("nation eurasian ru; heap lost ru-sag1 ru-ss1 ru-cgn prc-sag1", options="rd.v12")
    assert {refused(trial, f"reinforce {units}") for units in ("ru-cgn", "prc-sag1", "ru-sag1 ru-ss1")} == {
        "19.1"
    }
    assert trial.eurasian("reinforce ru-ss1").at("ru-ss1") == "sea-of-japan"


def test_19_1_rd_v13_four_russian_reinforcements_may_start_on_the_map():
    assert changes("rd.v13", RD) == pairs(
        "ru-sag2:sea-of-japan ru-ssn2:sea-of-japan ru-mech:russia ru-su35:russia"
    )
    trial = eurasian_turn("rd.v13").eurasian("swap ru-su35 for ru-tu160", "place ru-mech at pool")
    assert places(trial, "ru-tu160 ru-mech") == "russia pool"
    assert refused(trial, "swap ru-sag2 for ru-su35") == "3.1"


def test_19_1_rd_v14_a_sag_or_ss_of_the_start_force_may_begin_in_the_south():
    trial = eurasian_turn("rd.v14 prc-amph")
    assert refused(trial, "swap prc-ss1 for prc-cg1") == "19.1"
    trial.eurasian("swap prc-ss1 for prc-sag3", "place prc-sag3 at timor-sea")
    assert refused(trial, "place prc-ls4 prc-mar4 at banda-sea") == "19.1"
    trial.eurasian("place prc-ls4 prc-mar4 at timor-sea")
    assert places(trial, "prc-ss1 prc-sag3 prc-ls4 prc-mar4") == "taiwan-strait timor-sea timor-sea timor-sea"
