"""19.2, 19.3: the variants of Green Crescent and of both maps, apart from the secrets of rdgc.v7 and rdgc.v8."""

import pytest

from pbem.orders import Illegal
from tests.games.red_dragon_green_crescent.openings import (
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
