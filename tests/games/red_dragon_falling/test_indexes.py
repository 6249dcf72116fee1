"""What is worked out for speed must agree with the board and the game."""

import pytest

from pbem.games.red_dragon_falling.muster import muster_of
from tests.games.red_dragon_falling.trial import Trial


@pytest.mark.parametrize("kind", ["any", "land", "sea", "coast", "ytc", "ytc by land"])
def test_each_kind_of_side_leads_to_the_neighbours_across_it(kind):
    box = Trial("turn 1").game.box
    for hex in box.board.hexes:
        every, land = set(box.board.neighbours(hex)), set(box.by_land[hex])
        coast, ytc = ({to for to in every if side in box.board.side(hex, to)} for side in ("coast", "ytc"))
        across = {
            "any": every,
            "land": land,
            "sea": every - land,
            "coast": coast & land,
            "ytc": ytc,
            "ytc by land": ytc & land,
        }
        assert box.masks.hexes(box.sides[kind].around[hex]) == sorted(across[kind])


def test_a_muster_is_of_the_game_as_it_stands():
    game = Trial("communist 38 at 2015").game
    before = muster_of(game)
    assert muster_of(game) is before
    game.pieces["38"].hex = "2014"
    assert [piece.id for piece in muster_of(game).stack("2014")] == ["38"]
    assert not muster_of(game).stack("2015")


def test_a_muster_is_not_changed_with_the_game_that_it_was_made_for():
    moved, still = (Trial("communist 38 at 2015").game for _ in range(2))
    muster_of(moved)
    moved.pieces["38"].remove()
    assert [piece.hex for piece in muster_of(still).armies["communist"]] == ["2015"]
