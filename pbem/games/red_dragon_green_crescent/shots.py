"""10.2-10.8, 10.12: who may fire at whom, the choice of targets, and the dice."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from msgspec import Struct

from pbem.engine import Auto, Papers, Question, Referee, listed
from pbem.games.red_dragon_green_crescent.losses import hit
from pbem.games.red_dragon_green_crescent.orders import Fire
from pbem.games.red_dragon_green_crescent.standing import WEIGHTS, StandingTargets
from pbem.games.red_dragon_green_crescent.state import Game
from pbem.orders import Illegal

Aimed = list[str | None]  # a target for each firing unit


def is_stealthy(game: Game, unit: str) -> bool:
    """An At Sea unit is a plain ship (9.8)."""
    return unit in game.pieces and "stealth" in game.box.kinds[unit] and not game.is_at_sea(unit)


def is_protected(game: Game, unit: str) -> bool:
    """10.5"""
    return "carrier" in (kinds := game.box.kinds[unit]) or "amph" in kinds or game.is_at_sea(unit)


def column(game: Game, target: str) -> int:
    """10.3: which of the four factors fires at it."""
    return game.box.columns[target] or (3 if game.is_at_sea(target) else 0)


def _load(game: Game, ship: str) -> int:
    """In brigades (9.9)."""
    return sum(game.row(id).bulk for id in game.cargo(ship)) if game.row(ship).capacity else 0


def weight(game: Game, unit: str, weights: Mapping[str, int]) -> float:
    box = game.box
    if box.is_(unit, "carrier"):
        return weights["carrier"]
    if (load := _load(game, unit)) or game.is_at_sea(unit):
        return weights["transport"] * (1 + load / 100)
    kinds = (("ground", "ground"), ("lr", "bomber"), ("air", "air"), ("sub", "sub"))
    return weights[next((name for kind, name in kinds if kind in box.kinds[unit]), "ship")]


class Shot(Struct, frozen=True):
    seat: str
    unit: str
    target: str
    factor: int
    modifiers: tuple[tuple[int, str], ...]
    first: bool  # 10.8

    @property
    def needs(self) -> int:
        """The highest die that hits: a 1 always does, and a 6 never (2.6, 10.12)."""
        needs = self.factor
        for change, _ in self.modifiers:
            needs -= change
        return 1 if needs < 1 else 5 if needs > 5 else needs

    def __str__(self) -> str:
        changes, needs = "".join([f", {change:+} {why}" for change, why in self.modifiers]), self.needs
        return f"{self.unit} at {self.target}: factor {self.factor}{changes}, hits on {'1-' * (needs > 1)}{needs}"


@dataclass
class Volley:
    """One side's fire. A shooter that is no unit, such as a mass strike's missile, needs its own `factor`."""

    game: Game
    seat: str
    site: str
    shooters: Sequence[str]
    targets: Sequence[str]
    factor: Callable[[str, str], int]  # 0 where the shooter cannot fire at the target
    screen: Callable[[str, str], Sequence[str]] = lambda _unit, _target: ()  # 10.5
    first: Sequence[str] = ()  # those that fire first without stealth
    reach: list[dict[str, int]] = field(init=False)  # for each shooter, its factor by target before any fire

    def __post_init__(self) -> None:
        reach = {
            id: {target: factor for target in self.targets if (factor := self.factor(id, target))}
            for id in dict.fromkeys(self.shooters)
        }
        self.shooters = [id for id in self.shooters if reach[id]]
        self.reach = [reach[id] for id in self.shooters]

    def modifiers(self, target: str) -> tuple[tuple[int, str], ...]:
        game = self.game
        changes: tuple[tuple[int, str], ...] = ((1, "stealth"),) if is_stealthy(game, target) else ()
        if game.pieces[target].astride:
            changes += ((-1, "astride"),)
        if game.acting == self.seat and f"jam-{self.seat}" in game.markers:
            changes += ((1, "jammed"),)
        return changes

    def fires_first(self, unit: str) -> bool:
        return unit in self.first or is_stealthy(self.game, unit)

    def shot(self, unit: str, target: str) -> Shot:
        return Shot(
            self.seat, unit, target, self.factor(unit, target), self.modifiers(target), self.fires_first(unit)
        )

    def shots(self, aimed: Aimed) -> list[Shot]:
        return [self.shot(unit, target) for unit, target in zip(self.shooters, aimed, strict=True) if target]

    def named(self, words: Sequence[str]) -> Aimed:
        """The targets that a `fire` line gives."""
        aimed: Aimed = [None] * len(self.shooters)
        run: list[str] = []
        for word in words:
            if word == "on":
                continue
            if word not in self.targets:
                if word not in self.shooters:
                    raise Illegal(
                        "10.2",
                        f"{word} is no target here, and no unit that can fire. The targets are {listed(self.targets)}",
                    )
                run.append(word)
                continue
            for unit in run or [""]:
                free = [at for at, id in enumerate(self.shooters) if unit in (id, "") and not aimed[at]]
                able = [at for at in free if word in self.reach[at]]
                if not able:
                    cause = f"cannot fire at {word}" if free else "has a target already"
                    raise Illegal("10.3" if free else "10.2", f"{unit or 'Each unit left'} {cause}")
                aimed[able[0]] = word
            run = []
        if run:
            raise Illegal("10.2", f"Name a target after {listed(run)}")
        return aimed

    def aim(self, words: Sequence[str] = (), weights: Mapping[str, int] = WEIGHTS) -> Aimed:
        """The named targets, and the best of the rest. Raises Illegal."""
        aimed = self.named(words)
        chosen = [(unit, target) for unit, target in zip(self.shooters, aimed, strict=True) if target]
        if None in aimed:
            self._aim_rest(
                aimed, {ship for unit, target in chosen for ship in self.screen(unit, target)}, weights
            )
        for unit, target in chosen:
            if bare := [ship for ship in self.screen(unit, target) if ship not in aimed]:
                raise Illegal("10.5", f"{target} is protected until a shot is aimed at {listed(bare)}")
        return aimed

    def _aim_rest(self, aimed: Aimed, owed: set[str], weights: Mapping[str, int]) -> None:
        """`owed` has the ships that screen the named targets."""
        game = self.game
        worth = {id: weight(game, id, weights) for id in self.targets}
        change = {id: sum(change for change, _ in self.modifiers(id)) for id in self.targets}

        def strength(at: int) -> tuple[int, str]:
            unit = self.shooters[at]
            return game.factors(unit)[3] if unit in game.pieces else 0, unit

        for at in sorted((at for at, target in enumerate(aimed) if not target), key=strength):
            unit, factors = self.shooters[at], self.reach[at]
            legal = [id for id in factors if all(map(aimed.__contains__, self.screen(unit, id)))]
            scores = [
                (-max(1, min(5, factors[id] - change[id])) * worth[id] / (1 + aimed.count(id)), id)
                for id in [id for id in legal if id in owed and id not in aimed] or legal
            ]
            aimed[at] = min(scores)[1] if scores else None

    def written(self, aimed: Aimed) -> Fire:
        words: list[str] = []
        for unit, target in zip(self.shooters, aimed, strict=True):
            if target:
                words += [unit, "on", target] if unit in self.game.box.units else [target]
        return Fire(tuple(words))


def choose_targets(ref: Referee, volley: Volley, *, ahead: bool = False) -> Aimed:
    """10.2: every target is named before any die. With `ahead`, the Op's own `fire` clause is for this volley."""
    game = volley.game
    if all(len(targets) == 1 for targets in volley.reach):
        return volley.aim()

    checked: dict[Fire, Aimed] = {}

    def check(order: Fire) -> None:
        checked[order] = volley.aim(order.aims)

    def auto(papers: Papers) -> Auto[Fire] | None:
        standing = papers.standing(StandingTargets, at=[volley.site])
        weights = standing.weights if standing else WEIGHTS
        if words := getattr(papers.action, "fire", ()) if ahead else ():
            with suppress(Illegal):
                return Auto(volley.written(volley.aim(_still_there(volley, words), weights)), papers.action)
        if not standing or standing.asks:
            return None
        return Auto(volley.written(volley.aim((), weights)), standing)

    def draw(rng: Random) -> Fire:
        return volley.written(volley.aim((), {kind: rng.randint(1, 9) for kind in WEIGHTS}))

    def prompt() -> str:
        return (
            f"Name targets at {game.box.name(volley.site)} (rule 10.2) for {listed(dict.fromkeys(volley.shooters))}. "
            f"The enemy has {listed(volley.targets)}."
        )

    question = Question(
        seat=volley.seat, topic="targets", prompt=prompt, takes=(Fire,), check=check, default=Fire, draw=draw,
        examples=lambda: [volley.written(volley.aim()), Fire()], interruption=True, auto=auto,
        change="standing targets ask", place=volley.site,
    )  # fmt: skip
    order = ref.ask(question)
    return checked.get(order) or volley.aim(order.aims)


def _still_there(volley: Volley, words: Sequence[str]) -> list[str]:
    """A `fire` clause without the units that the Op has lost on the way."""
    kept: list[str] = []
    run: list[str] = []
    for word in words:
        if word != "on" and volley.game.side(word) == volley.seat:
            run.append(word)
        elif word != "on":
            shooters = [id for id in run if id in volley.shooters]
            if word in volley.targets and (shooters or not run):
                kept += [*shooters, word]
            run = []
    return kept


def roll_shot(ref: Referee, shot: Shot) -> bool:
    needs = shot.needs
    die = ref.roll(why=f"{shot.unit} at {shot.target}", seat=shot.seat, wins=range(1, needs + 1))
    ref.tell(f"{shot}. Rolls {die}: {'hit' if die <= needs else 'miss'}.")
    return die <= needs


def exchange(game: Game, ref: Referee, *fire: tuple[Volley, Aimed]) -> list[Shot]:
    """10.2, 10.8: first fire and its hits, then the rest. Returns the shots that were rolled."""
    rolled: list[Shot] = []
    planned = [
        (volley, unit, target, volley.fires_first(unit))
        for volley, aimed in fire
        for unit, target in zip(volley.shooters, aimed, strict=True)
        if target
    ]
    for first in (True, False):
        due = [
            volley.shot(unit, target)
            for volley, unit, target, early in planned
            if early == first
            and target in game.pieces
            and (unit in game.pieces or unit not in game.box.units)
        ]
        due = [shot for shot in due if shot.factor]
        if first and due:
            ref.tell("First fire (10.8):")
        elif due and rolled:
            ref.tell("Then the others fire:")
        for shot in [shot for shot in due if roll_shot(ref, shot)]:
            hit(game, ref, shot.target)
        rolled += due
    return rolled
