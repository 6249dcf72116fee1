"""Sections 2 and 3."""

import pytest

from tests.games.red_dragon_falling.trial import RULES, Trial

# A 1 draws the first of what is left, in alphabetical order. The last counter of each cup needs no die.
DEAL = [1] * (28 + 38)


def dealt(*standing, monsoon=4):
    game = Trial(None, *DEAL, monsoon)
    return (game.rebel(*standing) if standing else game).then()


def corps(game):
    return [game.at(id) for id in ("t6", "t8", "t10")]


def test_2_1_the_42nd_starts_in_2219():
    assert dealt().at("42") == "2219"


@pytest.mark.parametrize(
    ("hex", "around"),
    [("2405", "2304 2305 2404 2406 2504 2505"), ("1913", "1813 1814 1912 1914 2013 2014")],
)
def test_2_2_odd_columns_lie_lower(hex, around):
    assert RULES.kit.board.neighbours(hex) == tuple(around.split())


def test_2_2_distances_agree_with_the_grid():
    box = RULES.kit
    for start in ("2405", "1913"):
        assert all(box.distance(start, hex) == box.board.grid.distance(start, hex) for hex in box.board.hexes)


def test_2_8_a_garrison_neither_moves_nor_attacks():
    game = Trial("rebel 12 at 2406")
    assert game.refusal("communist", "move beijing to 2305").rule == "2.8"
    assert game.refusal("communist", "attack 2406 with beijing").rule == "2.8"


def test_3_1_beijing_is_the_communist_capital():
    game = dealt()
    assert (game.side("beijing"), game.game.capitals["communist"]) == ("communist", "2405")


def test_3_2_the_corps_start_in_their_usual_hexes():
    game = dealt()
    assert corps(game) == ["2819", "2621", "2719"]
    assert game.side("t6") is None


def test_3_2_the_rebel_places_the_corps():
    assert corps(dealt("place t6 at 2620", "place t6 at 2720")) == ["2720", "2621", "2719"]


def test_3_2_a_corps_without_an_order_makes_room_for_one_with():
    assert corps(dealt("place t10 at 2819")) == ["2620", "2621", "2819"]


def test_3_2_two_corps_cannot_share_a_hex():
    game = dealt("place t6 at 2720", "place t8 at 2720")
    assert game.asked == [("rebel", "place")]
    assert corps(game.rebel("place t8 at 2620")) == ["2720", "2620", "2719"]


def test_3_2_the_game_waits_for_the_corps_if_told_to_ask():
    game = dealt("standing place ask")
    assert (game.asked, game.rolls) == ([("rebel", "place")], [])


@pytest.mark.parametrize(
    ("seat", "line"),
    [("communist", "place t6 at 2720"), ("rebel", "place t6 at 2405"), ("rebel", "place 38 at 2720")],
)
def test_3_2_only_the_rebel_places_only_corps_only_in_taiwan(seat, line):
    assert Trial(None).refusal(seat, line).rule == "3.2"


def test_3_2_corps_are_placed_before_the_deal():
    assert "too late" in dealt().refusal("rebel", "place t6 at 2720").reason


def test_3_2_the_rebel_draws_the_first_garrison_and_each_side_gets_15():
    game = dealt()
    assert (game.side("changchun"), game.side("changsha")) == ("rebel", "communist")
    assert [len(game.game.cities(seat)) for seat in RULES.seats] == [15, 15]


def test_3_3_the_communist_draws_the_first_unit_and_gets_20_of_39():
    game = dealt()
    sides = [piece.side for piece in game.game.pieces.values()]
    assert (game.side("1"), game.side("12")) == ("communist", "rebel")
    assert (sides.count("communist"), sides.count("rebel")) == (20, 19)
    assert (game.at("38"), game.at("air1")) == ("2305", "")


def test_3_4_both_sides_start_with_51_mhp():
    assert dealt().mhp == (51, 51)


def test_3_5_a_die_names_the_monsoon_turn():
    assert dealt(monsoon=5).game.monsoon == 5


def test_3_7_the_rebel_chooses_one_of_his_cities_as_capital_for_nothing():
    game = dealt()
    assert game.asked == [("rebel", "capital")]
    assert game.refusal("rebel", "capital changsha").rule == "12.1"
    game.rebel("capital changchun")
    assert (game.game.capitals["rebel"], game.game.chits["rebel"]) == ("3101", 0)


def test_3_8_nobody_starts_with_the_dam():
    assert dealt().side("dam") is None
