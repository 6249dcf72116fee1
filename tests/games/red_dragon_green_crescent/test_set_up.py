"""The set-up, and what it costs in mails."""

from tests.games.red_dragon_green_crescent.trial import NO_EVENT, Trial

OPENING = (4, 6, 6, 6)  # Myanmar, then the three rolls for hypersonic weapons


def test_3_1_one_line_takes_the_usual_set_up_and_a_plan_may_follow():
    trial = Trial(None, *OPENING, *NO_EVENT * 3).eurasian("ready", "pass", "move prc-cv2 to taiwan-strait")
    trial.coalition("ready", "pass")
    assert (trial.game.turn, trial.at("prc-cv2")) == (2, "taiwan-strait")


def test_13_2_units_start_only_where_the_scenario_allows():
    trial = Trial(None, *OPENING)
    assert trial.refusal("coalition", "place us-cvn2 at java-sea").rule == "3.1"
    trial.coalition(
        "place us-cvn2 at yellow-sea astride kyushu", "swap us-f35a for us-f22", "place us-mar1 aboard us-ls1"
    )
    assert [trial.at(id) for id in ("us-cvn2", "us-f22", "us-f35a")] == ["yellow-sea", "okinawa", None]
    assert trial.game.cargo("us-ls1") == ["us-mar1"]


def test_18_9_the_extra_amph_and_marines_start_together():
    trial = Trial(None, *OPENING, options="prc-amph").coalition("ready")
    assert trial.refusal("eurasian", "place prc-mar4 at north-china").rule == "18.9"
    assert trial.eurasian("place prc-ls4 prc-mar4 at north-china").at("prc-ls4") == "yellow-sea"
