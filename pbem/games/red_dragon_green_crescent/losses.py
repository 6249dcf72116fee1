"""10.4: hits and eliminations, and the losses that an owner chooses."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from random import Random

from msgspec.structs import replace

from pbem.engine import Auto, Papers, Question, Referee, listed
from pbem.games.red_dragon_green_crescent.orders import Lose
from pbem.games.red_dragon_green_crescent.score import score_loss
from pbem.games.red_dragon_green_crescent.standing import StandingLosses
from pbem.games.red_dragon_green_crescent.state import SEATS, Game
from pbem.orders import Illegal


def withdraw(game: Game, units: Iterable[str]) -> None:
    """2.1.6: out of the game, with any cargo, and for no VP."""
    units = list(units)
    if not (leaving := {*game.cargo(*units), *units}):
        return
    for id in leaving:
        game.set_piece(id, None)
    game.pool = [id for id in game.pool if id not in leaving]
    game.aside = [id for id in game.aside if id not in leaving]
    game.front = [id for id in game.front if id not in leaving]
    game.gone = sorted({*game.gone, *leaving})


def eliminate(game: Game, ref: Referee, unit: str) -> None:
    if unit not in game.pieces:
        return
    cargo, nation = game.whereabouts.cargo.get(unit, ()), game.box.nation_of[unit]
    side = game.status[nation]
    game.set_piece(unit, None)
    if unit in game.front:
        game.front = [id for id in game.front if id != unit]
    if nation.startswith("vnsa"):  # 18.16
        game.pool = sorted([*game.pool, unit])
    elif nation.startswith("pmc"):  # 18.10
        game.aside = sorted([*game.aside, unit])
    else:
        insort(lost := game.lost.copy(), unit)
        game.lost = lost
    ref.tell(f"{unit} is eliminated" + (f", with {listed(cargo)} aboard (9.9)." if cargo else "."))
    if "carrier" in game.box.kinds[unit]:
        ref.headline(f"{unit} is sunk")
    if side in SEATS:
        ref.lost(side, [unit])
    score_loss(game, ref, unit)
    for id in cargo:
        eliminate(game, ref, id)


def steps(game: Game, unit: str) -> int:
    return game.box.steps[unit] - game.pieces[unit].reduced


def hit(game: Game, ref: Referee, unit: str) -> None:
    if unit in game.pieces and game.box.steps[unit] - game.pieces[unit].reduced > 1:
        game.set_piece(unit, replace(game.pieces[unit], reduced=True))
        ref.tell(f"{unit} is reduced.")
    else:
        eliminate(game, ref, unit)


def give_up(
    game: Game, ref: Referee, seat: str, units: Sequence[str], owed: int, why: str, rule: str,
    size: Callable[[str], int] = lambda _unit: 1,
) -> None:  # fmt: skip
    """The seat eliminates enough of `units` to make up `owed`, and no more than it needs."""
    if owed <= 0 or not units:
        return

    def enough(order: Iterable[str]) -> Lose:
        chosen: list[str] = []
        for id in order:
            if sum(map(size, chosen)) < owed:
                chosen.append(id)
        for id in list(chosen):
            if sum(map(size, chosen)) - size(id) >= owed:
                chosen.remove(id)
        return Lose(tuple(chosen))

    def weakest() -> Lose:
        return enough(
            sorted(
                units,
                key=lambda id: (
                    game.box.is_(id, "garrison"),
                    sum(game.row(id).factors(game.pieces[id].reduced)),
                    id,
                ),
            )
        )

    def check(order: Lose) -> None:
        chosen = set(order.units)
        total = sum(map(size, chosen & set(units)))
        if not chosen <= set(units) or total < owed or total - min(map(size, chosen)) >= owed:
            raise Illegal(
                rule, f"Lose {owed}, and no more than you must, from {listed(units)}", instead=weakest()
            )

    def auto(papers: Papers) -> Auto[Lose] | None:
        standing = papers.standing(StandingLosses)
        return Auto(weakest(), standing) if standing and not standing.asks else None

    def draw(rng: Random) -> Lose:
        return enough(rng.sample(list(units), len(units)))

    chosen = units
    if sum(map(size, units)) - min(map(size, units)) >= owed:
        prompt = f"{why} (rule {rule}). Lose {owed} from {listed(units)}."
        question = Question(
            seat=seat, topic="losses", prompt=prompt, takes=(Lose,), check=check, default=weakest, draw=draw,
            examples=lambda: [weakest()], interruption=True, auto=auto, change="standing losses ask",
        )  # fmt: skip
        chosen = ref.ask(question).units
    ref.tell(f"{why} ({rule}).")
    for id in chosen:
        eliminate(game, ref, id)
