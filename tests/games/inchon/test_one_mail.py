"""A whole player-turn in one mail, and what `done` ends."""

from tests.games.inchon.trial import Trial

FRONT = "taken 1610; unit 5mar-regt at 1910; unit 1/107 at 2310; unit 22-regt at 3106"


def test_the_set_up_and_the_invasion_turn_take_four_mails():
    trial = Trial(None, *[1] * 20).nkpa("place default", "place 1/42 at 2210", "done")
    trial.un("place default", "land 3/5 at Green Beach", "attack 1510 with 3/5 support dd", "done")
    assert (trial.at("3/5"), trial.at("1/42")) == ("1510", "2210")
    trial.nkpa("move 1/22 to 3007", "done turn")
    trial.un("land 1/5 2/5 at 1610", "land 1mar-regt at 1710", "attack 1610 with 1/5 2/5 support ca", "done")
    assert (trial.game.turn, trial.asked, trial.at("1/11")) == (2, [("un", "movement")], "1610")


def test_replacements_moves_attacks_and_one_done_play_through():
    trial = Trial(f"phase un supply; {FRONT}; unit 1/5 at 1910 is reduced", 1)
    trial.un("replace 1/5", "move 1910 to 2210", "attack 2310 with 2210 advance 1/5", "done")
    assert (trial.steps("1/5", "1/107"), trial.at("1/5"), trial.at("2/5")) == ([2, 0], "2310", "2210")
    assert trial.asked == [("nkpa", "movement")]


def test_an_advance_that_the_plan_does_not_mention_is_declined():
    trial = Trial(FRONT, 1).un("move 5mar-regt to 2210", "attack 2310 with 5mar-regt", "done")
    assert (trial.at("1/5"), trial.asked) == ("2210", [("nkpa", "movement")])


def test_done_after_moves_leaves_the_combat_phase_and_done_turn_does_not():
    assert Trial(FRONT).un("move 1/5 to 2210", "done").asked == [("un", "combat")]
    assert Trial(FRONT).un("move 1/5 to 2210", "done turn").asked == [("nkpa", "movement")]


def test_a_combat_phase_with_nothing_to_do_is_not_asked():
    assert Trial(f"phase nkpa movement; {FRONT}").nkpa("move 1/22 to 3105", "done").asked == [
        ("un", "movement")
    ]


def test_a_done_for_an_empty_combat_phase_does_not_end_the_next_turn_s_movement():
    trial = Trial(f"phase nkpa movement; {FRONT}").nkpa("move 1/22 to 3105", "done", "done")
    assert trial.plan("nkpa") == []
    assert trial.un("done turn").asked == [("nkpa", "movement")]
