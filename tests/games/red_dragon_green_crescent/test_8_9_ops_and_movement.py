"""Sections 8 and 9, and each Op that moves units or brings them on."""

import pytest

from pbem.games.red_dragon_green_crescent import ops
from pbem.orders import Illegal, Unreadable
from tests.games.red_dragon_green_crescent.cases import Case
from tests.games.red_dragon_green_crescent.trial import RULES, Trial

THEIRS = "phase coalition; "


def test_8_1_only_a_joint_op_mixes_classes_and_some_ops_belong_to_one_side():
    case = Case("unit prc-sag1 us-sag1 at taiwan-strait; unit prc-j16a at south-china")
    assert case("attack prc-sag1 at taiwan-strait air prc-j16a") == "J-3"
    assert case("move prc-sag1 prc-j16a to east-china-sea") == "8.0"
    assert case("mine us-sag1") == case("clear prc-sag1") == "8.4"


def test_8_2_an_op_is_for_one_map_though_ships_and_aircraft_cross_over():
    case = Case("unit us-ssn1 at yellow-sea; unit us-ssn2 at arabian-sea; unit us-f15 at honshu")
    assert case("patrol us-ssn1 us-ssn2 to east-china-sea gulf-of-oman") == "8.0"
    assert case.op("rebase us-f15 to nato-bases").maps == "b"


@pytest.mark.parametrize(("options", "verdict"), [("", "8.4"), ("nuclear", "X-6")])
def test_8_3_an_optional_op_needs_its_option(options, verdict):
    assert (
        Case("unit us-sag1 at yellow-sea", options=options)("nuke prc at yellow-sea", "eurasian") == verdict
    )


def test_8_4_an_op_is_announced_and_may_be_repeated_unless_it_has_a_limit():
    trial = Trial(f"{THEIRS}unit ind-sag1 at arabian-sea", scenario="indo-pak")
    trial.coalition("move ind-sag1 to laccadive-sea", "move ind-sag1 to coromandel-coast").eurasian("pass")
    assert trial.told_to("eurasian").count("Coalition Op N-2") == 2
    position = "unit twn-corps1 at taiwan; unit prc-sag1 at taiwan-strait"
    assert Case(position)("barrage twn at taiwan-strait", "coalition") == "G-12"
    assert (
        Case(f"{position}; tally used coalition:g-12 1")("barrage twn at taiwan-strait", "coalition") == "8.4"
    )


def test_9_1_a_static_unit_neither_marches_nor_flies_nor_is_carried():
    case = Case(
        "nation coalition psf; unit psf-kuw at kuwait; unit us-gar-guam at marianas; "
        "unit us-ls1 at mariana-sea astride marianas"
    )
    for line in (
        "move psf-kuw to saudi-arabia",
        "airlift us-gar-guam to honshu",
        "move us-ls1 load us-gar-guam",
    ):
        assert case(line) == "9.1"


def test_9_2_ships_go_to_an_adjacent_zone_and_skip_none():
    case = Case("unit prc-sag1 at taiwan-strait")
    assert [case(f"move prc-sag1 to {zone}") for zone in ("south-china-sea", "sulu-sea")] == ["N-2", "9.2"]


@pytest.mark.parametrize(
    ("troops", "verdict"),
    [("prc-j16a", "9.3"), ("us-mar1", "9.3"), ("prc-mar1", "N-2"), ("us-mar1 prc-mar1", "N-2")],
)
def test_9_3_a_skip_move_needs_friendly_troops_on_the_island(troops, verdict):
    assert (
        Case(f"unit {troops} at spratly; unit prc-sag1 at south-china-sea")("move prc-sag1 to natuna-sea")
        == verdict
    )


def test_9_3_a_dotted_island_blocks_nothing():
    case = Case("unit us-gar-guam at marianas; unit prc-sag1 at mariana-sea")
    assert case("move prc-sag1 to south-philippine-sea") == "N-2"


def test_9_4_aircraft_need_an_area_with_a_base():
    case = Case("unit jpn-f2 at honshu")
    assert [case(f"rebase jpn-f2 to {to}") for to in ("kyushu", "shikoku", "sea-of-japan")] == [
        "A-1",
        "7.7",
        "7.7",
    ]


def test_9_4_1_from_the_eurasian_display_only_russian_bombers_reach_both_maps():
    case = Case(
        "nation eurasian ru; unit ru-tu22 prc-h6a at eurasian-bases; unit us-sag1 at arabian-sea; unit us-sag2 at timor-sea"
    )
    assert [case(f"strike ru-tu22 at {zone}") for zone in ("arabian-sea", "timor-sea")] == ["A-5", "A-5"]
    assert [case(f"strike prc-h6a at {zone}") for zone in ("arabian-sea", "timor-sea")] == ["9.4", "A-5"]


def test_9_4_2_short_range_aircraft_only_rebase_from_a_display():
    case = Case("unit us-f15 at us-bases; unit prc-sag1 at north-pacific")
    assert [case("strike us-f15 at north-pacific"), case("rebase us-f15 to honshu")] == ["9.4.2", "A-1"]


@pytest.mark.parametrize(("myanmar", "verdict"), [("neutral", "9.4"), ("coalition", "A-3")])
def test_9_4_2_short_range_aircraft_cross_enemy_land_but_not_neutral_land(myanmar, verdict):
    case = Case(f"nation {myanmar} myn; unit prc-j16a at south-china; unit us-sag1 at andaman-sea")
    assert case("strike prc-j16a at andaman-sea") == verdict


def test_9_5_a_ship_goes_astride_a_coast_of_its_zone_and_stays_in_the_zone():
    case = Case("unit prc-sag1 at taiwan-strait; unit prc-sag2 at south-china-sea")
    game = case.op("move prc-sag1 astride taiwan").game
    assert game.at("taiwan") == game.at("taiwan-strait") == ["prc-sag1"]
    assert case("move prc-sag1 to taiwan-strait astride okinawa") == "9.5"
    assert case("move prc-sag2 astride luzon") == "3.3"


def test_9_5_a_static_ship_only_closes_with_the_coast_or_leaves_it():
    case = Case("nation eurasian irn; unit irn-fac at persian-gulf astride iran")
    assert [case(f"move irn-fac to {zone}") for zone in ("persian-gulf", "gulf-of-oman")] == ["N-2", "9.1"]


def test_9_6_aircraft_flee_a_captured_base_but_not_a_contested_one():
    position = "unit prc-mar1 at east-china-sea; unit us-f15 at okinawa; unit prc-j16a at central-china"
    trial = Trial(position).eurasian("move prc-mar1 land okinawa")
    assert (trial.at("us-f15") in ("honshu", "kyushu", "us-bases"), trial.rolls) == (True, [])
    assert Trial("unit us-mar1 us-f15 prc-mar1 at okinawa").eurasian("pass").at("us-f15") == "okinawa"


def test_9_7_troops_march_to_an_adjacent_area_and_not_over_water():
    case = Case("nation coalition psf; unit us-mech at kuwait; unit jpn-inf at honshu")
    assert case("move us-mech to saudi-arabia") == "G-1"
    assert case("move jpn-inf to kyushu") == "9.7"


def test_9_8_only_a_light_brigade_goes_at_sea_and_only_from_a_base():
    case = Case("unit prc-inf1 prc-ca1 prc-mar-corps at south-china; unit jpn-inf at shikoku")
    assert case.op("move prc-inf1 to taiwan-strait").game.factors("prc-inf1") == (0, 0, 0, 0)
    assert case("move jpn-inf to north-pacific") == "9.8"
    assert case("move prc-ca1 to taiwan-strait") == case("move prc-mar-corps to taiwan-strait") == "8.0"


def test_9_8_a_side_has_three_units_at_sea_on_each_map_and_a_small_nation_one():
    case = Case(
        "nation coalition pkn; unit us-mar1 us-mar2 us-mar3 at north-pacific; unit jpn-mar at honshu; "
        "unit us-mar4 at nato-bases; unit pkn-mar at arabian-sea; unit pkn-inf at sind"
    )
    assert case("move us-mar4 to gulf-of-aden") == "G-8"
    assert case("move jpn-mar to north-pacific") == case("move pkn-inf to arabian-sea") == "9.8"


def test_9_8_a_unit_at_sea_lands_only_at_a_working_base():
    case = Case("unit jpn-mar at north-pacific; list fallout kyushu")
    assert [case(f"move jpn-mar land {area}") for area in ("honshu", "shikoku", "kyushu")] == [
        "G-8",
        "9.8",
        "9.8",
    ]


def test_9_9_an_amph_loads_from_the_coast_that_it_is_astride_up_to_its_capacity():
    case = Case(
        "unit us-lcs at north-pacific astride shikoku; unit us-ls1 at north-pacific; unit us-mech us-arm at shikoku"
    )
    assert case.op("move us-lcs to yellow-sea load us-mech").game.pieces["us-mech"].area == "yellow-sea"
    assert case("move us-lcs load us-mech us-arm") == case("move us-ls1 load us-mech") == "9.9"


def test_9_9_cargo_neither_fires_nor_is_fired_at_and_sinks_with_its_ship():
    position = "unit us-ls1 prc-ssn1 at yellow-sea; unit us-mech aboard us-ls1"
    shots = ops.shots_of(Case(position).op("attack prc-ssn1 at yellow-sea"))
    assert not any("us-mech" in (shot.unit, shot.target) for shot in shots)
    assert Trial(position, 1, 6).eurasian("attack prc-ssn1 at yellow-sea").steps("us-ls1", "us-mech") == [
        0,
        0,
    ]


def test_9_10_troops_ashore_fire_at_an_amph_that_lands_even_without_a_battle():
    case = Case(
        "unit twn-corps1 prc-mar1 at taiwan; unit prc-ls1 at taiwan-strait; unit prc-ca1 aboard prc-ls1"
    )
    shots = ops.shots_of(case.op("invade prc-ls1 at taiwan battle no"))
    assert [(shot.unit, shot.target) for shot in shots] == [("twn-corps1", "prc-ls1")]
    assert case("move prc-ls1 land taiwan") == "10.1"


def test_9_8_9_16_a_brigade_puts_to_sea_and_enters_a_display_in_one_op():
    case = Case("unit us-mar1 at nato-bases")
    op = case.op("move us-mar1 to africa-transit")
    assert (op.row.id, op.game.pieces["us-mar1"].area) == ("G-8", "africa-transit")
    assert not op.game.is_at_sea("us-mar1")


def test_9_5_astride_takes_in_every_ship_and_a_landing_only_the_transports():
    case = Case("unit us-ls1 us-sag1 at taiwan-strait; unit us-mar1 aboard us-ls1; unit twn-corps1 at taiwan")
    for clause, escort in (("astride", "taiwan"), ("land", "")):
        pieces = case.op(f"move us-ls1 us-sag1 {clause} taiwan").game.pieces
        assert (pieces["us-ls1"].astride, pieces["us-sag1"].astride) == ("taiwan", escort)


def test_8_0_a_unit_of_the_wrong_kind_is_told_what_the_op_takes():
    case = Case("unit prc-h6a at south-china; unit twn-corps1 at taiwan")
    with pytest.raises(Illegal, match="is not for prc-h6a: it takes short range air units"):
        case.op("strike prc-h6a at taiwan op a-3")


@pytest.mark.parametrize("verb", ["attack", "strike", "raid", "invade", "shock", "subvert", "launch"])
@pytest.mark.parametrize("words", ["taiwan with prc-ls1", "Taiwan", "prc-ls1 taiwan"])
def test_an_attack_with_its_target_out_of_place_is_shown_the_form(verb, words):
    with pytest.raises(Unreadable, match='your units, and then "at taiwan"'):
        RULES.language.parse(f"{verb} {words}")


def test_9_11_only_the_flotilla_loads_and_lands_at_once_with_prc_troops_to_or_from_taiwan():
    case = Case(
        "nation eurasian ru; unit prc-acf prc-ls1 at taiwan-strait astride south-china; "
        "unit prc-mar-corps ru-mech at south-china"
    )
    assert case("invade prc-acf at taiwan load prc-mar-corps") == "J-4"
    for line in (
        "move prc-ls1 load prc-mar-corps land taiwan",
        "move prc-acf to east-china-sea",
        "move prc-acf load ru-mech",
        "invade prc-acf at central-china load prc-mar-corps",
    ):
        assert case(line) == "9.11"
    back = Case("unit prc-acf at taiwan-strait astride taiwan; unit prc-ca1 at taiwan")
    assert back("invade prc-acf at south-china load prc-ca1") == "J-4"


def test_9_12_special_forces_are_light_airborne_and_stealthy():
    case = Case("unit prc-sf1 at south-china; unit twn-corps1 at taiwan")
    assert [case("airlift prc-sf1 to north-china"), case("move prc-sf1 to taiwan-strait")] == ["G-4", "G-8"]
    assert [shot.unit for shot in ops.shots_of(case.op("drop prc-sf1 to taiwan")) if shot.first] == [
        "prc-sf1"
    ]


def test_9_13_a_base_supports_four_prc_units_with_its_garrison_and_a_corps_is_three():
    case = Case(
        "nation eurasian ru; unit prc-gar-gwa at gwadar; unit ru-sag1 ru-sag2 prc-sag1 at bay-of-bengal; "
        "unit prc-sag2 prc-sag3 prc-sag4 ru-ssn1 at andaman-sea; unit prc-abn-corps at south-china"
    )
    assert case("move prc-sag2 prc-sag3 ru-ssn1 to bay-of-bengal") == "N-2"
    assert case("move prc-sag2 prc-sag3 prc-sag4 to bay-of-bengal") == "9.13"
    assert case("airlift prc-abn-corps to gwadar") == "9.13"


def test_9_13_a_base_without_troops_supports_nobody():
    trial = Trial("unit prc-j16a at gwadar; unit prc-sag1 at arabian-sea", scenario="green-crescent")
    assert trial.eurasian("pass").steps("prc-j16a", "prc-sag1") == [0, 0]


def test_9_14_an_allied_myanmar_takes_four_prc_units_of_any_class():
    case = Case(
        "nation eurasian myn; unit prc-ca1 prc-ca2 prc-j7 at myanmar; unit prc-j16a prc-j16b at south-china; "
        "unit prc-sag1 prc-sag2 at andaman-sea"
    )
    assert [case("rebase prc-j16a to myanmar"), case("move prc-sag1 astride myanmar")] == ["A-1", "N-2"]
    assert (
        case("rebase prc-j16a prc-j16b to myanmar")
        == case("move prc-sag1 prc-sag2 astride myanmar")
        == "9.14"
    )


def test_9_15_without_a_variant_the_way_into_iran_is_by_sea():
    case = Case("nation eurasian irn ru; unit ru-mech at eurasian-bases; unit ru-mar at gulf-of-oman")
    assert [case("move ru-mech to iran"), case("move ru-mar land bandar-abbas")] == ["9.15", "G-8"]


def test_9_16_a_blocked_canal_sends_ships_round_africa_and_stops_no_aircraft():
    position = "unit us-sag1 us-mar1 us-f15 at nato-bases; unit us-sag2 at africa-transit; unit nato-gar-dg at diego-garcia"
    assert Case(position)("move us-sag1 us-mar1 to gulf-of-aden") == "G-8"
    case = Case(f"{position}; markers suez-blocked")
    assert case("move us-sag1 to gulf-of-aden") == case("move us-mar1 to gulf-of-aden") == "9.16"
    assert case("move us-sag1 us-mar1 to africa-transit") == "G-8"
    assert [case("move us-sag1 to horn-of-africa"), case("move us-sag2 to horn-of-africa")] == ["9.2", "N-2"]
    assert [case("rebase us-f15 to diego-garcia"), case("airlift us-mar1 to diego-garcia")] == ["A-1", "G-4"]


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
