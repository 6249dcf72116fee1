"""The auction and the alternating actions (5.2 to 5.4), and inviting Taiwan (7.4)."""

import pytest

from tests.games.red_dragon_falling.trial import Trial


def auction(communist="bid 0", rebel="bid 0", position="", dice=()):
    game = Trial(f"stage auction; {position}", *dice)
    return game.communist(*communist.split(";")).rebel(*rebel.split(";")).then()


def test_5_2_with_no_bids_the_higher_die_goes_first_and_ties_are_rolled_again():
    game = Trial("stage auction", 3, 3, 2, 5).then()
    assert (game.asked, game.mhp) == ([("rebel", "action")], (51, 51))


def test_5_2_the_loser_pays_his_last_bid_too():
    game = auction("bid 3", "bid 9")
    assert (game.played("communist"), game.played("rebel")) == (
        ["bid 1", "bid 3", "bid 0"],
        ["bid 2", "bid 4"],
    )
    assert (game.mhp, game.asked) == ((48, 47), [("rebel", "action")])


def test_5_2_the_side_with_more_mhp_speaks_first():
    assert auction("bid 1", "bid 1", "mhp communist 50").mhp == (50, 50)


def test_5_2_the_communist_speaks_first_on_a_tie():
    assert auction("bid 1", "bid 1").mhp == (50, 51)


def test_5_2_if_the_first_declines_the_other_may_open_and_be_answered():
    game = auction("bid 0", "bid 5")
    assert (game.mhp, game.played("communist")) == ((51, 50), ["bid 0", "bid 0"])


def test_5_2_a_side_that_is_asked_may_decline_to_open_and_still_answer():
    game = auction("standing bid ask", "bid 1")
    assert "bid wait" in game.session.question("communist").prompt
    assert game.communist("bid wait").asked == [("communist", "bid")]
    assert game.refusal("communist", "bid wait").instead == "bid 2"
    assert (game.communist("bid 2").mhp, game.asked) == ((49, 50), [("communist", "action")])


def test_5_2_a_side_that_waited_may_drop_out_for_nothing():
    game = auction("bid wait", "bid 3").communist("bid 0")
    assert (game.mhp, game.asked) == ((51, 50), [("rebel", "action")])


def test_5_2_if_both_wait_the_dice_decide():
    game = auction("bid wait", "bid wait", dice=(2, 5))
    assert (game.mhp, game.asked) == ((51, 51), [("rebel", "action")])


def test_5_2_a_ceiling_with_open_0_only_answers():
    assert auction("bid 5 open 0", "bid 0", dice=(2, 5)).mhp == (51, 51)
    assert auction("bid 5 open 0", "bid 3").mhp == (47, 48)


def test_5_2_a_refused_bid_never_offers_the_last_point():
    game = auction("bid 9 open 3", "standing bid ask", "mhp rebel 4")
    assert game.refusal("rebel", "bid 2").instead == "bid 0"


def test_5_2_both_bidding_everything_is_a_draw():
    bids = "standing reserve 0; bid 2 open 0", "standing reserve 0; bid 1"
    assert auction(*bids, "mhp communist 2; mhp rebel 1").winner == "draw"


def test_7_3_a_bid_after_the_auction_changes_nothing_until_the_next():
    game = Trial("turn 1").rebel("bid 9")
    assert (game.then().asked, game.mhp) == ([("communist", "action")], (51, 51))
    assert game.communist("pass").rebel("pass").mhp == (51, 50)


def test_5_2_a_bid_may_open_above_one():
    assert auction("bid 5 open 3", "bid 3").mhp == (48, 51)


def test_5_2_an_opening_bid_cannot_be_above_its_ceiling():
    assert Trial("turn 1").refusal("rebel", "bid 2 open 3").rule == "5.2"


def test_5_2_a_ceiling_serves_one_auction_and_a_standing_bid_all():
    once = auction("bid 2").communist("pass").rebel("pass")
    always = auction("standing bid 2").communist("pass").rebel("pass")
    assert (once.played("communist")[-1], always.played("communist")[-1]) == ("bid 0", "bid 1")


def test_5_2_the_reserve_limits_a_ceiling():
    assert auction("bid 9; standing reserve 49", "bid 9").mhp == (50, 49)


def test_5_2_under_ask_each_raise_above_the_ceiling_waits():
    game = auction("standing bid ask", "bid 4")
    assert game.asked == [("communist", "bid")]
    assert game.communist("bid 3").asked == [("communist", "bid")]
    assert game.refusal("communist", "bid 4").instead == "bid 5"
    assert game.communist("bid 0").mhp == (48, 47)


def test_4_3_nobody_bids_more_than_he_has():
    assert Trial("stage auction; mhp rebel 4").refusal("rebel", "bid 5").rule == "4.3"


def test_4_6_bidding_the_last_point_loses():
    assert auction(rebel="standing reserve 0; bid 1", position="mhp rebel 1").winner == "communist"


def test_5_3_the_sides_alternate():
    game = Trial("turn 1", 2, 2).communist("subvert changsha", "subvert nanchang")
    assert (game.played("communist"), game.asked) == (["subvert 2016 rolls 1"], [("rebel", "action")])


def test_5_3_after_a_pass_the_other_side_goes_on_alone():
    game = Trial("turn 1", 2, 2).communist("pass", "subvert changsha").rebel("subvert wuhan", "subvert jinan")
    assert (game.mhp, game.asked) == ((51, 47), [("rebel", "action")])


def test_5_3_two_passes_end_the_turn():
    assert Trial("turn 1").communist("pass").rebel("pass").game.turn == 2


@pytest.mark.parametrize(("turn", "highest"), [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 5)])
def test_7_4_taiwan_enters_on_the_turn_number_but_never_on_6(turn, highest):
    for die, side in ((highest, "rebel"), (highest + 1, None)):
        assert Trial(f"turn {turn}; acting rebel", die).rebel("invite taiwan").side("t6") == side


def test_7_4_rolls_that_are_not_needed_are_still_paid_for():
    game = Trial("acting rebel", 4, 1, 1).rebel("invite taiwan rolls 5")
    assert (game.mhp[1], len(game.rolls)) == (46, 2)


def test_7_4_only_the_rebel_invites():
    assert Trial("turn 1").refusal("communist", "invite taiwan").rule == "7.4"


def test_5_4_taiwan_enters_only_once():
    assert "already" in Trial("acting rebel; taiwan rebel").refusal("rebel", "invite taiwan").reason


def test_7_4_neutral_corps_take_no_orders_and_block_both_sides():
    game = Trial("acting rebel; rebel p43 at 2620")
    assert game.refusal("rebel", "move t8 to 2720").rule == "7.4"
    assert game.refusal("rebel", "move p43 to 2621").rule == "8.7"


def test_7_4_landing_on_taiwan_does_not_end_its_neutrality():
    game = Trial("communist 31 at 2518", 6, 6).communist("move 31 to 2620")
    assert (game.at("31"), game.game.taiwan_at_war) == ("2620", False)


def test_7_1_a_side_acts_twice_running_only_after_the_other_has_passed():
    game = Trial("turn 1").communist("capital wuhan", "capital jinan", "capital hefei")
    assert game.played("communist") == ["capital 2213"]
    assert len(game.rebel("pass").played("communist")) == 3


@pytest.mark.parametrize("side", ["communist", "rebel"])
def test_7_2_only_the_rebel_has_the_ninth_action(side):
    game = Trial(f"acting {side}")
    game.roll()
    assert game.session.preview(side, [game.session.ruleset.language.parse("invite taiwan")]).refused == (
        side == "communist"
    )
