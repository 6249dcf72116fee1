"""13.1-13.8, 14, 15 and 16.1-16.8: who is in each scenario, and where they start."""

from collections import Counter

import pytest

from pbem.orders import Illegal
from tests.games.red_dragon_green_crescent.trial import RULES, Trial

BOX = RULES.kit
GC = "green-crescent"


def opened(scenario="red-dragon", options="", die=4):
    """The set-up after a `die` for each roll, with the Coalition winning any roll to go first."""
    rolls = {
        "red-dragon": 4,
        "indo-pak": 0,
        "sino-pak": 1,
        "gulf-crisis": 2,
        "oil-war": 3,
        GC: 5,
        "combined": 6,
    }
    first = (2, 1) * (BOX.scenarios[scenario].first == "roll")
    return Trial(None, *[die] * rolls[scenario], *first, scenario=scenario, options=options).then()


def types(game, nation, *areas):
    units = (id for id, piece in game.pieces.items() if not areas or (piece.astride or piece.area) in areas)
    return Counter(
        BOX.units[id].type for id in units if BOX.nation_of[id] == nation and not BOX.is_(id, "hypersonic")
    )


def listed(words):
    return Counter(words.split())


def nations(game, status):
    return {BOX.nation_of[id] for id in [*game.pieces, *game.pool] if game.side(id) == status}


def allows(trial, seat, legal, illegal):
    for line in illegal:
        trial.refusal(seat, line)
    trial.send(seat, *legal)
    assert trial.played(seat) == legal


@pytest.mark.parametrize(("decade", "other"), [("2020", "2030"), ("2030", "2020")])
def test_13_1_1_13_1_2_16_1_a_game_has_the_units_of_its_decade_and_no_optional_ones(decade, other):
    game = opened("combined", decade, die=6).game
    assert {*game.pieces, *game.pool} == {
        id for id, row in BOX.units.items() if row.decade != other and not row.option
    }


def test_13_1_1_troops_may_start_aboard_an_amph_but_not_at_sea():
    allows(opened(), "coalition", ["place us-mar1 aboard us-ls1"], ["place us-mar1 at central-pacific"])


def test_13_1_1_neutral_troops_start_only_aboard_their_own_amph():
    allows(opened(), "coalition", ["place ids-mar aboard ids-ls"], ["place mly-west aboard ids-ls"])
    allows(opened(GC), "coalition", ["place ind-inf aboard ind-ls"], ["place pkn-mar aboard ind-ls"])


def test_13_1_3_13_1_4_each_side_starts_with_its_own_land_and_no_vp():
    game = opened().coalition("ready").eurasian("ready").game
    assert {area: side for area, side in game.controls().items() if side} == (
        dict.fromkeys(("north-china", "central-china", "south-china"), "eurasian")
        | dict.fromkeys(
            ("honshu", "kyushu", "shikoku", "hokkaido", "okinawa", "taiwan", "marianas"), "coalition"
        )
    )
    assert (game.vp, game.turn, game.acting) == (0, 1, "eurasian")


@pytest.mark.parametrize(("decade", "ships"), [("2020", "CVN SAG"), ("2030", "CVX DDX")])
def test_13_2_the_us_starts_with_its_printed_forces(decade, ships):
    game = opened(options=decade).game
    both = "CVN CVN SAG SAG SAG SSN SSN SSN SSGN SSGN LS F-35 B-52 B-2 garrison garrison marine infantry mechanized"
    assert types(game, "us") == listed(f"{ships} {both}")
    assert types(game, "aus", "us-bases") == listed("LS combined-arms")
    assert nations(game, "coalition") == {"us", "nato", "jpn", "aus", "twn"}


def test_13_2_the_coalition_chooses_among_the_printed_places():
    legal = [
        "place us-cvn1 at sulu-sea",
        "place us-cvn2 at us-bases",
        "place jpn-f2 at kyushu",
        "swap us-b52a for us-b2b",
    ]
    illegal = [
        "place us-cvn2 at sulu-sea",
        "place jpn-f2 at okinawa",
        "place us-mech at okinawa",
        "place us-b2a at okinawa",
    ]
    allows(opened(), "coalition", legal, [*illegal, "swap us-b52a for us-f22", "place prc-ssn1 at sulu-sea"])


def test_13_3_13_6_the_pools_hold_the_other_us_nato_and_russian_units():
    game = opened().game
    assert {BOX.nation_of[id] for id in game.pool} == {"us", "nato", "ru"} and "ru-hs1" in game.pool
    assert not types(game, "nato")


@pytest.mark.parametrize(("decade", "air", "ships"), [("2020", "", ""), ("2030", "Su-57", "CVL SSX")])
def test_13_4_the_neutrals_start_at_home(decade, air, ships):
    trial = opened(options=decade)
    game = trial.game
    assert nations(game, "neutral") == {"sk", "nk", "ru", "thl", "mly", "sng", "ids", "vn", "phl", "myn"}
    mainland = f"marine airborne ssm Tu-22 Tu-142 Il-38 Su-24 Su-27 MiG-31 {air} CGN SAG SSN SS {ships}"
    assert (types(game, "ru", "russia"), types(game, "ru", "sakhalin")) == (
        listed(mainland),
        listed("garrison"),
    )
    corps = ("mly-west", "mly-east", "ids-stmc", "ids-btmc", "ids-ctmc")
    assert list(map(trial.at, corps)) == ["west-malaysia", "east-malaysia", "sumatra", "borneo", "celebes"]
    illegal = [
        "place phl-mar at palawan",
        "place ids-mar at borneo",
        "place ids-sag at sulu-sea",
    ]
    allows(trial, "coalition", ["place phl-mar at mindanao", "place ids-sag at timor-sea"], illegal)


def test_13_5_china_starts_at_home_but_for_two_submarines():
    trial = opened().coalition("ready")
    assert not types(trial.game, "prc")["garrison"]
    legal = ["place prc-ssn1 prc-ssn2 at central-pacific", "place prc-j16a at north-china"]
    allows(
        trial, "eurasian", legal, ["place prc-ssn3 at central-pacific", "place prc-mar-corps at south-china"]
    )


@pytest.mark.parametrize("die", range(1, 7))
def test_13_7_14_7_15_4_dice_give_myanmar_yemen_sri_lanka_and_the_gulf_states_their_sides(die):
    sides = {"e": "eurasian", "n": "neutral", "c": "coalition", "o": "out"}
    game = opened("combined", die=die).game
    for nation, faces in (("myn", "eeennc"), ("ye", "eeeooc"), ("srl", "eenncc")):
        assert game.status[nation] == sides[faces[die - 1]]
    assert game.is_open("ras-karma") == ("ye-gar" in game.pieces) == (die not in (4, 5))
    assert opened("oil-war", die=die).game.status["psf"] == sides["ccceee"[die - 1]]


def test_13_8_14_8_16_5_a_variant_is_for_its_own_scenarios():
    assert RULES.setup("combined", ["rd.v1", "gc.v4"]).options == ("gc.v4", "rd.v1")
    for scenario, variant in (("red-dragon", "gc.v4"), (GC, "rd.v1")):
        with pytest.raises(Illegal, match=f"not for {scenario}"):
            RULES.setup(scenario, [variant])


@pytest.mark.parametrize(("decade", "carrier", "boats"), [("2020", "CVN", 1), ("2030", "CVX", 2)])
def test_14_1_14_2_14_3_the_coalition_has_its_printed_forces_and_none_of_map_b(decade, carrier, boats):
    game = opened(GC, decade).game
    assert types(game, "us") == listed(f"{carrier} SAG SSN F-16 LS B-52 marine")
    assert types(game, "nato") == listed("SAG garrison marine") and game.pieces["nato-mar"].area == "oman"
    assert (types(game, "ind")["CVL"], types(game, "ind")["SSN"]) == (2, boats)
    assert not {*opened(options=decade).game.units_of("coalition")} & {*game.pieces, *game.pool} - {
        "us-hs1",
        "us-hs2",
    }
    assert {BOX.nation_of[id] for id in game.pool if game.side(id) == "coalition"} == {"us", "nato"}


def test_14_2_the_coalition_chooses_among_the_printed_places():
    legal = [
        "place us-cvn4 at bay-of-bengal",
        "place us-mar2 at africa-transit",
        "place ind-rafale at indo-pak-front",
    ]
    illegal = ["place us-f16a at diego-garcia", "place psf-f15 at uae", "place ind-cvl1 at bay-of-bengal"]
    allows(
        opened(GC),
        "coalition",
        legal,
        [*illegal, "place nato-sag1 at bay-of-bengal", "place ind-inf at sri-lanka"],
    )


def test_14_2_an_allied_sri_lanka_takes_three_indian_units_and_one_sag():
    trial = opened(GC, "gc.v4", die=6).coalition(
        "place ind-inf ind-mar ind-jaguar at sri-lanka", "place ind-sag1 at coromandel-coast"
    )
    assert trial.refusal("coalition", "place ind-abn at sri-lanka") and trial.refusal(
        "coalition", "place ind-sag2 at coromandel-coast"
    )


def test_14_4_15_5_16_8_the_neutrals_of_map_a_start_at_home():
    trial = opened(GC)
    assert nations(trial.game, "neutral") == {"ind", "pkn", "bgl", "srl", "irn", "psf", "thl", "myn", "ru"}
    assert {"pkn-sag1", "pkn-ss1"} <= {*trial.game.at("sind")} and trial.at("bgl-sag") == "bay-of-bengal"
    allows(trial, "coalition", ["place pkn-f16 at indo-pak-front", "ready"], ["place pkn-mar at gwadar"])
    allows(
        trial,
        "eurasian",
        ["place irn-inf at iran"],
        ["place irn-gar at iran", "place irn-sag at persian-gulf"],
    )


def test_14_5_14_6_china_has_three_garrisons_and_eight_units_and_the_rest_in_its_pool():
    trial = opened(GC).coalition("ready")
    assert types(trial.game, "prc").total() == 3 + 8 and "prc-cv3" in trial.game.pool
    illegal = ["place prc-cv3 at gulf-of-oman", "swap prc-sag6 for prc-j16a", "place prc-gar-dji at gwadar"]
    allows(trial, "eurasian", ["swap prc-cv1 for prc-cv3", "place prc-sag6 at pool"], illegal)


def test_14_5_15_5_china_may_start_with_no_ships_and_not_lose_for_it():
    ships = "prc-cv1 prc-sag6 prc-sag7 prc-sag8 prc-ssn3 prc-ssn4 prc-ss5"
    trial = opened(GC).coalition("ready").then(6, 6, 6).eurasian(f"place {ships} at pool", "ready")
    assert trial.asked == [("eurasian", "op")]


def test_14_5_allies_take_two_chinese_units_and_a_russian_ship_and_wing():
    trial = opened(GC, die=1).coalition("ready")
    legal = [
        "place prc-j7 prc-inf1 at sri-lanka",
        "place prc-sag1 at coromandel-coast",
        "place ru-su35 at ras-karma",
    ]
    allows(trial, "eurasian", legal, ["place ru-mech at ras-karma"])
    assert trial.refusal("eurasian", "place prc-inf2 at sri-lanka") and trial.refusal(
        "eurasian", "place ru-tu160 at ras-karma"
    )


@pytest.mark.parametrize(
    ("scenario", "coalition", "eurasian", "mines"),
    [
        ("indo-pak", "ind", "pkn", 0),
        ("sino-pak", "ind", "pkn prc", 0),
        ("gulf-crisis", "us nato psf", "prc irn ye", 2),
        ("oil-war", "us nato", "prc irn ye psf", 2),
    ],
)
def test_15_1_15_2_15_3_15_4_a_short_scenario_has_only_its_own_nations(scenario, coalition, eurasian, mines):
    game = opened(scenario).coalition("ready").eurasian("ready").game
    assert [nations(game, side) for side in ("coalition", "eurasian", "neutral")] == [
        {*coalition.split()},
        {*eurasian.split()},
        set(),
    ]
    assert (game.mines, game.has("indo-pak-war"), game.acting, game.vp) == (mines, not mines, "coalition", 0)


def test_15_1_a_tie_for_first_player_is_rolled_again():
    assert Trial(None, 3, 3, 5, 2, scenario="indo-pak").then().game.first == "coalition"
    assert Trial(None, 3, 3, 2, 5, scenario="indo-pak").then().game.first == "eurasian"


def test_15_2_indias_submarine_may_start_in_any_zone():
    line = "place ind-ssn1 at gulf-of-aden"
    assert opened("sino-pak").coalition(line).at("ind-ssn1") == "gulf-of-aden"
    assert opened("indo-pak").refusal("coalition", line).rule == "3.1"


def test_16_2_16_3_16_4_16_6_16_7_the_combined_game_has_both_set_ups():
    game, pacific, indian = (opened(scenario).game for scenario in ("combined", "red-dragon", GC))
    assert game.pieces == pacific.pieces | indian.pieces | {
        id: pacific.pieces[id] for id in ("us-hs1", "us-hs2")
    }
    assert {*game.pool} == {*pacific.pool} - {*game.pieces}
