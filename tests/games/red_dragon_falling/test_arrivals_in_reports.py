"""A report's nearest targets must be where `move ... near` would take the army."""

from datetime import UTC, datetime

import pytest

from pbem.engine.registry import load_ruleset
from pbem.engine.selfplay import SelfPlay, Style
from pbem.games.red_dragon_falling.approach import approach
from pbem.games.red_dragon_falling.prospects import arrival_near


@pytest.mark.parametrize("seed", ["one", "two"])
def test_the_one_search_agrees_with_the_order(seed):
    ruleset = load_ruleset("red-dragon-falling")
    play = SelfPlay(ruleset, ruleset.setup("", []), seed, Style(plans=8), datetime(2027, 1, 1, tzinfo=UTC))
    for _ in range(12):
        play.mail()
    game = play.session.run.game
    pairs = [
        (army, city)
        for army in game.pieces.values()
        for city in game.garrisons
        if army.hex and army.id in game.box.armies and 1 < game.box.distance(army.hex, city) < 7
    ]
    assert len(pairs) > 50
    for army, city in pairs:
        way = approach(game, [army], city)
        assert arrival_near(game, army, city) == (way and (way.spent[-1], way.hexes[-1]))
