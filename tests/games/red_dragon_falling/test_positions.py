"""Position files, and the invariants that they are held to."""

import pytest

from pbem.engine.positions import PositionError
from tests.games.red_dragon_falling.trial import Trial


@pytest.mark.parametrize("dice", [0, 28, 66, 67], ids=["garrisons", "units", "monsoon", "capital"])
def test_each_stage_of_the_set_up_reads_back(dice):
    game = Trial(None, *[1] * dice).then()
    assert Trial(game.position()).session.state.checkpoint.game == game.session.state.checkpoint.game


def test_the_opening_reads_back():
    assert Trial(Trial(None).position()).game == Trial(None).game


def test_every_kind_of_fact_reads_back():
    game = Trial(
        "turn 4; monsoon 5; passed communist; mhp rebel 7; chits rebel 2; strikes communist 3; nuked harbin 2819;"
        "flooded; rebel t8 p43 at 2612; reduced t8; communist 1aad air3 at 2519; track 38 air1 turn 3;"
        "capital communist wuhan"
    )
    assert Trial(game.position()).game == game.game
    assert (game.game.acting, game.is_gone("t6"), game.side("t10")) == ("rebel", True, "rebel")


def test_an_action_under_way_reads_back():
    game = Trial("communist 27 at 2509", 2).communist("move 27")
    assert Trial(game.position()).communist("route 27 to 2511").at("27") == "2511"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("communist 38 39 at 2510", "6.4"),
        ("communist 38 at 2510; rebel p43 at 2510", "6.1"),
        ("communist 38 at 2519", "8.15"),
        ("communist 38", "needs a hex"),
        ("communist t6 at 2510", "7.4"),
        ("neutral t6 at 2510", "3.2"),
        ("communist 38 at 2510; reduced 38", "10.12"),
        ("track 38 turn 7", "11.2"),
        ("turn 7", "5.1"),
        ("mhp rebel 0", "4.6"),
        ("passed rebel; acting rebel", "5.3"),
        ("capital rebel dam", "12.1"),
        ("flooded; rebel nanjing", "3.8"),
        ("stage auction; chits rebel 1", "5.7"),
        ("stage units; communist 38 at 2510", "3.3"),
    ],
)
def test_a_position_that_play_cannot_reach_is_refused(position, cause):
    with pytest.raises(PositionError, match=cause):
        Trial(position)
