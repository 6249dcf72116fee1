"""The index of the pieces, and the control that is kept with it, agree with the stored state."""

from random import Random

from pbem.engine.registry import load_ruleset
from pbem.games.red_dragon_green_crescent.opening import lay_out
from pbem.games.red_dragon_green_crescent.state import NEUTRAL, SEATS, Piece

RULES = load_ruleset("red-dragon-green-crescent")
AREAS = ("taiwan", "spratly", "singapore", "south-korea", "yellow-sea")


def laid_out():
    game = RULES.start(RULES.setup())
    lay_out(game)
    return game


def test_the_index_follows_every_change():
    game, rng = laid_out(), Random(1)
    units = rng.sample(sorted(game.pieces), 30)
    spots = [
        *map(Piece, AREAS),
        Piece("yellow-sea", "south-korea"),
        Piece("yellow-sea", aboard="us-ls1"),
        None,
    ]
    for _ in range(200):
        game.set_piece(rng.choice(units), rng.choice(spots))
        if rng.random() < 0.1:
            game.status["sng"] = rng.choice([*SEATS, NEUTRAL])
        if rng.random() < 0.1:
            game.mark("korea-won-eurasian", rng.random() < 0.5)
        pieces = sorted(game.pieces.items())
        for area in AREAS:
            assert game.at(area) == [
                id for id, one in pieces if area in (one.area, one.astride) and not one.aboard
            ]
        assert game.cargo("us-ls1") == [id for id, one in pieces if one.aboard == "us-ls1"]
        assert game.controls() == RULES.decode(RULES.encode(game)).controls()


def test_a_sketch_and_a_view_are_apart_from_their_game():
    game = laid_out()
    unit, *others = game.at("taiwan")
    copies = game.sketch(), RULES.visible(game, None)
    game.set_piece(unit, None)
    assert game.at("taiwan") == others
    assert [copy.at("taiwan") for copy in copies] == [[unit, *others]] * 2
