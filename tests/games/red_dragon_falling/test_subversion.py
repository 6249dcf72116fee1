"""Section 9."""

import pytest

from tests.games.red_dragon_falling.trial import Trial


def test_9_1_subversion_takes_the_whole_hex_at_any_range():
    game = Trial("rebel 38 p43 at changsha", 1).communist("subvert changsha")
    assert [game.side(each) for each in ("38", "p43", "changsha")] == ["communist"] * 3


def test_9_1_the_dam_can_be_subverted():
    assert Trial("rebel dam", 1).communist("subvert dam").side("dam") == "communist"


def test_9_1_a_unit_stands_for_its_hex_even_at_sea():
    assert Trial("rebel 1aad at 2519", 1).communist("subvert 1aad").side("1aad") == "communist"


@pytest.mark.parametrize("target", ["2510", "wuhan", "air1", "38"])
def test_9_1_the_target_must_be_the_enemys_and_in_play(target):
    assert Trial("communist air1; track 38 turn 2").refusal("communist", f"subvert {target}").rule == "9.1"


def test_9_2_units_are_safe_only_while_in_the_capital():
    game = Trial("rebel 38 at harbin", 2, 1, 1, 1, 1)
    assert game.refusal("communist", "subvert 38").rule == "9.2"
    game.communist("subvert changsha").rebel("move 38 to 3201").communist("subvert 38")
    assert game.side("38") == "communist"


@pytest.mark.parametrize("position", ["turn 1", "taiwan rebel"])
def test_9_3_a_taiwanese_corps_alone_cannot_be_subverted(position):
    assert Trial(position).refusal("communist", "subvert 2819").rule == "9.3"


@pytest.mark.parametrize("stack", ["t6 p43 at 2510", "t6 at changsha"])
def test_9_3_a_corps_whose_companions_are_subverted_is_gone(stack):
    game = Trial(f"rebel {stack}", 1).communist("subvert t6")
    assert (game.is_gone("t6"), game.side(stack.split()[-1])) == (True, "communist")


def test_9_4_twelve_mhp_buy_six_rolls_and_only_a_one_succeeds():
    game = Trial("turn 1", 2, 3, 4, 5, 6, 2, 1).communist("subvert changsha rolls 6")
    assert (game.mhp[0], len(game.rolls), game.side("changsha")) == (39, 6, "rebel")


def test_9_4_an_early_success_refunds_nothing():
    game = Trial("turn 1", 1, 1).communist("subvert changsha rolls 6")
    assert (game.mhp[0], len(game.rolls)) == (39, 1)


def test_9_5_air_corps_are_subverted_one_at_a_time():
    game = Trial("rebel air1 air2", 1).communist("subvert air2")
    assert (game.side("air1"), game.side("air2")) == ("rebel", "communist")


def test_9_6_a_force_can_be_subverted_back():
    assert (
        Trial("rebel 38 at 2510", 1, 1).communist("subvert 2510").rebel("subvert 2510").side("38") == "rebel"
    )
