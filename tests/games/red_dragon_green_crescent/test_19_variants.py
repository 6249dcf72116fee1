"""19: scenario variants, apart from the secrets of rdgc.v7 and rdgc.v8."""

import pytest

from pbem.games.red_dragon_green_crescent import ops
from pbem.orders import Illegal
from tests.games.red_dragon_green_crescent.openings import (
    DICE,
    changes,
    eurasian_turn,
    opened,
    pairs,
    places,
    refused,
)
from tests.games.red_dragon_green_crescent.trial import NO_EVENT, RULES, Trial

RD, GC, BOTH = "red-dragon", "green-crescent", "combined"
THEIRS = "phase coalition; "


def legal(trial, line):
    return ops.is_legal(trial.game, trial.game.acting, RULES.language.parse(line).order)


def begun(options, *dice, **terms):
    return eurasian_turn(options, **terms).eurasian("ready").then(*dice)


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


def test_19_2_gc_v1_the_amph_and_marines_may_start_in_one_zone():
    trial = opened("gc.v1", scenario=GC).coalition("place us-ls2 us-mar2 at arabian-sea")
    assert trial.game.is_at_sea("us-mar2")
    assert refused(trial, "place us-ls2 at gulf-of-aden") == "14.5"
    assert refused(trial, "place us-ls3 at arabian-sea") == "3.1"


def test_19_2_gc_v1_a_chosen_amph_and_half_a_die_of_units_start_in_the_display():
    trial = opened("gc.v1", scenario=GC).coalition("swap us-ls3 for nato-ls1", "ready")
    pool = set(trial.game.pool)
    drawn = pool - set(trial.eurasian("ready").then(3, 1, 1).game.pool)
    assert places(trial, " ".join(["nato-ls1", *drawn])).split() == ["nato-bases"] * 3


def test_19_2_gc_v2_three_us_or_nato_units_are_in_the_display_and_the_coalition_moves_first():
    assert changes("gc.v2", GC) == pairs("us-cvn5:nato-bases us-sag6:nato-bases us-mar3:nato-bases")
    trial = opened("gc.v2", *NO_EVENT, scenario=GC).eurasian("ready")
    trial.coalition(
        "swap us-cvn5 for nato-cvn", "swap nato-cvn for us-cvn6", "swap us-sag6 for nato-sag2", "ready"
    )
    assert legal(trial, "move us-cvn6 nato-sag2 us-mar3 to gulf-of-aden")
    assert (trial.game.turn, trial.asked) == (1, [("coalition", "op")])


@pytest.mark.parametrize(("die", "status"), [(2, "coalition"), (3, "neutral")])
def test_19_2_gc_v3_the_gulf_states_join_on_two_or_less_even_with_iran_at_war(die, status):
    trial = Trial(f"{THEIRS}nation eurasian irn", die, options="gc.v3", scenario=GC).coalition("court psf")
    assert trial.game.status["psf"] == status


def test_19_2_gc_v3_the_coalition_attacks_the_gulf_states_only_while_iran_is_an_enemy():
    position, terms = (
        f"{THEIRS}unit us-b2b at nato-bases; unit psf-oma at oman",
        {"options": "gc.v3", "scenario": GC},
    )
    assert refused(Trial(position, **terms), "strike us-b2b at oman") == "19.2"
    trial = Trial(f"{position}; nation eurasian irn", 6, 6, **terms).coalition("strike us-b2b at oman")
    assert trial.game.status["psf"] == "eurasian"
    position = "nation eurasian irn psf; unit psf-oma at oman; unit irn-f14 at iran"
    assert legal(Trial(position, **terms), "rebase irn-f14 to oman")


def test_19_2_gc_v4_india_starts_in_the_coalition():
    assert opened("gc.v4", scenario=GC).game.status["ind"] == "coalition"


def test_19_2_gc_v5_a_eurasian_india_is_at_war_with_a_coalition_pakistan():
    trial = begun("gc.v5", *NO_EVENT, scenario=GC)
    assert [trial.game.status[id] for id in ("ind", "pkn")] == ["eurasian", "coalition"]
    assert legal(trial, "resolve indo-pak")


def test_19_2_gc_v5_india_starts_in_sri_lanka_only_as_its_ally():
    assert (
        refused(eurasian_turn("gc.v5", scenario=GC, usual=(1, 6, 1, 1, 1)), "place ind-mar at sri-lanka")
        == "3.1"
    )
    trial = eurasian_turn("gc.v5", scenario=GC, usual=(1, 1, 1, 1, 1))
    assert trial.eurasian("place ind-mar at sri-lanka").at("ind-mar") == "sri-lanka"


def test_19_2_gc_v6_four_more_ground_or_air_units_start_at_the_bases():
    trial = eurasian_turn("gc.v6", scenario=GC).eurasian("place prc-sag6 prc-sag7 prc-sag8 prc-ss5 at pool")
    trial.eurasian("place prc-j16a prc-j16b prc-inf1 prc-sam1 at chittagong")
    assert refused(trial, "place prc-j10a at djibouti") == "3.1"


def test_19_2_gc_v7_prc_ships_and_aircraft_of_map_a_may_start_in_yemen():
    trial = eurasian_turn("gc.v7 gc.v6", scenario=BOTH, usual=(4, 3, 1, 1, 1))
    assert trial.game.status["ye"] == "eurasian"
    assert (
        refused(trial, "place prc-sag1 at ras-karma")
        == refused(trial, "place prc-mar3 at ras-karma")
        == "3.1"
    )
    trial.eurasian("place prc-sag6 prc-j16a at ras-karma")
    assert places(trial, "prc-sag6 prc-j16a") == "ras-karma ras-karma"


def test_19_2_gc_v8_iran_and_the_gulf_states_are_at_war_over_a_full_minefield():
    game = opened("gc.v8", scenario=GC).game
    assert (game.status["irn"], game.status["psf"], game.mines) == ("eurasian", "coalition", 2)


def test_19_2_gc_v9_three_russian_units_of_the_start_force_or_pool_begin_on_map_a():
    trial = eurasian_turn("gc.v9", scenario=GC)
    assert refused(trial, "place ru-cgn at malacca-strait") == "3.1"
    trial.eurasian("place ru-cgn ru-ls at persian-gulf", "place ru-mar aboard ru-ls")
    assert refused(trial, "place ru-sag1 at persian-gulf") == "3.1"
    trial.eurasian("ready").then(*NO_EVENT)
    assert places(trial, "ru-cgn ru-mar ru-sag1") == "persian-gulf persian-gulf out"
    assert not legal(trial, "move ru-cgn to gulf-of-oman")


def test_19_2_gc_v9_they_start_in_yemen_only_if_it_is_eurasian():
    assert (
        eurasian_turn("gc.v9", scenario=GC).eurasian("place ru-mar at ras-karma").at("ru-mar") == "ras-karma"
    )
    trial = eurasian_turn("gc.v9", scenario=GC, usual=(6, 3, 1, 1, 1))
    assert refused(trial, "place ru-mar at ras-karma") == refused(trial, "place ru-cgn at ras-karma") == "3.1"


def test_19_2_gc_v9_an_attack_on_them_brings_russia_in():
    trial = Trial(f"{THEIRS}unit us-sag5 ru-cgn at arabian-sea", 6, 6, options="gc.v9", scenario=GC)
    assert trial.coalition("attack us-sag5 at arabian-sea against ru").game.status["ru"] == "eurasian"


@pytest.mark.parametrize(
    ("allies", "holder", "where"),
    [
        ("ru irn", "irn-gar", "bandar-abbas"),
        ("ru irn", "irn-gar us-mar1", "bandar-abbas"),
        ("ru irn", "us-mar1", "pool"),
    ],
)
def test_19_2_gc_v10_the_force_arrives_in_a_held_or_contested_bandar_abbas(allies, holder, where):
    position = f"nation eurasian {allies}; unit {holder} at bandar-abbas; heap pool ru-crrf ru-su30"
    trial = Trial(position, 3, 1, 1, options="gc.v10", scenario=GC).eurasian("reinforce")
    assert places(trial, "ru-crrf ru-su30") == f"{where} {where}"


@pytest.mark.parametrize("ally", ["ru", "irn"])
def test_19_2_gc_v10_the_force_needs_both_allies(ally):
    trial = Trial(f"nation eurasian {ally}; heap pool ru-crrf", options="gc.v10", scenario=GC)
    assert refused(trial, "reinforce") == "2.7"


def test_19_2_gc_v11_iran_may_strike_the_coalition_has_another_bomber_and_irans_ruin_costs_3_vp():
    assert changes("gc.v11", GC) == {"us-b2b": "diego-garcia"}
    position = "nation eurasian irn; unit nato-gar-dg at diego-garcia"
    armed = Trial(f"{position}; unit irn-ssm1 at iran", options="gc.v11", scenario=GC)
    assert legal(armed, "nuke irn at diego-garcia")
    assert not legal(
        Trial(f"{position}; unit irn-ssm1 at iran", options="nuclear", scenario=GC),
        "nuke irn at diego-garcia",
    )
    ruined = Trial(position, options="gc.v11", scenario=GC)
    assert [RULES.score(trial.game)["coalition"] for trial in (armed, ruined)] == [0, 3]


@pytest.mark.parametrize(("die", "expected"), [(3, "out out"), (4, "seychelles maldives")])
def test_19_2_gc_v13_a_die_decides_the_island_garrisons(die, expected):
    trial = begun("gc.v13", die, scenario=GC)
    assert (places(trial, "ind-gar-sey ind-gar-mal"), trial.game.turn) == (expected, 1)


def test_19_2_gc_v13_a_six_adds_an_air_unit_and_a_sag_at_one_island():
    trial = begun("gc.v13", 6, scenario=GC)
    assert refused(trial, "place ind-tejas at maldives") == "3.1"  # from the war display
    trial.coalition("place ind-rafale at maldives")
    assert refused(trial, "place ind-sag1 at seychelles") == "19.2"
    assert places(trial.coalition("place ind-sag1 at maldives"), "ind-rafale ind-sag1") == "maldives maldives"


def test_19_3_rdgc_v1_any_three_nato_units_start_at_coalition_bases_of_map_a():
    trial = opened("rdgc.v1", scenario=BOTH)
    assert (
        refused(trial, "swap nato-cbg for us-cvn5")
        == refused(trial, "place nato-cbg at arabian-sea")
        == "3.1"
    )
    trial.coalition(
        "swap nato-cbg for nato-rafale", "swap nato-sag2 for nato-abn", "swap nato-ssn for nato-ls1"
    )
    trial.coalition("place nato-rafale at nato-bases", "place nato-abn aboard nato-ls1")
    assert places(trial, "nato-cbg nato-sag2 nato-ssn nato-rafale") == "pool pool pool nato-bases"


def test_19_3_rdgc_v2_australia_is_rearmed_and_free_to_deploy_and_a_nato_sag_goes_home():
    expected = "aus-ss:out aus-ca:out aus-ssn:mariana-sea aus-flw:us-bases nato-sag1:pool"
    assert changes("rdgc.v2 2030", BOTH) == pairs(expected)
    assert (
        opened("rdgc.v2 2030", scenario=BOTH).coalition("place aus-sag at timor-sea").at("aus-sag")
        == "timor-sea"
    )


@pytest.mark.parametrize(("die", "seat"), [(4, "eurasian"), (5, "coalition")])
def test_19_3_rdgc_v3_a_die_says_whose_reinforcements_suffer(die, seat):
    assert opened("rdgc.v3", die, scenario=BOTH).game.modifier == {seat: -1}


def test_19_3_rdgc_v4_each_side_gives_up_three_units_of_its_choice():
    gone = "ind-su30c ind-jaguar ind-inf prc-j10a prc-inf1 prc-inf2"
    assert changes("rdgc.v4", BOTH) == dict.fromkeys(gone.split(), "out")
    trial = opened("rdgc.v4", scenario=BOTH).coalition(
        "swap ind-p8 for ind-su30c", "swap ind-mech for ind-inf"
    )
    assert trial.game.status["ind"] == "coalition"
    assert places(trial, "ind-p8 ind-mech ind-su30c ind-inf") == "out out kolkata karwar"
    assert refused(trial, "swap ind-mar for ind-p8") == "19.3"
    trial.coalition("ready").eurasian("swap prc-j7 for prc-j10a")
    assert places(trial, "prc-j7 prc-j10a") == "out central-china"
    assert refused(trial, "swap prc-mar-corps for prc-inf1") == "19.3"


def test_19_3_rdgc_v5_one_unit_travels_between_china_or_russia_and_iran():
    position = (
        "unit prc-arm prc-ca1 prc-j16a at central-china; unit ru-su24 at iran; unit prc-gar-gwa at gwadar"
    )
    trial = Trial(position, options="rdgc.v5", scenario=BOTH)
    assert [trial.game.status[id] for id in ("irn", "ru")] == ["eurasian"] * 2
    for line in ("move prc-arm to iran", "rebase prc-j16a to iran", "rebase ru-su24 to russia"):
        assert legal(trial, line)
    assert not legal(trial, "move prc-arm prc-ca1 to iran")


def test_19_3_rdgc_v6_russia_and_nato_have_no_reinforcements_and_the_us_two_fewer():
    assert changes("rdgc.v6", BOTH) == pairs("us-ssn7:out us-sag8:out")
    trial = opened("rdgc.v6", scenario=BOTH).coalition("swap us-ssn5 for us-ssn7")
    assert refused(trial, "swap us-sag1 for us-sag8") == "19.3"
    trial.coalition("ready").eurasian("ready")
    assert not [id for id in trial.game.pool if id.startswith(("ru-", "nato-"))]
    assert places(trial, "us-ssn5 us-ssn7 nato-mar ru-mar") == "out pool oman russia"


def test_19_3_rdgc_v6_their_units_are_refitted_but_not_replaced():
    position = "nation eurasian ru; heap lost ru-sag1; unit ru-gar at sakhalin is reduced"
    trial = Trial(position, options="rdgc.v6", scenario=BOTH)
    assert refused(trial, "replace ru-sag1") == "19.3"
    assert legal(trial, "repair ru-gar")
    with pytest.raises(Illegal, match="cjtfa"):
        RULES.setup(BOTH, ["rdgc.v6", "cjtfa"])
