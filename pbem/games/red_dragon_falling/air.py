"""10.8, 10.11: air corps in a battle."""

from __future__ import annotations  # or each battle works out the types of its question's functions

from collections.abc import Callable
from dataclasses import replace

from pbem.engine import Auto, Papers, Question, Referee
from pbem.games.red_dragon_falling.alarms import Aside
from pbem.games.red_dragon_falling.forces import hex_of
from pbem.games.red_dragon_falling.orders import Attack, Commit
from pbem.games.red_dragon_falling.standing import StandingAir, wants_asking
from pbem.games.red_dragon_falling.state import Game, Piece, enemy_of
from pbem.games.red_dragon_falling.words import odds_text
from pbem.orders import Illegal


def has_air_defence(game: Game, hex: str) -> bool:
    return hex in [game.pieces[id].hex for id in game.box.air_defence]


def usable_air(game: Game, attacker: str, hex: str) -> int:
    """10.11: air defence bars only the attacker's."""
    return 0 if has_air_defence(game, hex) else len(game.air(attacker))


def vet_air(game: Game, seat: str, order: Attack) -> None:
    """The clauses that answer ahead."""
    hex = hex_of(game, order.target, "10.1")
    if order.air == "ask":
        if order.need:
            raise Illegal("10.8", '"air ask" takes no "need"', instead=replace(order, need=None))
        return
    if (order.air or order.need) and has_air_defence(game, hex):
        raise Illegal(
            "10.11",
            f"No air corps may attack the air defence at {game.label(hex)}",
            instead=order.bare(),
        )
    held = len(game.air(seat))
    if order.air and order.air > held and not order.need:
        raise Illegal(
            "10.8", f"You have {held} air corps, not {order.air}", instead=replace(order, air=held or None)
        )


def commit_air(game: Game, ref: Referee, attacker: str, order: Attack, odds: int) -> dict[str, list[Piece]]:
    """The corps that each side commits; neither knows the other's choice. The lowest ids go first."""
    defender, hex = enemy_of(attacker), hex_of(game, order.target, "10.1")
    corps = {attacker: [] if has_air_defence(game, hex) else game.air(attacker), defender: game.air(defender)}
    if not any(corps.values()):
        return corps
    held, aside = {seat: len(own) for seat, own in corps.items()}, Aside(attacker)
    questions = [_question(game, seat, order, odds, held, aside) for seat in held if held[seat]]
    for question, answer in zip(questions, ref.ask_sealed(questions), strict=True):
        del corps[question.seat][answer.count :]
    aside.tell(ref)
    return corps


def _held_back(order: Attack, odds: int, own: int) -> str:
    """Why `need` commits nothing to an attack that falls short of it."""
    if order.need is None or order.need <= odds or order.air_at(odds, own):
        return ""
    limit = (
        f"your order allows {order.air}"
        if isinstance(order.air, int) and order.air < own
        else f"you have {own}"
    )
    return f"Your air stays back: {order.need}:1 would take {order.need - odds} corps, and {limit}."


def _defence_change(game: Game, seat: str, hex: str, odds: int, own: int) -> str:
    """A standing order that would have given this battle another answer than the defaults did."""
    if hex == game.capitals[seat] and odds >= 1:
        return f"standing air {3 if own > 2 else own - 1} at capital if odds >= 1"
    place = "capital" if hex == game.capitals[seat] else "cities" if game.land.is_city(hex) else hex
    return f"standing air 1 at {place}{f' if odds >= {min(odds, 3)}' if odds >= 1 else ''}"


def _question(
    game: Game, seat: str, battle: Attack, odds: int, held: dict[str, int], aside: Aside
) -> Question[Commit]:
    hex, attacking = hex_of(game, battle.target, "10.1"), seat == game.acting
    own = held[seat]

    def check(order: Commit) -> None:
        if order.count > own:
            raise Illegal("10.8", f"You have {own} air corps, not {order.count}", instead=Commit(own))

    def attack(papers: Papers) -> Auto[Commit] | None:
        order = papers.action
        if not isinstance(order, Attack) or (order.air is None and order.need is None):
            return None if wants_asking(papers, StandingAir) else Auto(Commit(0))
        aside.text = _held_back(order, odds, own)
        return None if order.air == "ask" else Auto(Commit(order.air_at(odds, own)), order)

    def defend(papers: Papers) -> Auto[Commit] | None:
        capital = ["capital"] if hex == game.capitals[seat] else []
        order = papers.standing(
            StandingAir, at=[hex, *capital, *(["cities"] if game.land.is_city(hex) else [])]
        )
        if order is None:
            return Auto(Commit(0))
        return None if order.count == "ask" else Auto(Commit(min(own, order.count)), order)

    auto: Callable[[Papers], Auto[Commit] | None] = attack if attacking else defend
    guards_capital = not attacking and hex == game.capitals[seat] and odds >= 1
    return Question(
        seat=seat,
        topic="air",
        prompt=lambda: (
            f"{'Your' if attacking else 'The enemy'} attack on {game.label(hex)} stands at {odds_text(odds)} "
            f"before air, and succeeds on a die no higher than the odds. "
            f"How many of your {own} air corps do you commit? Each "
            f"{'raises' if attacking else 'lowers'} the odds by 1, and is lost. The enemy can commit "
            f"{held[enemy_of(seat)] or 'none'}."
        ),
        takes=(Commit,),
        check=check,
        default=lambda: Commit(min(own, 2) if guards_capital else 0),
        draw=lambda rng: Commit(rng.randint(0, min(own, 3))),
        examples=lambda: [Commit(count) for count in range(min(own, 2) + 1)],
        interruption=True,
        auto=auto,
        change=lambda: (
            str(replace(battle, air=1)) if attacking else _defence_change(game, seat, hex, odds, own)
        ),
        place=hex,
        measures={"odds": odds},
    )
