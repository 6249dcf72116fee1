"""16.2-16.7, clause by clause. Expected values are worked out from the rulebook and the component files."""

import pytest

from pbem.orders import Illegal
from tests.games.inchon.trial import RULES, Trial

PARAS = "unit 1/5 at 1610; waiting 187-regt"
DROP = "drop 187-regt at 2520 2620 2720"
LAST_PHASE = "phase nkpa combat; unit 1/5 at 1610; unit 1/22 at 3104"


def drop(more, *dice, order=DROP, options="airdrop"):
    return Trial(f"{PARAS}; {more}", *dice, options=options).un(order)


def next_turn(more, *dice, options="weather"):
    """The turn after the position's begins."""
    return Trial(f"{LAST_PHASE}; {more}", *dice, options=options).then()


def test_16_1_no_option_is_on_unless_chosen():
    assert RULES.setup().options == ()
    assert Trial(PARAS).refusal("un", DROP).rule == "16.2"


def test_16_2_a_the_187th_may_wait_for_its_drop_or_fly_in():
    t = Trial(f"phase un supply; {PARAS}; taken 2505", options="airdrop").then()
    assert t.at("1/187") is None
    t.un("place 1/187 at 2505")
    assert [t.at(f"{n}/187") for n in (1, 2, 3)] == ["2505"] * 3


def test_16_2_b_all_three_drop_in_one_turn():
    t = drop("", order="drop 1/187 2/187 at 2520 2620").un("done")
    assert t.at("1/187") is None and not t.rolls and not t.game.drops


@pytest.mark.parametrize(
    "hexes", ["2520 2520 2620", "2520 2620 2920", "2520 2620 2521", "2221 2321 2121"], ids=str
)
def test_16_2_c_drop_hexes_are_separate_close_together_empty_of_the_enemy_and_on_land(hexes):
    t = Trial(f"{PARAS}; unit 1/22 at 2521", options="airdrop")
    assert t.refusal("un", f"drop 187-regt at {hexes}").rule == "16.2"


def test_16_2_c_a_chain_of_drop_hexes_may_lie_in_enemy_zones():
    t = drop("unit 1/22 at 2521", 1, 5, 3, order="drop 187-regt at 2520 2720 2920")
    assert [t.at(f"{n}/187") for n in (1, 2, 3)] == ["2520", "2720", "2920"]
    assert t.game.controller("2920") == "un"


@pytest.mark.parametrize(("die", "hex"), list(enumerate(["2519", "2620", "2621", "2521", "2421", "2420"], 1)))
def test_16_2_c_a_six_drifts_clockwise(die, hex):
    assert drop("", 6, die, 1, 1).at("1/187") == hex


@pytest.mark.parametrize(
    ("hexes", "die"), [("2221 2321 2421", 5), ("2000 2100 2101", 1), ("3920 3820 3720", 2)]
)
def test_16_2_c_a_a_drift_off_the_land_eliminates(hexes, die):
    t = drop("", 6, die, 1, 1, order=f"drop 187-regt at {hexes}")
    assert t.steps("1/187", "2/187") == [0, 2] and "1/187" not in t.game.waiting


def test_16_2_c_b_a_drift_onto_the_enemy_attacks_unsupported_and_retreats_through_its_zone():
    # 4 against 2 is 2:1; PR 4 to 2 turns the 6 into a 4: 1/1.
    t = Trial(f"{PARAS}; unit 1/107 at 2519; unit 1/18art at 2517", 6, 1, 6, 1, 1, options="airdrop")
    t.nkpa("standing result hold").un("standing result retreat", DROP)
    while t.asked == [("un", "result")]:
        t.un("retreat")
    assert "4 against 2 is 2:1" in t.told and t.steps("1/187", "1/107") == [2, 1]
    assert t.game.box.distance(t.at("1/187"), "2519") == 2 and t.game.controller("2519") == "nkpa"


def test_16_2_c_b_a_battalion_that_clears_the_hex_takes_it_even_if_it_then_falls_back():
    t = Trial(f"{PARAS}; unit 36sec at 2519", 6, 1, 4, 1, 1, options="airdrop")  # 2:1, 4 - 2: 1/*2
    t.un("standing result retreat", DROP)
    assert t.at("36sec") is None and t.at("1/187") not in (None, "2519")
    assert t.game.controller("2519") == "un"


def test_16_2_d_each_drop_is_resolved_before_the_next():
    assert drop("", 6, 1, 1, 1).rolls == ["drop of 1/187", "drift of 1/187", "drop of 2/187", "drop of 3/187"]


def test_16_2_e_the_drop_is_its_move_and_it_may_attack_again():
    t = drop("unit 36sec at 2519; unit 1/107 at 2518", 6, 1, 1, 1, 1)  # 2:1, 1 - 2: 0/*3
    assert t.at("1/187") == "2519" and not t.piece("1/187").oos
    assert t.refusal("un", "move 2/187 to 2621").rule == "9.1"
    t.then(1).un("attack 2518 with 1/187")
    assert t.rolls[-1] == "attack on 2518"


def test_16_2_f_there_is_one_drop_only():
    assert drop("", 1, 1, 1).refusal("un", DROP).rule == "16.2"


@pytest.mark.parametrize(("die", "bad"), [(5, False), (6, True)])
def test_16_3_c_a_six_is_bad_weather(die, bad):
    assert next_turn("", die).game.bad_weather is bad


@pytest.mark.parametrize(("die", "bad"), [(4, False), (5, True)])
def test_16_3_d_bad_weather_adds_one_and_never_more(die, bad):
    assert next_turn("turn 5; note bad-weather; track bad-turns 3", die).game.bad_weather is bad


def test_16_3_e_air_points_are_halved():
    assert next_turn("taken 2505 3327", 6).game.air == 17


def test_16_3_e_the_187th_neither_flies_in_nor_drops():
    assert next_turn("taken 2505; waiting 187-regt", 6).at("1/187") is None
    t = next_turn("taken 2505; waiting 187-regt", 6, options="weather airdrop")
    assert t.refusal("un", DROP).rule == "16.3"


def test_16_3_e_un_arrivals_slip_a_turn_but_for_the_missouri():
    t = next_turn("turn 4; waiting 1/11 1eng missouri", 6, 1).un("done turn")
    assert t.at("missouri") and not t.at("1/11")
    t.nkpa("done turn")
    assert t.game.turn == 6 and t.at("1/11") and not t.at("1eng")


def test_16_3_e_commandos_and_repulsed_battalions_are_not_reinforcements():
    t = next_turn("waiting sag; afloat 2/5", 6, options="weather commandos")
    t.un("land 2/5 at 1610", "done", "land sag at 2216")
    assert (t.at("2/5"), t.at("sag")) == ("1610", "2216")


def test_16_3_e_nkpa_arrivals_gain_a_turn():
    t = next_turn("waiting 87-regt 25-bde", 6).un("done turn").nkpa("done")
    assert t.game.turn == 3 and t.at("1/87") and not t.at("1/25")


@pytest.mark.parametrize(("turn", "weather", "comes"), [(5, 6, False), (6, 6, True), (6, 1, False)])
def test_16_3_e_the_105th_comes_no_earlier_but_on_a_number_one_higher(turn, weather, comes):
    t = next_turn(f"turn {turn}; waiting 109-regt", weather, 2).un("done turn")
    assert bool(t.at("1/109")) is comes


@pytest.mark.parametrize(
    ("units", "rivals"),
    [
        ("1/5 1/32", True),
        ("1/kmc 1/rok", True),
        ("1eng a/73", True),
        ("1/5 1/187", False),
        ("1/5 73eng", False),
    ],
)
def test_16_4_b_c_the_two_divisions_attack_and_defend_worse_together(units, rivals):
    position = f"unit {units} at 2520; unit 1/22 at 2521"
    t = Trial(f"phase un combat; {position}", 3, options="rivalry").un("attack 2521 with 2520")
    assert ("rivalry +2" in t.told) is rivals
    t = Trial(f"phase nkpa combat; {position}", 3, options="rivalry").nkpa("attack 2520 with 1/22")
    assert ("rivalry -2" in t.told) is rivals


def test_16_4_d_fire_support_is_no_rival():
    t = Trial("phase un combat; unit 1/5 31fa at 2520; unit 1/22 at 2521", 3, options="rivalry")
    assert "rivalry" not in t.un("attack 2521 with 1/5 support 31fa").told and t.rolls


def test_16_5_one_coastal_hex_is_supplied_while_inchon_is_not_held():
    position = "phase un supply; unit 1/5 2/5 at 2216; unit 3/5 at 2217 oos 2; unit 1/1 at 2316"
    t = Trial(position, options="lst-supply").then()
    assert t.refusal("un", "supply 2316").rule == "16.5"
    t.un("supply 2217")
    assert [t.piece(id).oos for id in ("1/5", "2/5", "3/5", "1/1")] == [1, 1, 0, 1]
    assert (
        Trial(
            "phase un supply; unit 1/5 at 2019; unit 1/22 at 2118; unit 2/22 at 2119; taken 1610",
            options="lst-supply",
        )
        .then()
        .piece("1/5")
        .oos
    )


def test_16_6_a_interdiction_needs_weather():
    with pytest.raises(Illegal):
        RULES.setup("", ["interdiction"])


@pytest.mark.parametrize(
    ("air", "die", "comes"), [(9, 2, True), (10, 2, False), (19, 1, True), (20, 1, False)]
)
def test_16_6_b_c_each_ten_air_points_lower_the_number(air, die, comes):
    position = "turn 9; phase un combat; unit 1/5 at 1610; unit 1/22 at 1709; waiting 109-regt"
    t = Trial(position, die, options="weather interdiction").un(f"interdict suwon air {air}", "done")
    assert bool(t.at("1/109")) is comes and t.game.air == 20 - air


def test_16_6_c_interdiction_lasts_one_turn():
    assert next_turn("track interdiction 20", 1, options="weather interdiction").game.interdiction == 0


def test_16_7_a_the_nkpa_mines_four_land_hexes_in_secret():
    t = Trial(None, options="mines")
    for order in ("done", "mine 1810 2210 2406", "mine 1810 2210 2406 1410", "mine 1810 1810 2406 2907"):
        assert t.refusal("nkpa", order).rule == "16.7"
    t.nkpa("mine 1810 2210 2406 2907", "done")
    assert len(t.game.mines) == 4 and "1810" not in t.told_to("un") and not t.session.visible("un").mines


@pytest.mark.parametrize(
    ("more", "movers", "die", "stopped"),
    [
        ("", "1/32", 3, False),
        ("", "1/32", 4, True),
        ("unit 1/22 at 2907", "1/32", 3, True),
        ("unit 13eng at 2810", "1/32 13eng", 4, False),
        ("unit 13eng at 2810", "1/32 13eng", 5, True),
    ],
)
def test_16_7_b_the_check_is_worse_beside_the_enemy_and_better_with_engineers(more, movers, die, stopped):
    t = Trial(f"unit 1/32 at 2810; mines 2808; {more}", die, 1, options="mines").un(f"move {movers} to 2808")
    assert bool(t.piece("1/32").shock) is stopped


def test_16_7_c_d_those_that_pass_go_on_and_the_rest_stay_shocked():
    t = Trial("unit 1/5 1/32 at 2520; mines 2521", 4, 4, options="mines").un("move 2520 to 2522")
    assert (t.at("1/5"), t.at("1/32")) == ("2522", "2521") and t.piece("1/32").shock
    assert t.refusal("un", "move 1/32 to 2522").rule == "9.1"


def test_16_7_c_tanks_go_on_only_as_far_as_they_can_without_their_engineer():
    position = "unit a/1tk 1eng at 2606; ferry 1 2705 2805; mines 2605"
    t = Trial(position, 1, 6, options="mines").un("move 2606 to 2805 via 2605")
    assert (t.at("a/1tk"), t.at("1eng")) == ("2705", "2605")


def test_16_7_e_an_advance_is_finished_before_the_check():
    t = Trial("phase un combat; unit 1/5 2/5 at 2520; unit 36sec at 2521; mines 2521", 1, 6, options="mines")
    t.un("attack 2521 with 2520", "advance 1/5 to 2522 via 2521")
    assert t.at("1/5") == "2522" and t.piece("1/5").shock


def test_16_7_e_a_retreat_is_finished_before_the_check():
    position = "phase nkpa combat; unit 1/32 at 2520; unit 22-regt at 2521; taken 2505; track air 0"
    t = Trial(f"{position}; mines 2519 2420 2620", 3, 4, options="mines")  # 15 against 6, and a 3: 1/2
    t.nkpa("attack 2520 with 2521")
    assert t.game.box.distance(t.at("1/32"), "2520") == 2 and t.piece("1/32").shock


def test_16_7_a_a_drop_onto_the_enemy_sets_off_the_mines_under_it():
    t = Trial(f"{PARAS}; unit 1/107 at 2519; mines 2519", 6, 1, 6, 6, 1, 1, options="airdrop mines")
    t.nkpa("standing result hold").un("standing result retreat", DROP)
    assert t.piece("1/187").shock and not t.game.mines


def test_16_7_f_mines_go_off_once_and_never_under_the_nkpa():
    t = Trial("unit 1/5 2/5 at 2520; mines 2521", 1, options="mines").un(
        "move 1/5 to 2522", "move 2/5 to 2522"
    )
    assert len(t.rolls) == 1 and t.at("2/5") == "2522"
    t = Trial("phase nkpa movement; unit 1/22 at 2520; mines 2521", options="mines").nkpa("move 1/22 to 2522")
    assert t.at("1/22") == "2522" and t.game.mines == ["2521"]
