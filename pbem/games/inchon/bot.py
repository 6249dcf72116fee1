"""The bot."""

from collections.abc import Sequence
from random import Random
from typing import Any

from pbem.engine import Question
from pbem.games.inchon.state import Game
from pbem.orders import Line


def write_mail(game: Game, question: Question[Any], rng: Random, ahead: int) -> Sequence[Line]:
    return [Line(question.default())]
