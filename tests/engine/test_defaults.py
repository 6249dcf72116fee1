"""What a ruleset gets without writing it."""

import pytest
from msgspec import Struct

from pbem.engine import Question, Ruleset, Sandbox, counted, listed
from pbem.engine.positions import PositionError
from pbem.orders import Illegal
from tests.duel.game import Done, Duel, Guard


class Notes(Struct):
    text: str = 'a  "b" #1 if é; c, the d'
    turn: int = 1


class Bare(Ruleset[Notes]):
    name, title, sides, verbs, state = "bare", "Bare", Duel.sides, (Done,), Notes
    folder = Duel.folder

    def start(self, setup):
        return Notes()

    def step(self, game, ref):
        ref.ask(Question.among([Done()], seat="red", topic="turn", prompt="Done?"))
        game.turn += 1

    def view(self, game, seat):
        raise NotImplementedError


def test_a_game_without_position_verbs_reads_its_positions_back():
    box = Sandbox(Bare(1), position='state {"turn": 4}')
    box.send("red", "done")
    assert Sandbox(Bare(1), position=box.position()).game == Notes(turn=5)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("turn 4", "in JSON"),
        ("[4]", "in JSON"),
        ('{"trun": 4}', 'Did you mean "turn"'),
        ('{"turn": "four"}', "Expected `int`"),
    ],
)
def test_a_wrong_state_line_is_named(fields, cause):
    with pytest.raises(PositionError, match=f"line 1 .*{cause}"):
        Sandbox(Bare(1), position=f"state {fields}")


def test_a_question_among_choices_allows_only_them_and_defaults_to_the_first():
    question = Question.among([Guard(0), Guard(1)], seat="red", topic="guard", prompt="How many?")
    assert question.default() == Guard(0)
    assert [question.allows(order) for order in (Guard(1), Guard(2), Done())] == [True, False, False]
    with pytest.raises(Illegal) as refusal:
        question.check(Guard(2))
    assert refusal.value.instead == "guard 0"


def test_lists_and_counts():
    assert [listed([]), listed([], empty=""), listed([1]), listed("abc", "or")] == [
        "none",
        "",
        "1",
        "a, b or c",
    ]
    assert [counted(1, "hex"), counted(2, "hex"), counted(0, "die", "dice")] == ["1 hex", "2 hexes", "0 dice"]
