"""Section 4, and the administrative phase (5.5 to 5.7)."""

import pytest

from tests.games.red_dragon_falling.trial import SOUTH, Trial, chits


def end_of_turn(position, *dice):
    return Trial(f"stage administration; {position}", *dice).then()


def test_4_1_mhp_stop_at_51():
    assert end_of_turn("mhp communist 40; mhp rebel 40").mhp == (51, 51)


def test_4_2_each_city_pays_one():
    assert end_of_turn("mhp communist 10; mhp rebel 10").mhp == (28, 22)


def test_4_3_nobody_spends_more_than_he_has():
    refusal = Trial("mhp communist 5").refusal("communist", "subvert changsha rolls 3")
    assert (refusal.rule, refusal.instead) == ("4.3", "subvert 2016 rolls 2")


def test_4_4_the_dam_pays_one():
    assert end_of_turn("mhp communist 10; mhp rebel 10; rebel dam").mhp == (28, 23)


def test_4_5_a_side_on_one_bank_loses_two_chits_before_income():
    # 51 - 11 + 17 is capped; after income it would be 51 - 11.
    assert end_of_turn("rebel kunming", *chits(5, 6)).mhp[0] == 51
    assert end_of_turn("rebel kunming; mhp communist 20", *chits(5, 6)).mhp[0] == 26


def test_4_5_the_penalty_can_end_the_game_before_income():
    assert end_of_turn("rebel kunming; mhp communist 7", *chits(3, 4)).winner == "rebel"


@pytest.mark.parametrize("city", ["nanjing", "shanghai"])
def test_4_5_nanjing_and_shanghai_lie_north(city):
    assert end_of_turn(f"communist harbin; rebel {city}").game.turn == 2


def test_4_5_wuxi_lies_south():
    assert end_of_turn("rebel kunming; communist wuxi").game.turn == 2


def test_4_5_the_dam_is_no_city():
    assert end_of_turn("rebel kunming; communist dam", 1, 1).rolls == ["communist chit"] * 2


def test_4_5_a_side_with_no_city_pays_and_plays_on():
    game = end_of_turn(f"communist harbin {SOUTH}", *chits(1, 2))
    assert (game.mhp[1], game.game.turn, game.winner) == (48, 2, None)


def test_4_6_the_default_reserve_guards_the_last_point():
    refusal = Trial("mhp communist 2").refusal("communist", "subvert changsha rolls 1")
    assert refusal.rule == "4.6"
    assert "standing reserve 0" in refusal.reason


def test_4_6_spending_the_last_point_loses_before_the_die():
    game = Trial("mhp communist 2", 1).communist("standing reserve 0", "subvert changsha rolls 1")
    assert (game.winner, game.rolls) == ("rebel", [])


@pytest.mark.parametrize(
    ("communist", "rebel", "winner"),
    # Income adds 18 and 12: 51 v 34, 51 v 35, 30 v 20, 31 v 21, 20 v 30.
    [(33, 22, "communist"), (33, 23, "draw"), (12, 8, "communist"), (13, 9, "draw"), (2, 18, "rebel")],
)
def test_4_7_victory_needs_150_percent(communist, rebel, winner):
    assert end_of_turn(f"turn 6; mhp communist {communist}; mhp rebel {rebel}").winner == winner


@pytest.mark.parametrize(
    ("bid", "rebel", "winner"),
    [("communist 1", 22, "draw"), ("rebel 1", 23, "communist"), ("communist 29", 22, "rebel")],
)
def test_4_7_a_bid_for_a_side_is_given_up_in_the_final_count(bid, rebel, winner):
    # 50 v 34, 51 v 34, 22 v 34.
    position = f"handicap {bid}; stage administration; turn 6; mhp communist 33; mhp rebel {rebel}"
    assert Trial(position).then().winner == winner


def test_4_7_victory_needs_a_city_on_each_bank():
    game = end_of_turn("turn 6; rebel kunming; mhp rebel 2", *chits(1, 1))
    assert (game.mhp, game.winner) == ((51, 15), "draw")


def test_5_1_nobody_wins_on_points_before_turn_6():
    game = end_of_turn("turn 5; mhp rebel 2")
    assert (game.winner, game.game.turn) == (None, 6)


def test_5_5_the_last_turns_chits_count_towards_victory():
    assert end_of_turn("turn 6; mhp rebel 23; chits rebel 1", *chits(1)).winner == "communist"


def test_5_6_nuked_and_flooded_cities_pay_nothing():
    assert end_of_turn("mhp communist 10; mhp rebel 10; nuked wuhan; flooded").mhp == (25, 21)


def test_5_7_chits_are_deducted_after_the_cap_and_go_back():
    game = end_of_turn("chits communist 2", *chits(6, 3))
    assert (game.mhp[0], game.game.chits["communist"]) == (42, 0)


def test_5_7_chits_are_drawn_without_replacement():
    game = end_of_turn("chits communist 1; chits rebel 1", 1, 1)
    assert [event.dice.sides for event in game.session.events if event.dice] == [78, 77]


def test_5_7_a_die_stands_in_when_the_cup_is_empty():
    game = end_of_turn("chits communist 79", *[1] * 77, 6)
    assert [event.dice.sides for event in game.session.events if event.dice][-2:] == [2, 6]


def test_5_7_chits_can_lose_the_game():
    assert end_of_turn("mhp rebel 1; chits rebel 3", *chits(6, 6, 1)).winner == "communist"


def test_5_7_both_at_zero_is_a_draw():
    position = "mhp communist 1; mhp rebel 1; chits communist 4; chits rebel 3"
    assert end_of_turn(position, *chits(*[6] * 7)).winner == "draw"


def test_8_10_foshan_pays_and_the_dense_hex_beside_it_does_not():
    low = "mhp communist 10; mhp rebel 10"
    assert end_of_turn(f"{low}; communist 38 at 1919").mhp == (28, 22)
    assert end_of_turn(f"{low}; communist foshan").mhp == (29, 21)
