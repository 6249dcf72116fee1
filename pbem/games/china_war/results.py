"""9.54, 9.7, 9.8: paying a result of 1, in steps or by retreat."""

from __future__ import annotations  # or each question would work out its functions' types

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pbem.engine import Auto, Papers, Question, Referee, counted, listed
from pbem.games.china_war.forces import among, eliminate, lose_steps, matching, refuse
from pbem.games.china_war.orders import Attack, Lose, Overrun, Retreat
from pbem.games.china_war.reckoning import Battle
from pbem.games.china_war.retreats import Exits, fall_back
from pbem.games.china_war.stacking import fits, fitting, no_room
from pbem.games.china_war.standing import StandingResult
from pbem.games.china_war.state import Game
from pbem.orders import Illegal, Order

MASS_STEPS = 3  # 9.54


@dataclass
class Debt:
    """What is left of one side's result."""

    battle: Battle
    units: list[str]  # those still to pay or to retreat
    steps: int
    exits: Exits | None  # None once the choice of a retreat has gone
    no_retreat: Illegal | None  # and why
    leaving: bool = False  # the retreat has begun


def attacker_pays(game: Game, ref: Referee, battle: Battle) -> None:
    """9.75"""
    _pay(game, ref, Debt(battle, list(battle.attackers), 1, None, Illegal("9.75", "Attackers never retreat")))


def defender_pays(game: Game, ref: Referee, battle: Battle) -> None:
    """9.76, 9.54"""
    exits = Exits(game, battle)
    bar = exits.bar()
    debt = Debt(battle, list(battle.defenders), MASS_STEPS if battle.mass else 1, None if bar else exits, bar)
    _pay(game, ref, debt)
    if battle.mass and debt.leaving:
        still = Illegal("9.54", "A retreat from a mass attack still costs a step")
        _pay(game, ref, Debt(battle, game.alive(battle.defenders), 1, None, still))


def _pay(game: Game, ref: Referee, debt: Debt) -> None:
    while debt.units and debt.steps:
        if not debt.exits and (len(debt.units) == 1 or sum(map(game.steps_of, debt.units)) <= debt.steps):
            if sum(map(game.steps_of, debt.units)) <= debt.steps:
                eliminate(game, ref, debt.units)
            else:
                lose_steps(game, ref, debt.units * debt.steps)
            return
        # Only the last unit of a retreat can be left without a choice.
        choices = _choices(debt) if debt.leaving and len(debt.units) == 1 else []
        order = choices[0] if len(choices) == 1 else ref.ask(_question(game, debt))
        if isinstance(order, Lose):
            ids = _losers(game, debt, order)
            lose_steps(game, ref, ids)
            debt.units, debt.steps = game.alive(debt.units), debt.steps - len(ids)
            debt.exits, debt.no_retreat = (
                None,
                debt.no_retreat or Illegal("9.76", "You have chosen to lose steps"),
            )
        elif isinstance(order, Retreat):
            _retreat(game, ref, debt, order)


def _retreat(game: Game, ref: Referee, debt: Debt, order: Retreat) -> None:
    debt.leaving = True
    left = _retreaters(game, debt, order)
    while debt.exits and left:
        ids, hex = (left, order.to) if order.to else debt.exits.best(left)
        fall_back(game, ref, debt.battle, ids, hex)
        left, debt.units = [id for id in left if id not in ids], [id for id in debt.units if id not in ids]


def _losers(game: Game, debt: Debt, order: Lose) -> list[str]:
    if debt.leaving:
        raise Illegal("9.8", "The retreat has begun, and all must go", instead=Retreat())
    ids = among(game, order.units, debt.units, "9.77", "paying this result")
    if len(ids) > debt.steps:
        raise Illegal(
            "9.77", f"You owe {counted(debt.steps, 'step')}", instead=Lose(tuple(ids[: debt.steps]))
        )
    for id, count in Counter(ids).items():
        if count > game.steps_of(id):
            raise Illegal("9.7", f"{id} has only {counted(game.steps_of(id), 'step')}")
    return ids


def _retreaters(game: Game, debt: Debt, order: Retreat) -> list[str]:
    refuse(debt.no_retreat)
    assert debt.exits
    ids = game.box.in_order(among(game, order.units, debt.units, "9.8", "to retreat") or debt.units)
    if not order.to:
        return ids
    for id in ids:
        if order.to not in (hexes := debt.exits.allowed(id)):
            rule = "9.83" if order.to in debt.exits.hexes else "9.81"
            reason = (
                f"{id} must retreat to an open next hex with room, vacant if it can: {listed(hexes, 'or')}"
            )
            raise Illegal(rule, reason, instead=Retreat((id,), to=hexes[0]))
    if not fits(game, ids, order.to) and (few := fitting(game, ids, order.to)):
        raise no_room(game, order.to, Retreat(tuple(few), to=order.to))
    return ids


def _choices(debt: Debt) -> list[Order]:
    choices: list[Order] = [] if debt.leaving else [Lose((id,)) for id in debt.units]
    if debt.exits:
        choices += [Retreat((id,), to=hex) for id in debt.units for hex in debt.exits.allowed(id)]
    return choices


def _cheapest_steps(game: Game, debt: Debt, first: Sequence[str] = ()) -> Lose:
    """From `first`; then full units before reduced ones, divisions before armies, and the lowest defence."""
    steps, losers = {id: game.steps_of(id) for id in debt.units}, []
    for _ in range(min(debt.steps, sum(steps.values()))):
        left = [id for id in steps if steps[id]]
        id = next((id for id in first if id in left), None) or min(
            left, key=lambda id: (steps[id] < game.row(id).steps, game.row(id).bulk, game.defence(id))
        )
        steps[id] -= 1
        losers.append(id)
    return Lose(tuple(losers))


def _usual(game: Game, debt: Debt, hold: bool, first: Sequence[str] = ()) -> Order:
    survives = sum(map(game.steps_of, debt.units)) > debt.steps
    if debt.exits and (debt.leaving or not survives or (not hold and debt.exits.is_safe(debt.units))):
        return Retreat()
    return _cheapest_steps(game, debt, first)


def worth_holding(game: Game, hex: str) -> bool:
    box = game.box
    return hex in box.populous or hex in box.prizes[game.scenario] or hex in box.trans_siberian


def _question(game: Game, debt: Debt) -> Question[Order]:
    seat, hex, holds = game.owner(debt.units[0]), debt.battle.hex, worth_holding(game, debt.battle.hex)

    def check(order: Order) -> None:
        if isinstance(order, Lose):
            _losers(game, debt, order)
        elif isinstance(order, Retreat):
            _retreaters(game, debt, order)

    def auto(papers: Papers) -> Auto[Order] | None:
        action = papers.action
        if isinstance(action, Attack | Overrun) and (first := matching(game, action.lose, debt.units)):
            return Auto(_cheapest_steps(game, debt, first), action)
        # Defenders who pay after a retreat still follow the order for the hex that they fought in.
        stood = list(game.by_hex(debt.units)) if seat == debt.battle.seat else [hex]
        standing = papers.standing(StandingResult, at=stood)
        choice = standing.choice if standing else "auto"
        if choice == "ask":
            return None
        return Auto(_usual(game, debt, choice == "hold" or (choice == "auto" and holds)), standing)

    def prompt() -> str:
        who, owed = listed(debt.units), counted(debt.steps, "step")
        if debt.leaving:
            return f"{who} must retreat from {game.label(hex)}. Which way?"
        if debt.exits:
            toll = " and lose one step" if debt.battle.mass else ""
            return f"In {game.label(hex)}, {who} must lose {owed}, or all retreat{toll}: {listed(debt.exits.hexes, 'or')}."
        return f"The battle for {game.label(hex)} costs {owed} from {listed(debt.units, 'or')}. Who pays?"

    def change() -> str:
        if debt.exits and _usual(game, debt, True) != _usual(game, debt, False):
            return f"standing result {'retreat' if holds else 'hold'} at {hex}"
        return "standing result ask"

    def examples() -> list[Order]:
        choices = _choices(debt)
        return list(dict.fromkeys([_usual(game, debt, holds), choices[0], choices[-1]]))

    return Question(
        seat=seat,
        topic="result",
        prompt=prompt,
        takes=(Lose, Retreat),
        check=check,
        default=lambda: _usual(game, debt, holds),
        draw=lambda rng: rng.choice(_choices(debt)),
        examples=examples,
        interruption=True,
        auto=auto,
        change=change,
        place=hex,
        measures={"steps": debt.steps},
    )
