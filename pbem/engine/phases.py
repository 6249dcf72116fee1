"""A phase in which a seat gives orders until it is done: what each verb does, and legal orders to show or draw."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar

from pbem.engine.referee import Referee
from pbem.orders import Illegal, Order

_Game = TypeVar("_Game")
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Action(Generic[_Game]):
    check: Callable[[_Game, Any], object]
    play: Callable[..., None]  # is given the game, the referee and the order
    # Orders that are likely to be legal: sensible ones, or arbitrary ones if there is a generator.
    ideas: Callable[[_Game, Random | None], Iterable[Order]]
    reuses: bool = False  # `play` is also given what `check` returned, such as a path


class Step(Generic[_Game]):
    """Checks and plays one order. The game does not change in between, so what the check worked out still holds."""

    def __init__(self, game: _Game, actions: Mapping[type[Order], Action[_Game]]) -> None:
        self._game, self._actions = game, actions
        self._checked: Order | None = None
        self._found: object = None

    def check(self, order: Order) -> None:
        self._found, self._checked = self._actions[type(order)].check(self._game, order), order

    def play(self, ref: Referee, order: Order) -> None:
        action = self._actions[type(order)]
        if not action.reuses:
            return action.play(self._game, ref, order)
        if order != self._checked:  # a step that is run again takes its order from the tape
            self.check(order)
        return action.play(self._game, ref, order, self._found)


def legal_ideas(game: _Game, action: Action[_Game], rng: Random | None = None) -> Iterator[Order]:
    for order in action.ideas(game, rng):
        try:
            action.check(game, order)
        except Illegal:
            continue
        yield order


def one_of_each(game: _Game, actions: Iterable[Action[_Game]]) -> list[Order]:
    """An example of each action that is possible."""
    return [order for action in actions for order in islice(legal_ideas(game, action), 1)]


def any_idea(game: _Game, actions: Iterable[Action[_Game]], rng: Random, eagerness: float) -> Order | None:
    """An arbitrary legal order, with this chance; None stands for ending the phase."""
    ideas = (order for action in mixed(actions, rng) for order in legal_ideas(game, action, rng))
    return next(ideas, None) if rng.random() < eagerness else None


def mixed(items: Iterable[_Item], rng: Random | None) -> list[_Item]:
    """Shuffled for an arbitrary order; as they come for an example."""
    found = list(items)
    if rng:
        rng.shuffle(found)
    return found


def some(items: Sequence[str], rng: Random | None) -> tuple[str, ...]:
    """At least one of them, if there are any; all of them for an example."""
    return tuple(rng.sample(items, rng.randint(1, len(items))) if rng and items else items)
