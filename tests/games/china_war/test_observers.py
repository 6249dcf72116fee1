from tests.games.china_war.trial import Trial


def test_16_0_an_observer_advances_with_the_others_into_a_hex_whose_militia_is_beaten():
    trial = Trial("phase ussr combat; unit sa1 s1 at 4208; unit a1 at 3228", 6, options="forward-observers")
    trial.send("ussr", "attack 4108 with sa1 s1 advance sa1 s1")
    assert trial.game.hex("sa1") == trial.game.hex("s1") == "4108"
