from msgspec import Struct

from pbem.engine import Kit, per_state


class Game(Struct):
    kit: Kit
    hexes: list[str]


def test_work_is_done_once_for_a_state_and_again_when_anything_differs():
    done = []

    @per_state
    def survey(game, seat):
        done.append(seat)
        return game

    game = Game(Kit(), ["2406"])
    first = survey(game, "red")
    assert survey(Game(game.kit, ["2406"]), "red") is first
    assert first.kit is game.kit
    survey(game, "blue")
    game.hexes.append("2507")
    assert (first.hexes, survey(game, "blue").hexes) == (["2406"], ["2406", "2507"])
    assert survey(Game(Kit(), game.hexes), "blue").kit is not game.kit
    assert done == ["red", "blue", "blue", "blue"]
