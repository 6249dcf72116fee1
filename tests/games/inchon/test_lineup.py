"""The index of stacks and the floods give what a plain search gives."""

from random import Random

import pytest
from msgspec.structs import replace

from pbem.board import spread
from pbem.engine import load_ruleset
from pbem.games.inchon.state import SEATS, Piece


def test_stacks_follow_units_that_come_move_and_go():
    ruleset, rng = load_ruleset("inchon"), Random(1)
    game = ruleset.blank(ruleset.setup())
    hexes = [*sorted(game.box.land)[:4], game.box.deep[0]]
    for id in rng.choices(list(game.box.units), k=400):
        if id not in game.pieces or rng.random() < 0.2:
            game.put(id, Piece(rng.choice(hexes)))
        elif rng.random() < 0.6:
            game.shift(id, rng.choice(hexes))
        else:
            game.take_off(id)
        for seat in SEATS:
            troops = game.by_hex(game.troops(seat))
            assert {hex: stack for hex in hexes if (stack := game.stack(hex, seat))} == troops
            assert game.occupied(seat) == troops.keys() & game.box.land
    assert game.occupied("un")
    assert not replace(game, pieces={}).occupied("un")
    game.pieces = {}
    assert not game.occupied("un")


def test_the_invariants_find_a_piece_moved_behind_the_lineups_back():
    ruleset = load_ruleset("inchon")
    game = ruleset.start(ruleset.setup())
    game.put("1/22", Piece("3206"))
    ruleset.check(game)
    game.pieces["1/22"].hex = "3207"
    with pytest.raises(AssertionError, match="stale"):
        ruleset.check(game)


def test_a_flood_reaches_what_a_search_reaches():
    box, rng = load_ruleset("inchon").kit, Random(2)
    land = sorted(box.land)
    starts, closed = rng.sample(land, 3), set(rng.sample(land, len(land) // 3))
    flooded = box.land_net.spread(box.masks.of(starts), ~box.masks.of(closed))
    searched = spread(starts, lambda hex: set(box.beside[hex]) - closed)
    assert {hex for hex in box.board.hexes if box.masks.holds(flooded, hex)} == set(searched)
