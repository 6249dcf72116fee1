"""Sections 3 to 5: control, neutrals, the index and the turn; and diplomacy."""

import pytest

from tests.games.red_dragon_green_crescent.trial import NO_EVENT, RULES, Trial, refused

BOX = RULES.kit
THEIRS = "phase coalition; "
GC = {"scenario": "green-crescent"}
JAPAN_LEAVES, MYANMAR_LEAVES, PAKISTAN_LEAVES = (1, 1, 1), (1, 6, 6), (2, 1, 1)
FALLEN = "phase eurasian event; unit prc-mar1 at taiwan; "


def test_3_1_the_coalition_sets_up_first():
    trial = Trial(None, 1, 1, 1, 1).then()
    assert trial.asked == [("coalition", "set-up")]
    assert trial.coalition("ready").asked == [("eurasian", "set-up")]


@pytest.mark.parametrize(
    ("units", "control"),
    [
        ("twn-mar", "coalition"),
        ("prc-sam1", "eurasian"),
        ("twn-mar prc-mar1", "contested"),
        ("twn-f16", None),
    ],
)
def test_3_2_1_3_2_2_3_2_3_only_ground_units_give_control(units, control):
    position = f"unit {units} at taiwan; unit twn-sag1 at taiwan-strait astride taiwan"
    assert Trial(position).game.control("taiwan") == control


def test_3_2_4_control_goes_with_the_troops():
    trial = Trial(f"{THEIRS}unit us-inf1 at okinawa").coalition("airlift us-inf1 to honshu")
    assert trial.game.control("okinawa") is None


def test_3_2_5_nobody_controls_a_zone_and_fleets_may_share_it():
    trial = Trial("unit prc-sag1 at east-china-sea; unit us-sag1 at yellow-sea")
    assert trial.game.control("yellow-sea") is None
    assert trial.eurasian("move prc-sag1 to yellow-sea").game.at("yellow-sea") == ["prc-sag1", "us-sag1"]


@pytest.mark.parametrize(
    ("ships", "side"),
    [("prc-ss5", "eurasian"), ("us-sag5", "coalition"), ("prc-ss5 us-sag5", None), ("irn-sag", None)],
)
def test_3_2_6_3_2_7_the_gulf_goes_to_the_only_side_with_ships_there(ships, side):
    assert Trial(f"unit {ships} at persian-gulf", **GC).game.controller("persian-gulf") == side


def test_3_2_7_a_neutral_country_is_nobodys():
    assert Trial("unit us-mar2 psf-oma at oman", **GC).game.control("oman") is None


def test_3_2_8_3_2_10_home_areas_and_displays_need_no_garrison():
    allies = "nation eurasian ru ids vn thl myn bgl pkn irn; nation coalition ind; unit us-mar1 at myanmar"
    game = Trial(allies, scenario="combined").game
    eurasian = "russia north-china central-china south-china java vietnam thailand myanmar bangladesh sind baluchistan iran"
    coalition = "kyushu shikoku honshu hokkaido kolkata mumbai karwar madras"
    assert {area: side for area, side in game.controls().items() if side} == (
        dict.fromkeys(eurasian.split(), "eurasian") | dict.fromkeys(coalition.split(), "coalition")
    )
    assert game.control("us-bases") == game.control("nato-bases") == "coalition"


def test_3_2_9_unplayable_land_is_neither_entered_nor_attacked():
    position = "unit prc-inf1 prc-j16a at djibouti"
    assert refused(position, "move prc-inf1 to somalia", **GC) and refused(
        position, "strike prc-j16a at somalia", **GC
    )


def test_3_3_1_an_air_attack_is_an_intervention_and_costs_no_vp():
    trial = Trial("unit prc-h6a at south-china; unit ids-btmc at borneo", 6, 6).eurasian(
        "strike prc-h6a at borneo"
    )
    assert (trial.game.status["ids"], trial.game.vp) == ("coalition", 0)


@pytest.mark.parametrize(
    "target",
    [
        "luzon phl-corps1",
        "singapore sng-corps",
        "west-malaysia mly-west",
        "thailand thl-mech",
        "honshu jpn-inf",
    ],
)
def test_3_3_1_the_coalition_may_not_intervene_in_its_friends(target):
    area, unit = target.split()
    position = f"{THEIRS}nation neutral jpn; unit us-b2a at us-bases; unit {unit} at {area}"
    assert refused(position, f"strike us-b2a at {area}") == "3.3.1"


def test_3_3_1_the_eurasians_may_not_intervene_in_iran():
    position = "unit prc-h6a prc-gar-gwa at gwadar; unit irn-gar at bandar-abbas"
    assert refused(position, "strike prc-h6a at bandar-abbas", **GC) == "3.3.1"


def test_3_3_1_an_intervention_may_begin_at_bandar_abbas_but_not_in_iran_proper():
    position = f"{THEIRS}unit us-b2b at nato-bases; unit irn-gar at bandar-abbas; unit irn-inf at iran"
    assert refused(position, "strike us-b2b at iran", **GC) == "3.3.1"
    assert (
        Trial(position, 6, 6, **GC).coalition("strike us-b2b at bandar-abbas").game.status["irn"]
        == "eurasian"
    )
    assert Trial(f"nation eurasian irn; {position}", 1, **GC).coalition("strike us-b2b at iran").steps(
        "irn-inf"
    ) == [0]


def test_3_3_2_a_new_ally_brings_its_land_bases_and_forces():
    game = Trial(f"{THEIRS}unit phl-corps1 at luzon", 1).coalition("court phl").game
    assert game.usable("luzon", "coalition") and game.units_of("coalition") == ["phl-corps1"]


def test_3_3_2_3_3_8_only_a_nation_that_began_neutral_may_return():
    assert refused("list barred myn", "court myn") == "3.3.2"
    trial = Trial("phase eurasian event; nation coalition myn", *MYANMAR_LEAVES, 1).then()
    assert trial.game.status["myn"] == "neutral"
    assert trial.eurasian("court myn").game.status["myn"] == "eurasian"


def test_3_3_3_an_ally_won_by_an_event_sets_up_at_home():
    trial = Trial("unit phl-mar at luzon; unit phl-sag at sulu-sea", 1, 2, 3)
    trial.coalition("standing allies ask").eurasian("pass")
    assert trial.asked == [("coalition", "ally")]
    assert trial.refusal("coalition", "place phl-mar at taiwan").rule == "3.3.3"
    assert trial.refusal("coalition", "place phl-sag at yellow-sea").rule == "3.3.3"
    trial.coalition("place phl-mar at palawan", "place phl-sag at sulu-sea astride leyte", "ready")
    assert (trial.at("phl-mar"), trial.game.pieces["phl-sag"].astride) == ("palawan", "leyte")


def test_3_3_4_a_new_neutral_goes_home_and_shuts_its_bases():
    abroad = "unit jpn-f2 jpn-inf at okinawa; unit jpn-sag1 at sulu-sea; unit jpn-sag2 at north-pacific"
    trial = Trial(FALLEN + abroad, *JAPAN_LEAVES, *NO_EVENT).then()
    home = {"honshu", "kyushu", "shikoku", "hokkaido"}
    assert {trial.at("jpn-f2"), trial.at("jpn-inf")} <= home and trial.at("jpn-sag2") == "north-pacific"
    assert home & set(BOX.coasts[trial.at("jpn-sag1")]) and not trial.game.usable("honshu", "coalition")
    assert trial.eurasian("pass").refusal("coalition", "move jpn-sag2 to central-pacific")


@pytest.mark.parametrize(("garrison", "refuge"), [("us-gar-oki", "okinawa"), ("prc-mar2", "us-bases")])
def test_3_3_5_us_units_go_to_a_listed_base_that_the_coalition_controls(garrison, refuge):
    trial = Trial(f"{FALLEN}unit {garrison} at okinawa; unit us-f22 us-inf1 at kyushu", *JAPAN_LEAVES).then()
    assert trial.at("us-f22") == trial.at("us-inf1") == refuge


def test_3_3_5_chinese_units_go_home_and_a_minor_nations_are_lost():
    position = "phase eurasian event; nation eurasian myn thl; unit prc-ca1 thl-mech at myanmar"
    trial = Trial(position, *MYANMAR_LEAVES).then()
    assert (trial.at("prc-ca1"), trial.game.lost) == ("south-china", ["thl-mech"])


def test_3_3_5_on_map_a_us_aircraft_go_to_the_nato_display():
    position = "phase eurasian event; nation coalition pkn; unit us-f16a at baluchistan"
    assert Trial(position, *PAKISTAN_LEAVES, scenario="combined").then().at("us-f16a") == "nato-bases"


def test_3_3_6_a_ship_astride_a_new_neutral_stands_off_with_its_cargo():
    position = f"{FALLEN}unit us-ls1 at north-pacific astride honshu; unit us-mar1 aboard us-ls1"
    game = Trial(position, *JAPAN_LEAVES).then().game
    assert (game.where("us-ls1"), game.where("us-mar1")) == ("North Pacific Ocean", "aboard us-ls1")


def test_3_3_7_neutral_units_take_no_orders_and_are_no_target():
    position = "unit ru-sag1 prc-sag1 at sea-of-japan"
    assert refused(position, "move ru-sag1 to yellow-sea") and refused(
        position, "attack prc-sag1 at sea-of-japan"
    )


@pytest.mark.parametrize(
    ("seat", "nation", "needs"),
    [("eurasian", "ru", 2), ("eurasian", "irn", 3), ("coalition", "phl", 4), ("coalition", "psf", 2)],
)
def test_3_3_9_i_1_i_5_a_nation_joins_on_its_number_or_less(seat, nation, needs):
    for die, status in ((needs, seat), (needs + 1, "neutral")):
        trial = Trial(f"phase {seat}", die, scenario="combined")
        trial.send(seat, f"court {nation}")
        assert trial.game.status[nation] == status


def test_i_1_i_5_only_a_neutral_that_leans_your_way_can_be_courted():
    assert refused("track vp 0", "court phl") == refused("phase coalition", "court ru") == "3.3.9"
    assert refused("nation coalition thl", "court thl") == refused("track vp 0", "court irn") == "3.3"
    assert refused(f"{THEIRS}nation coalition pkn", "court ind", **GC) == "7.9.14"
    assert refused(f"{THEIRS}nation coalition ind", "court pkn", **GC) == "7.9.14"


@pytest.mark.parametrize(("die", "status"), [(5, "coalition"), (6, "neutral")])
def test_i_5_the_gulf_states_are_easier_to_win_against_iran(die, status):
    assert (
        Trial(f"{THEIRS}nation eurasian irn", die, **GC).coalition("court psf").game.status["psf"] == status
    )


@pytest.mark.parametrize(
    ("nations", "war"),
    [
        ("track vp 0", False),
        ("nation coalition ind", True),
        ("nation coalition ind; nation eurasian pkn", True),
    ],
)
def test_i_1_pakistan_goes_to_war_only_with_a_coalition_india(nations, war):
    game = Trial(nations, 3, **GC).eurasian("court pkn").game
    assert (game.status["pkn"], game.has("indo-pak-war")) == ("eurasian", war)


@pytest.mark.parametrize(
    ("troops", "vp"), [("unit prc-mar1 twn-mar", 6), ("unit twn-f16", 6), ("unit twn-mar", 0)]
)
def test_4_1_4_2_an_area_scores_once_and_until_the_enemy_controls_it(troops, vp):
    position = f"track vp 6; tally held eurasian-control:taiwan 6; {troops} at taiwan"
    assert Trial(position).eurasian("pass").game.vp == vp


def test_4_4_a_lasting_event_scores_once():
    crisis = (2, 4, 4)
    trial = Trial("phase eurasian event; unit us-sag5 at persian-gulf", *crisis, *crisis, *NO_EVENT, **GC)
    assert trial.eurasian("pass").coalition("pass").game.vp == -1


@pytest.mark.parametrize(("vp", "winner"), [(19, None), (20, "eurasian"), (-19, None), (-20, "coalition")])
def test_4_5_beyond_nineteen_the_game_ends_at_once(vp, winner):
    assert Trial(f"track vp {vp}", scenario="combined").eurasian("pass").winner == winner


def test_5_1_5_2_each_side_rolls_for_an_event_and_takes_one_op():
    trial = Trial("phase eurasian event", *NO_EVENT, *NO_EVENT, *NO_EVENT).then()
    assert (trial.asked, trial.told.count("No random event")) == ([("eurasian", "op")], 1)
    assert (trial.eurasian("pass").asked, trial.game.turn) == ([("coalition", "op")], 1)
    assert (trial.coalition("pass").asked, trial.game.turn) == ([("eurasian", "op")], 2)
    assert trial.told.count("No random event") == 3


def test_5_3_an_extra_op_follows_the_first_at_once():
    trial = Trial("phase eurasian event", 3, 2, 3, *NO_EVENT)
    assert trial.eurasian("pass").asked == [("eurasian", "op")]
    assert (trial.eurasian("pass").asked, trial.game.turn) == ([("coalition", "op")], 1)


@pytest.mark.parametrize("spare", [0, 1])
def test_5_4_the_combined_game_has_an_op_on_each_map_and_an_extra_one_on_either(spare):
    fleets = "unit prc-sag1 at yellow-sea; unit prc-sag6 at gulf-of-oman; unit prc-gar-gwa at gwadar"
    trial = Trial(f"phase eurasian op spare {spare}; {fleets}", *NO_EVENT, scenario="combined")
    trial.eurasian("move prc-sag1 to east-china-sea")
    if spare:
        trial.eurasian("move prc-sag1 to taiwan-strait")
    assert (
        trial.refusal(
            "eurasian", "move prc-sag1 to south-china-sea" if spare else "move prc-sag1 to yellow-sea"
        ).rule
        == "5.4"
    )
    assert trial.eurasian("move prc-sag6 to persian-gulf").asked == [("coalition", "op")]
