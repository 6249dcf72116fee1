"""Sections 1 and 2: the map and the pieces."""

import pytest

from pbem.engine.positions import PositionError
from tests.games.red_dragon_green_crescent.trial import RULES, Trial, refused

BOX = RULES.kit
THEIRS = "phase coalition; "
GC = {"scenario": "green-crescent"}


def test_1_3_1_7_a_side_gives_ops_to_its_own_units_and_its_allies():
    ships = "unit prc-sag1 us-sag1 ru-sag1 at sea-of-japan"
    assert (
        Trial(f"nation eurasian ru; {ships}").eurasian("move ru-sag1 to yellow-sea").at("ru-sag1")
        == "yellow-sea"
    )
    assert refused(ships, "move us-sag1 to yellow-sea")


def test_1_4_only_the_pool_and_the_markers_are_hidden():
    position = "unit prc-sag1 at yellow-sea; heap pool ru-su35 us-f22; hand eurasian prc-cyber"
    seen = RULES.visible(Trial(position, options="hyperwar").game, "coalition")
    assert "prc-sag1" in seen.pieces and seen.pool == ["us-f22"] and "prc-cyber" not in seen.hands["eurasian"]


def test_1_6_an_optional_op_needs_its_option():
    assert refused("track vp 0", "pick prc") == "8.4"


def test_2_1_a_unit_is_in_one_place():
    with pytest.raises(PositionError, match="two places"):
        Trial("unit us-f22 at honshu; heap pool us-f22")


def test_2_1_1_aircraft_stay_on_land_and_ships_at_sea():
    assert refused("unit prc-j16a at north-china", "rebase prc-j16a to yellow-sea")
    with pytest.raises(PositionError, match="astride"):
        Trial("unit prc-sag1 at north-china")
    assert {id for id, area in BOX.areas.items() if "solid" in area.tags} == {
        "spratly",
        "okinawa",
        "singapore",
    }
    assert not any(BOX.areas[id].stack for id in ("sri-lanka", "taiwan", "sakhalin"))
    assert all(BOX.areas[id].stack for id in ("djibouti", "bandar-abbas", "gwadar", "diego-garcia"))
    assert "west-malaysia" in BOX.land_links["singapore"]


def test_2_1_2_water_parts_the_japanese_islands_and_sakhalin():
    position = f"{THEIRS}unit jpn-inf at honshu"
    assert refused(position, "move jpn-inf to kyushu")
    assert Trial(position).coalition("airlift jpn-inf to kyushu").at("jpn-inf") == "kyushu"
    assert refused("nation eurasian ru; unit ru-mech at russia", "move ru-mech to sakhalin")
    assert Trial("nation neutral jpn; unit us-gar-oki at okinawa").game.control("okinawa") == "coalition"


def test_2_1_3_bandar_abbas_is_iranian_and_the_other_enclaves_chinese():
    trial = Trial("unit irn-inf at iran", scenario="gulf-crisis").eurasian("move irn-inf to bandar-abbas")
    assert trial.at("irn-inf") == "bandar-abbas"
    game = Trial("unit prc-gar-gwa at gwadar", **GC).game
    assert (game.control("gwadar"), game.control("baluchistan")) == ("eurasian", None)


def test_2_1_4_troops_enter_allied_or_invadable_land_and_aircraft_attack_any():
    position = (
        f"{THEIRS}unit us-abn us-f35a at okinawa; unit twn-mar at taiwan; unit prc-ca1 at central-china"
    )
    assert Trial(position).coalition("airlift us-abn to taiwan").at("us-abn") == "taiwan"
    assert refused(position, "drop us-abn to central-china") == "7.8.2"
    assert Trial(position, 1, 6).coalition("strike us-f35a at central-china").at("prc-ca1") is None


def test_2_1_5_a_display_borders_its_edge_and_is_closed_to_the_enemy():
    trial = Trial(f"{THEIRS}unit us-sag1 at us-bases").coalition("move us-sag1 to north-pacific")
    assert trial.at("us-sag1") == "north-pacific"
    position = "unit prc-ssn1 at north-pacific; unit prc-h6a at north-china; unit us-sag1 at us-bases"
    assert refused(position, "move prc-ssn1 to us-bases") == "2.1.5"
    assert refused(position, "strike prc-h6a at us-bases") == "2.1.5"
    assert set(BOX.sea_links["nato-bases"]) == {"gulf-of-aden", "africa-transit"}
    assert set(BOX.sea_links["africa-transit"]) == {"horn-of-africa", "nato-bases"}


def test_2_1_6_withdrawn_units_are_kept_apart_from_eliminated_ones():
    game = Trial("phase eurasian event; unit us-sag1 at yellow-sea", 3, 1, 2, 1).then().game
    assert (game.gone, game.lost) == (["us-sag1"], [])


def test_2_3_1_a_nation_is_named_by_its_code():
    assert refused("track vp 0", "court zz") == "2.3.1"


def test_2_3_5_only_light_brigades_go_to_sea_alone():
    position = "unit prc-inf1 prc-ca1 prc-mar-corps at north-china"
    assert Trial(position).eurasian("move prc-inf1 to yellow-sea").at("prc-inf1") == "yellow-sea"
    assert refused(position, "move prc-ca1 to yellow-sea") and refused(
        position, "move prc-mar-corps to yellow-sea"
    )
    heavy = {"armor", "mechanized", "combined-arms", "mech-marine", "sam"}
    for unit in BOX.units.values():
        if unit.cls == "ground" and not unit.option and "static" not in unit.tags:
            assert ("heavy" in unit.tags, "light" in unit.tags) == (
                unit.type in heavy,
                unit.type not in heavy,
            )


def test_2_3_6_a_regiment_is_a_brigade_and_a_corps_three():
    assert [BOX.units[id].bulk for id in ("us-sf1", "us-inf1", "prc-abn-corps")] == [1, 1, 3]


def test_2_3_7_ships_are_sorted_by_their_types():
    for id in BOX.ships:
        kind = BOX.units[id].type
        assert BOX.is_(id, "carrier") == (kind in ("CBG", "CVL", "CVN", "CVX", "CVD"))
        assert (BOX.units[id].steps == 2) == (kind in ("CVN", "CVX", "BBG"))  # 18.13 adds the BBG
        assert BOX.is_(id, "amph") or kind not in ("LS", "LCS", "XSG")


@pytest.mark.parametrize(("die", "steps"), [(3, 0), (4, 1)])
def test_2_3_8_a_die_at_or_under_the_factor_hits(die, steps):
    trial = Trial("unit prc-ss1 us-sag1 at yellow-sea", die, 6).eurasian("attack prc-ss1 at yellow-sea")
    assert trial.steps("us-sag1") == [steps]


@pytest.mark.parametrize(("state", "steps", "vp"), [("", 1, 0), (" is reduced", 0, 2)])
def test_2_3_9_4_3_a_hit_takes_a_step_and_only_the_last_scores(state, steps, vp):
    trial = Trial(f"unit prc-ss1 at yellow-sea; unit us-cvn2 at yellow-sea{state}", 1, 6)
    assert trial.eurasian("attack prc-ss1 at yellow-sea").steps("us-cvn2") == [steps] and trial.game.vp == vp


def test_2_3_10_a_carrier_is_a_ship_and_no_air_unit():
    assert refused("unit prc-cv2 at yellow-sea", "rebase prc-cv2 to north-china")


def test_2_3_11_a_stealth_unit_fires_first():
    trial = Trial(f"{THEIRS}unit us-ssgn1 prc-sag1 at yellow-sea", 1).coalition(
        "attack us-ssgn1 at yellow-sea"
    )
    assert trial.steps("us-ssgn1", "prc-sag1") == [1, 0]


def test_2_3_12_a_static_unit_neither_moves_nor_is_carried():
    assert refused(f"{THEIRS}unit psf-kuw at kuwait", "move psf-kuw to saudi-arabia", scenario="gulf-crisis")
    position = f"{THEIRS}unit twn-corps1 at taiwan; unit us-ls1 at taiwan-strait astride taiwan"
    assert refused(position, "move us-ls1 to east-china-sea load twn-corps1")


def test_2_3_13_a_hypersonic_weapon_strikes_once():
    trial = Trial("unit prc-hs1 at eurasian-bases; unit us-sag1 at mariana-sea", 1)
    assert trial.eurasian("launch prc-hs1 at mariana-sea").steps("prc-hs1", "us-sag1") == [0, 0]


@pytest.mark.parametrize(("die", "steps"), [(1, 0), (2, 1)])
def test_2_6_modifiers_add_up_and_a_one_stays_a_one(die, steps):
    """A factor of 3, with +1 for stealth and +1 for jamming."""
    position = "markers open-ended jam-eurasian; unit prc-ssn1 us-ssgn1 at yellow-sea"
    assert Trial(position, 6, die).eurasian("attack prc-ssn1 at yellow-sea").steps("us-ssgn1") == [steps]


def test_2_7_a_neutral_unit_is_not_drawn():
    assert refused("heap pool ru-su35", "reinforce") == "2.7"
    trial = Trial("heap pool ru-su35 prc-j7", 6, 1).eurasian("reinforce")
    assert trial.at("prc-j7") and trial.game.pool == ["ru-su35"]
