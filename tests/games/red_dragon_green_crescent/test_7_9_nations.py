"""7.9: the national restrictions."""

import pytest

from tests.games.red_dragon_green_crescent.cases import Case

KOREAS = "nation coalition sk; nation eurasian nk; "
PRC_BASES = "unit prc-gar-gwa at gwadar; unit prc-gar-chi at chittagong; "


def test_7_9_1_china_acts_with_russia_on_either_map():
    case = Case(f"nation eurasian ru; {PRC_BASES}unit prc-sag1 ru-sag1 at andaman-sea")
    assert case("move prc-sag1 ru-sag1 to bay-of-bengal") == "N-2"


def test_7_9_2_russian_aircraft_base_only_at_home_in_china_and_with_two_allies():
    position = f"nation eurasian ru; {PRC_BASES}unit ru-su27 at russia; unit prc-inf1 at bandar-abbas; "
    case = Case(f"nation eurasian irn; {position}")
    assert [case(f"rebase ru-su27 to {base}") for base in ("south-china", "bandar-abbas", "gwadar")] == [
        "A-1",
        "A-1",
        "7.9.2",
    ]
    assert Case(f"nation coalition irn; {position}")("rebase ru-su27 to bandar-abbas") == "7.9.2"


def test_7_9_2_russia_acts_with_china_or_iran_but_not_with_both():
    case = Case(f"nation eurasian ru irn; {PRC_BASES}unit prc-sag1 ru-sag1 irn-sag at gulf-of-oman")
    assert case("move ru-sag1 irn-sag to persian-gulf") == "N-2"
    assert case("move ru-sag1 irn-sag prc-sag1 to persian-gulf") == "7.5"


def test_7_9_3_before_the_war_only_the_patrons_enter_korea_and_attack_only_its_waters():
    case = Case(
        "nation eurasian ru; unit us-inf1 jpn-inf at honshu; unit prc-inf1 ru-mech at north-china; "
        "unit us-f15 at south-korea; unit prc-j16a at north-korea; unit prc-sag1 sk-sag1 at yellow-sea"
    )
    assert case("airlift us-inf1 to south-korea") == "G-4"
    assert case("airlift jpn-inf to south-korea") == "7.7"
    assert case("move prc-inf1 to north-korea") == "G-1"
    assert case("move ru-mech to north-korea") == "3.3.1"
    assert case("strike us-f15 at yellow-sea") == "A-3"
    assert case("strike us-f15 at north-korea") == case("strike prc-j16a at south-korea") == "7.9.3"
    assert case("attack prc-sag1 at yellow-sea") == "10.1"
    assert case("move sk-sag1 to sea-of-japan") == "3.3.7"


def test_7_9_3_during_the_war_koreans_attack_and_their_patrons_in_korea_do_not():
    case = Case(
        f"{KOREAS}markers korean-war; unit us-f15 us-abn sk-f15 at south-korea; unit prc-sag1 nk-sag at yellow-sea; "
        "unit prc-inf1 at okinawa"
    )
    assert case("strike sk-f15 at yellow-sea") == "A-3"
    assert case("strike us-f15 at yellow-sea") == case("drop us-abn to okinawa") == "7.9.3"
    assert case("rebase us-f15 to honshu") == "A-1"
    assert case("rebase sk-f15 to honshu") == "7.9.3"
    assert case("move nk-sag to sea-of-japan") == "N-2"
    assert case("move nk-sag to east-china-sea") == "7.9.3"
    assert case("move nk-sag prc-sag1 to sea-of-japan") == "7.5"


def test_7_9_3_south_korea_sends_out_one_ship_and_its_marines_to_two_islands():
    case = Case(
        f"{KOREAS}markers korean-war; unit sk-sag1 sk-ss at yellow-sea; unit sk-mar at south-korea; "
        "unit us-gar-oki at okinawa"
    )
    assert case("move sk-sag1 to east-china-sea") == "N-2"
    assert case("move sk-sag1 sk-ss to east-china-sea") == case("airlift sk-mar to honshu") == "7.9.3"
    assert case("airlift sk-mar to okinawa") == "G-4"


def test_7_9_4_taiwan_keeps_to_two_zones_and_its_marines_go_by_sea():
    case = Case(
        "unit twn-corps1 twn-mar twn-f16 at taiwan; unit twn-sag1 at taiwan-strait; unit prc-inf1 at okinawa; "
        "unit prc-inf2 at south-china; unit us-inf1 at spratly"
    )
    assert case("move twn-sag1 to east-china-sea") == "N-2"
    assert case("strike twn-f16 at okinawa") == "A-3"
    assert case("move twn-mar to east-china-sea") == "G-8"
    for line in (
        "move twn-sag1 to south-china-sea",
        "strike twn-f16 at south-china",
        "airlift twn-mar to spratly",
    ):
        assert case(line) == "7.9.4"


def test_7_9_5_japan_keeps_to_map_b_even_as_cargo():
    case = Case("unit jpn-sag1 us-ls1 at andaman-sea; unit jpn-mar aboard us-ls1")
    assert case("move jpn-sag1 to malacca-strait") == "N-2"
    assert case("move jpn-sag1 to bay-of-bengal") == case("move us-ls1 to bay-of-bengal") == "7.9.5"


def test_7_9_6_philippine_units_keep_to_their_islands_and_waters():
    case = Case(
        "nation coalition phl; unit phl-corps1 phl-mar phl-fa50 at luzon; unit phl-corps2 at mindanao; "
        "unit phl-sag at south-china-sea"
    )
    assert [case("move phl-sag to sulu-sea"), case("airlift phl-mar to mindanao")] == ["N-2", "G-4"]
    for line in ("move phl-sag to taiwan-strait", "airlift phl-mar to honshu", "rebase phl-fa50 to honshu"):
        assert case(line) == "7.9.6"


def test_7_9_7_java_is_closed_to_the_enemy_and_indonesians_stay_near_home():
    case = Case(
        "nation coalition ids; unit ids-mar at java; unit ids-stmc at sumatra; unit prc-mar1 prc-sag1 us-mar1 at java-sea; "
        "unit ids-sag at celebes-sea"
    )
    assert case("invade prc-mar1 at sumatra") == "J-2"
    assert case("invade prc-mar1 at java") == "7.8.2"
    assert case("move us-mar1 land java") == "G-8"
    assert case("airlift ids-mar to sumatra") == "G-4"
    for line in ("attack prc-sag1 at java", "airlift ids-mar to honshu", "move ids-sag to sulu-sea"):
        assert case(line) == "7.9.7"


def test_7_9_8_vietnam_lends_its_base_but_admits_no_foreign_troops():
    case = Case("nation coalition vn; unit us-f15 us-inf1 at honshu; unit vn-mar vn-sag at south-china-sea")
    assert case("rebase us-f15 to vietnam") == "A-1"
    assert case("airlift us-inf1 to vietnam") == "7.9"
    assert case("move vn-mar land spratly") == "G-8"
    assert case("move vn-sag to sulu-sea") == "7.9.8"


def test_7_9_10_malaysia_and_singapore_keep_to_their_own_bases_and_waters():
    case = Case(
        "nation coalition mly sng; unit sng-corps sng-f15 at singapore; unit mly-west mly-su30 at west-malaysia; "
        "unit sng-sag at sulu-sea"
    )
    assert [case("rebase mly-su30 to singapore"), case("move sng-sag to natuna-sea")] == ["A-1", "N-2"]
    assert case("rebase sng-f15 to west-malaysia") == case("move sng-sag to celebes-sea") == "7.9.10"


def test_7_9_10_an_attack_on_one_brings_in_the_other_but_a_friend_brings_in_nobody():
    units = "unit mly-west at west-malaysia; unit prc-mar1 at natuna-sea; unit us-inf1 at honshu"
    assert Case(units).joining("invade prc-mar1 at west-malaysia") == {"mly": "coalition", "sng": "coalition"}
    allied = Case(f"nation coalition mly; {units}")
    assert allied.joining("invade prc-mar1 at west-malaysia") == {"sng": "coalition"}
    assert allied.joining("airlift us-inf1 to west-malaysia") == {}


def test_7_9_10_a_battle_at_sea_is_no_attack_on_the_country():
    case = Case("nation coalition mly; unit mly-sag prc-sag1 at natuna-sea; unit mly-west at west-malaysia")
    assert case.joining("attack prc-sag1 at natuna-sea") == {}
    assert case.joining("attack prc-sag1 at west-malaysia") == {"sng": "coalition"}


def test_7_9_11_myanmar_thailand_and_bangladesh_stay_near_home():
    case = Case(
        "nation coalition myn thl bgl ind ids; unit myn-inf at andaman-sea; unit thl-mech thl-f16 at thailand; "
        "unit bgl-sag at bay-of-bengal"
    )
    assert case("move myn-inf land nicobars") == "G-8"
    for line in (
        "move myn-inf land sumatra",
        "move thl-mech to myanmar",
        "rebase thl-f16 to myanmar",
        "move bgl-sag to andaman-sea",
    ):
        assert case(line) == "7.9.11"


@pytest.mark.parametrize(("malaysia", "verdict"), [("coalition", "G-1"), ("eurasian", "7.9.11")])
def test_7_9_11_thai_troops_enter_only_a_friendly_malaysia(malaysia, verdict):
    case = Case(f"nation coalition thl; nation {malaysia} mly sng; unit thl-mech at thailand")
    assert case("move thl-mech to west-malaysia") == verdict


def test_7_9_12_invading_a_neutral_sri_lanka_brings_in_india():
    position = f"{PRC_BASES}unit prc-mar1 at coromandel-coast; unit srl-gar at sri-lanka"
    assert Case(position).joining("invade prc-mar1 at sri-lanka") == {"srl": "coalition", "ind": "coalition"}
    assert Case(f"nation coalition srl; {position}").joining("invade prc-mar1 at sri-lanka") == {}


def test_7_9_13_india_goes_no_further_than_the_south_china_sea_and_admits_nobody():
    case = Case(
        "nation coalition ind phl; unit ind-sag1 ind-mar at sulu-sea; unit us-f15 at honshu; unit ind-su30a at mumbai"
    )
    assert case("move ind-sag1 to south-china-sea") == "N-2"
    assert case("move ind-sag1 to north-philippine-sea") == case("move ind-mar land luzon") == "7.9.13"
    assert [case("rebase ind-su30a to madras"), case("rebase us-f15 to madras")] == ["A-1", "7.9"]


def test_7_9_14_pakistan_keeps_to_map_a_and_opens_baluchistan_to_us_aircraft():
    case = Case(
        "nation coalition pkn; unit pkn-sag1 at malacca-strait; unit pkn-f16 at sind; unit us-f15 us-inf1 at nato-bases"
    )
    assert case("move pkn-sag1 to natuna-sea") == case("rebase pkn-f16 to nato-bases") == "7.9.14"
    assert case("rebase us-f15 to baluchistan") == "A-1"
    assert case("rebase us-f15 to sind") == case("airlift us-inf1 to baluchistan") == "7.9"


def test_7_9_14_india_joins_a_coalition_pakistan_only_when_an_island_is_invaded():
    case = Case(
        f"nation coalition pkn; {PRC_BASES}unit prc-mar1 prc-sag1 at laccadive-sea; unit ind-gar-mal at maldives"
    )
    assert case.joining("invade prc-mar1 at maldives") == {"ind": "coalition"}
    assert case("attack prc-sag1 at maldives") == case("court ind", "coalition") == "7.9.14"


def test_7_9_15_iran_keeps_to_four_zones_and_opens_only_bandar_abbas():
    case = Case(
        "nation eurasian irn; unit irn-gar at bandar-abbas; unit irn-sag at gulf-of-oman; unit irn-fac at persian-gulf; "
        "unit prc-j16a at south-china"
    )
    assert case("move irn-sag to west-arabian-sea") == case("move irn-fac astride iran") == "N-2"
    assert case("move irn-sag to arabian-sea") == case("move irn-fac astride kuwait") == "7.9.15"
    assert [case("rebase prc-j16a to bandar-abbas"), case("rebase prc-j16a to iran")] == ["A-1", "7.9"]


def test_7_9_16_yemen_flies_only_from_ras_karma():
    case = Case(
        f"nation eurasian ye; {PRC_BASES}unit ye-gar ye-mig29 at ras-karma; unit us-sag1 at gulf-of-aden"
    )
    assert [case("strike ye-mig29 at gulf-of-aden"), case("rebase ye-mig29 to gwadar")] == ["A-3", "7.9.16"]


def test_7_9_17_the_gulf_states_keep_to_their_lands_and_four_zones():
    case = Case(
        "nation coalition psf; unit psf-ca psf-f15 psf-oma at oman; unit psf-uae at uae; unit psf-sag1 at gulf-of-oman"
    )
    assert [case("move psf-ca to uae"), case("rebase psf-f15 to uae")] == ["G-1", "A-1"]
    assert case("rebase psf-f15 to nato-bases") == case("move psf-sag1 to arabian-sea") == "7.9.17"


@pytest.mark.parametrize(("iran", "verdict"), [("eurasian", "A-3"), ("neutral", "7.9.17")])
def test_7_9_17_the_gulf_states_attack_bandar_abbas_only_when_iran_is_at_war(iran, verdict):
    case = Case(
        f"nation coalition psf; nation {iran} irn; unit psf-f15 psf-oma at oman; unit irn-gar at bandar-abbas"
    )
    assert case("strike psf-f15 at bandar-abbas") == verdict


@pytest.mark.parametrize(
    ("psf", "verdicts"), [("neutral", ["7.9.17", "7.9.17"]), ("coalition", ["A-3", "G-6"])]
)
def test_7_9_17_guests_launch_no_attack_from_a_neutral_gulf_state(psf, verdicts):
    case = Case(
        f"nation {psf} psf; nation eurasian irn; unit us-f15 us-abn at oman; unit irn-gar at bandar-abbas"
    )
    assert [case("strike us-f15 at bandar-abbas"), case("drop us-abn to bandar-abbas")] == verdicts
    assert case("airlift us-abn to nato-bases") == "G-4"


def test_7_9_17_an_attack_on_their_guests_or_their_ships_brings_the_gulf_states_in():
    case = Case(
        "nation eurasian irn; unit us-f15 at oman; unit irn-f4 at iran; unit irn-sag psf-sag1 at persian-gulf"
    )
    assert case.joining("strike irn-f4 at oman") == {"psf": "coalition"}
    assert case.joining("attack irn-sag at persian-gulf against psf") == {"psf": "coalition"}


def test_7_9_18_an_attack_on_an_enclave_brings_in_its_host_and_a_mere_arrival_does_not():
    case = Case(
        f"{PRC_BASES}unit us-b52a at nato-bases; unit us-sag1 at arabian-sea astride gwadar; unit prc-inf1 at south-china"
    )
    assert case.joining("strike us-b52a at gwadar") == {"pkn": "eurasian"}
    assert case.joining("strike us-b52a at chittagong") == {"bgl": "eurasian"}
    assert case.joining("airlift prc-inf1 to gwadar") == {}


def test_7_9_18_pakistanis_march_to_gwadar_and_nobody_out_of_djibouti():
    case = Case(f"nation eurasian pkn; {PRC_BASES}unit pkn-inf at baluchistan; unit prc-ca1 at djibouti")
    assert [case("move pkn-inf to gwadar"), case("move prc-ca1 to somalia")] == ["G-1", "9.7"]


def test_7_9_19_the_us_nato_and_australia_operate_on_both_maps():
    case = Case("unit us-f15 nato-rafale aus-f35 at honshu; unit nato-gar-dg at diego-garcia")
    assert case("rebase us-f15 nato-rafale aus-f35 to diego-garcia") == "A-1"
