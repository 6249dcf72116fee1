"""Each Op that moves units or brings them on."""

import pytest

from tests.games.red_dragon_green_crescent.cases import Case
from tests.games.red_dragon_green_crescent.trial import Trial

THEIRS = "phase coalition; "


def test_op_a_1_aircraft_of_one_place_and_one_range_fly_to_one_base():
    case = Case("unit prc-j16a prc-j16b prc-h6a at south-china; unit prc-j7 at central-china")
    assert case("rebase prc-j16a prc-j16b to north-china") == case("rebase prc-h6a to north-china") == "A-1"
    assert case("rebase prc-j16a prc-j7 to north-china") == "7.0"
    assert case("rebase prc-j16a prc-h6a to north-china") == "1.2"


@pytest.mark.parametrize(("scenario", "verdict"), [("indo-pak", "A-1"), ("sino-pak", "15.2")])
def test_op_a_1_enters_and_leaves_the_war_display(scenario, verdict):
    case = Case("unit ind-su30a at indo-pak-front; unit pkn-f16 at sind", scenario)
    assert [case("rebase pkn-f16 to indo-pak-front"), case("rebase ind-su30a to mumbai")] == ["A-1", verdict]


def test_op_n_1_crosses_one_ocean_zone_that_holds_no_enemy():
    case = Case("unit us-sag1 at central-pacific; unit prc-ssn1 at mariana-sea")
    assert case("transit us-sag1 to south-china-sea via north-philippine-sea") == "N-1"
    for rest in ("south-philippine-sea via mariana-sea", "taiwan-strait via east-china-sea", "taiwan"):
        assert case(f"transit us-sag1 to {rest}") == "8.0"


def test_op_n_1_keeps_cargo_within_its_own_waters_on_the_way():
    case = Case("nation coalition phl; unit us-ls1 at north-philippine-sea; unit phl-mar aboard us-ls1")
    assert case("transit us-ls1 to south-philippine-sea via central-philippine-sea") == "N-1"
    assert case("transit us-ls1 to south-philippine-sea via mariana-sea") == "7.9.6"


def test_op_n_2_sails_one_link_or_leaves_by_malacca_in_the_campaign():
    trial = Trial("unit prc-sag1 at yellow-sea").eurasian("move prc-sag1 to east-china-sea astride okinawa")
    assert trial.game.where("prc-sag1") == "East China Sea, astride Okinawa"
    position = "unit us-sag1 at malacca-strait"
    assert Case(position, "green-crescent")("move us-sag1 to exit") == "N-2"
    assert Case(position)("move us-sag1 to exit") == "15.5"


def test_op_n_7_moves_three_submarines_one_zone_each():
    case = Case("unit prc-ssn1 prc-ssn2 prc-sag1 at yellow-sea; unit prc-ss1 prc-ss2 at taiwan-strait")
    game = case.op("patrol prc-ssn1 prc-ssn2 prc-ss1 to north-pacific sea-of-japan south-china-sea").game
    assert [game.pieces[id].area for id in ("prc-ssn2", "prc-ss1")] == ["sea-of-japan", "south-china-sea"]
    assert case("patrol prc-ssn1 prc-ssn2 prc-ss1 prc-ss2 to east-china-sea") == "8.0"
    assert [case("patrol prc-sag1 to east-china-sea"), case("patrol prc-ss1 to yellow-sea")] == ["8.0", "9.2"]


def test_op_n_8_gathers_ships_from_adjacent_zones():
    case = Case(
        "unit prc-sag1 at yellow-sea; unit prc-sag2 at taiwan-strait; unit prc-sag3 at south-china-sea"
    )
    assert case("gather prc-sag1 prc-sag2 to east-china-sea") == "N-8"
    assert case("gather prc-sag1 prc-sag3 to east-china-sea") == "9.2"


@pytest.mark.parametrize("verb", ["move", "gather", "patrol"])
@pytest.mark.parametrize("level", [1, 2])
def test_op_n_9_mines_take_one_shot_a_level_however_the_ships_come_in(verb, level):
    subs = ("us-ssn1", "us-ssn2", "us-ssn3")
    trial = Trial(
        f"{THEIRS}track mines {level}; unit {' '.join(subs)} at gulf-of-oman",
        *[1] * 8,
        scenario="gulf-crisis",
    )
    assert sum(trial.coalition(f"{verb} {' '.join(subs)} to persian-gulf").steps(*subs)) == 3 - level


@pytest.mark.parametrize(("die", "level"), [(3, 1), (4, 0)])
def test_op_n_9_lays_mines_on_1_to_3(die, level):
    trial = Trial("track mines 0; unit irn-fac at persian-gulf", die, scenario="gulf-crisis")
    assert trial.eurasian("mine irn-fac").game.mines == level


def test_op_n_9_needs_iran_a_ship_in_the_gulf_and_room_for_more_mines():
    ships = "unit prc-sag1 at persian-gulf; unit prc-sag2 at gulf-of-oman"
    case = Case(f"nation eurasian irn; {ships}")
    assert [case("mine prc-sag1"), case("mine prc-sag2")] == ["N-9", "8.0"]
    assert (
        Case(ships)("mine prc-sag1")
        == Case(f"nation eurasian irn; track mines 2; {ships}")("mine prc-sag1")
        == "8.0"
    )


@pytest.mark.parametrize(
    ("ship", "die", "level"), [("us-sag1", 4, 1), ("us-sag1", 3, 2), ("us-mw", 3, 1), ("us-mw", 2, 2)]
)
def test_op_n_10_clears_a_level_on_4_or_more_and_a_sweeper_adds_one(ship, die, level):
    trial = Trial(f"{THEIRS}track mines 2; unit {ship} us-ssn1 at persian-gulf", die, scenario="gulf-crisis")
    assert trial.refusal("coalition", "clear us-ssn1").rule == "8.0"
    assert trial.coalition(f"clear {ship}").game.mines == level


def test_op_g_1_marches_one_link_and_fights_only_if_told_to():
    case = Case(
        "nation coalition psf; nation eurasian irn; unit us-mech at kuwait; unit irn-inf at saudi-arabia"
    )
    march, attack = (
        case.op(line) for line in ("move us-mech to saudi-arabia", "attack us-mech at saudi-arabia")
    )
    assert (march.row.id, march.battle, attack.row.id, attack.battle.attackers) == (
        "G-1",
        None,
        "G-1",
        ["us-mech"],
    )


def test_op_g_3_crosses_only_the_units_own_home_areas():
    case = Case("nation eurasian ru; unit prc-ca1 ru-mech at south-china")
    assert case("move prc-ca1 to north-china") == "G-3"
    assert case("move prc-ca1 to russia op g-3") == case("move ru-mech to north-china op g-3") == "8.0"


def test_op_g_4_flies_three_light_brigades_between_usable_bases():
    case = Case(
        "unit us-mar1 us-mar2 us-mar3 us-mar4 at us-bases; unit us-inf1 at shikoku; "
        "unit twn-corps1 prc-mar1 at taiwan; last coalition taiwan"
    )
    assert case("airlift us-mar1 us-mar2 us-mar3 to nato-bases") == "G-4"
    assert case("airlift us-mar1 us-mar2 us-mar3 us-mar4 to honshu") == "8.0"
    assert case("airlift us-mar1 to okinawa") == case("airlift us-inf1 to honshu") == "7.7"
    assert case.op("airlift us-mar1 to taiwan").compulsory


def test_op_g_5_flies_one_heavy_brigade_or_light_corps_of_a_great_power():
    case = Case(
        "unit us-mech us-arm aus-ca at us-bases; unit nato-div at nato-bases; unit prc-mar-corps at south-china"
    )
    assert case("airlift us-mech to honshu") == case("airlift prc-mar-corps to north-china") == "G-5"
    for line in (
        "airlift us-mech us-arm to honshu",
        "airlift aus-ca to honshu",
        "airlift nato-div to africa-transit",
    ):
        assert case(line) == "8.0"


def test_op_g_6_drops_paratroops_three_links_and_air_assault_troops_two():
    case = Case("unit prc-sf1 prc-aslt prc-abn-corps prc-inf1 at south-china")
    assert case("drop prc-sf1 to okinawa") == case("drop prc-aslt to taiwan") == "G-6"
    for line in (
        "prc-sf1 to marianas",
        "prc-aslt to okinawa",
        "prc-inf1 to taiwan",
        "prc-abn-corps prc-sf1 to taiwan",
    ):
        assert case(f"drop {line}") == "8.0"
    assert Case("unit prc-sf1 at south-china; unit us-sam at taiwan")("drop prc-sf1 to taiwan") == "10.10.2"


def test_op_g_7_adds_aircraft_of_one_base_to_the_battle_of_a_drop():
    case = Case("unit prc-sf1 prc-j16a at south-china; unit prc-j7 at north-china; unit twn-corps1 at taiwan")
    op = case.op("drop prc-sf1 to taiwan air prc-j16a")
    assert (op.row.id, op.battle.attackers) == ("G-7", ["prc-sf1", "prc-j16a"])
    assert case("drop prc-sf1 to taiwan air prc-j7") == "9.4"
    assert case("drop prc-sf1 to spratly air prc-j16a") == "10.1"


def test_op_g_8_sails_one_link_from_the_coast_and_lands_in_a_later_op():
    case = Case("unit prc-mar1 at south-china; unit prc-mar2 at south-china-sea")
    assert case("move prc-mar1 to east-china-sea") == case("move prc-mar2 land taiwan") == "G-8"
    assert case("move prc-mar1 to yellow-sea") == "9.2"
    assert case("move prc-mar1 prc-mar2 land spratly") == "9.11"


def test_op_g_9_unloads_some_cargo_where_there_is_no_base():
    trial = Trial(f"{THEIRS}unit us-ls1 at central-pacific; unit us-mech us-arm aboard us-ls1")
    trial.coalition("move us-ls1 to north-pacific astride shikoku unload us-mech")
    assert ("Op G-9" in trial.told, trial.at("us-mech"), trial.game.cargo("us-ls1")) == (
        True,
        "shikoku",
        ["us-arm"],
    )


def test_op_g_10_takes_only_prc_troops_over_the_border_of_an_allied_myanmar():
    troops = "nation eurasian ru; unit prc-ca1 ru-mech at south-china; unit prc-ca2 at myanmar"
    case = Case(f"nation eurasian myn; {troops}")
    assert case("move prc-ca1 to myanmar") == case("move prc-ca2 to south-china") == "G-10"
    assert (
        case("move ru-mech to myanmar")
        == Case(f"nation coalition myn; {troops}")("move prc-ca1 to myanmar")
        == "9.14"
    )


@pytest.mark.parametrize(
    ("die", "change", "count"), [(1, 0, 1), (2, 0, 1), (3, 0, 2), (5, 0, 3), (1, -1, 0), (6, 1, 3)]
)
def test_op_l_1_draws_half_the_modified_die_rounded_up(die, change, count):
    position = f"heap pool prc-ca1 prc-ca2 prc-ca3 prc-arm ru-mech; tally modifier eurasian {change}"
    game = Trial(position, die, 1, 1, 1).eurasian("reinforce").game
    assert (len(game.at("central-china")), "ru-mech" in game.pool) == (count, True)


@pytest.mark.parametrize(
    ("scenario", "places"),
    [("red-dragon", ["us-bases", "us-bases"]), ("combined", ["us-bases", "nato-bases"])],
)
def test_op_l_2_brings_units_to_their_displays(scenario, places):
    trial = Trial(f"{THEIRS}heap pool us-sag1 nato-sag1", 3, 1, 1, scenario=scenario).coalition("reinforce")
    assert [trial.at("us-sag1"), trial.at("nato-sag1")] == places


def test_op_l_3_gives_one_ship_its_step_back():
    trial = Trial(f"{THEIRS}unit us-cvn1 us-cvn2 at us-bases is reduced; unit us-cvn3 at us-bases")
    assert [
        trial.refusal("coalition", f"repair {ships}").rule for ships in ("us-cvn1 us-cvn2", "us-cvn3")
    ] == ["8.0", "10.4"]
    assert trial.coalition("repair us-cvn1").steps("us-cvn1", "us-cvn2") == [2, 1]


def test_op_l_4_refits_troops_at_an_uncontested_base():
    position = "unit twn-corps1 at taiwan is reduced"
    assert Trial(THEIRS + position).coalition("repair twn-corps1").steps("twn-corps1") == [2]
    assert Case(f"{position}; unit prc-mar1 at taiwan")("repair twn-corps1") == "7.7"


def test_op_l_5_replaces_two_plain_one_step_units_three_times():
    lost = "heap lost prc-ca1 prc-ca2 prc-ca3 prc-cv1 prc-mar-corps prc-gar-gwa"
    game = Trial(lost).eurasian("replace prc-ca1 prc-ca2").game
    assert (game.at("central-china"), len(game.lost)) == (["prc-ca1", "prc-ca2"], 4)
    case = Case(lost)
    assert case("replace prc-ca1 prc-ca2 prc-ca3") == "8.0"
    assert {case(f"replace {id}") for id in ("prc-cv1", "prc-mar-corps", "prc-gar-gwa", "prc-arm")} == {
        "2.3.9"
    }
    assert Case(f"{lost}; tally used eurasian:l-5 3")("replace prc-ca1") == "8.4"


def test_op_l_6_replaces_two_units_of_the_main_coalition_nations():
    case = Case("heap lost us-sag1 jpn-sag1 twn-sag1")
    assert [case("replace us-sag1 jpn-sag1"), case("replace us-sag1 twn-sag1")] == ["L-6", "8.0"]


def test_op_l_7_replaces_one_unit_of_another_nation_at_war():
    case = Case("unit twn-corps1 at taiwan; heap lost twn-sag1 twn-f16 phl-sag")
    assert [case(f"replace {ids}") for ids in ("twn-f16", "twn-f16 twn-sag1", "phl-sag")] == [
        "L-7",
        "8.0",
        "2.3.9",
    ]


def test_op_x_7_is_the_only_way_from_the_homelands_to_iran_and_takes_one_unit():
    case = Case(
        "unit irn-inf ru-mech at iran; unit prc-j16a prc-j16b prc-inf1 at south-china; "
        "unit prc-ca1 prc-ca2 at eurasian-bases",
        options="rdgc.v5",
    )
    for line in ("rebase prc-j16a to iran", "move prc-inf1 to iran", "move ru-mech to russia"):
        assert case(line) == "X-7"
    for line in (
        "rebase prc-j16a prc-j16b to iran",
        "airlift prc-inf1 to iran",
        "move prc-ca1 prc-ca2 to iran",
    ):
        assert case(line) == "9.15"
