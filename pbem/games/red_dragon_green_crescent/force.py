"""7.0, 7.5, 8.1: the force of an Op."""

from collections.abc import Sequence

from pbem.engine import listed
from pbem.games.red_dragon_green_crescent import hyperwar
from pbem.games.red_dragon_green_crescent.entry import check_together, commands
from pbem.games.red_dragon_green_crescent.op import Misfit, Op
from pbem.games.red_dragon_green_crescent.state import Game, Piece
from pbem.orders import Illegal

KINDS = {
    "sr": "short range air",
    "lr": "long range air",
    "at-sea": "At Sea",
    "amph": "Amph",
    "sub": "submarine",
    "surface": "surface naval",
    "light": "light ground",
    "airmobile": "air assault",
    "ship-assault": "littoral",
    "ssm": "SSM",
    "asm": "ASM",
}


def muster(op: Op) -> None:
    game, box, row = op.game, op.game.box, op.row
    if not row.units:
        return
    named, air, load = (list(dict.fromkeys(op.clause(name) or ())) for name in ("units", "air", "load"))
    for id in [*named, *air, *load]:
        if (
            id in game.aside and id in row.units and game.side(id) == op.seat and op.target in box.areas
        ):  # 18.5
            game.put(id, Piece(op.target))
            op.acts.append(lambda real, _ref: _call_in(real, named, op.target))
        if not commands(game, op.seat, id):
            raise Misfit("3.3.7", f"{id} is not a unit of your side", 4)
        if id not in game.pieces:
            raise Misfit("7.0", f"{id} is not on the map", 4 * (id not in game.aside))
    for id in named:
        piece = game.pieces[id]
        if piece.aboard in named or id in load or id in air:
            continue
        if piece.aboard and not ("drop" in op.figures and box.is_(id, "ship-assault")):
            raise Misfit("9.9", f"{id} is aboard {piece.aboard}, and acts only with it", 4)
        if "support" in op.figures and box.is_(id, "air"):
            air.append(id)
        elif not _belongs(op, id):
            raise op.misfit(f"is not for {id}: it takes {_takes(op)}", 1)
        elif (
            "embark" in row.steps
            and id in box.ground
            and piece.area not in box.seas
            and (not box.is_(id, "at-sea") or "shuttle" in op.figures)
        ):
            load.append(id)
        else:
            op.units.append(id)
    op.air, op.load = air, load
    if not op.units or not all(box.is_(id, "sr") for id in air):
        raise op.misfit("needs a force, and takes only short range aircraft in support", 1)
    _check_traits(op)
    if row.max_units and len(op.units) > row.max_units:
        raise op.misfit(f"takes at most {row.max_units} units", 3)
    _check_places(op)
    everyone = [*op.units, *air, *load]
    holds = [id for id in op.units if game.row(id).capacity]
    check_together(game, [*everyone, *game.cargo(*holds)] if holds else everyone)
    ranges = {box.is_(id, "lr") for id in [*everyone, *(op.clause("with_") or ())] if box.is_(id, "air")}
    if len(ranges) > 1:
        raise Illegal("1.2", "Long range and short range aircraft never act in one Op")
    if (
        game.bonus
        and game.c4i
        and (unserved := [id for id in everyone if not hyperwar.serves(game, game.c4i, id)])
    ):
        raise Illegal("12.1", f"The Ops of that C4I marker are not for {listed(unserved)}")


def _call_in(game: Game, units: Sequence[str], site: str) -> None:
    game.aside = [id for id in game.aside if id not in units]
    for id in units:
        game.put(id, Piece(site))


def _belongs(op: Op, unit: str) -> bool:
    box = op.game.box
    if op.game.is_at_sea(unit):
        return "naval" in op.row.units or "at-sea" in op.row.units
    if "at-sea" in op.row.units and unit in box.ground and "embark" not in op.row.steps:
        return False
    kinds = box.kinds[unit]
    return not (
        kinds.isdisjoint(op.row.units)
        or kinds.isdisjoint(op.figures.get("sizes", kinds))
        or kinds.isdisjoint(op.figures.get("type", kinds))
    )


def _takes(op: Op) -> str:
    kinds = listed([KINDS.get(kind, kind) for kind in op.row.units], "or")
    narrower = (op.figures[name] for name in ("sizes", "type") if name in op.figures)
    return f"{kinds} units" + "".join(f" ({listed(words, 'or')} only)" for words in narrower)


def _check_traits(op: Op) -> None:
    game, figures = op.game, op.figures
    if "needs" in figures or "without" in figures:
        at_sea = any(
            id in game.box.ground and ("embark" in op.row.steps or game.is_at_sea(id)) for id in op.units
        )
        cargo = bool(op.load or game.cargo(*op.units))
        classes = {game.is_naval(id) for id in op.units}
        traits = {
            "at-sea": at_sea, "cargo": cargo, "troops": at_sea or cargo, "air": bool(op.air),
            "joint": len(classes) + bool(op.air) > 1 or ("land" in op.row.steps and (at_sea or cargo)),
            "battle": op.clause("battle") != "no", "astride": op.target in game.box.lands,
        }  # fmt: skip
        words = {
            "joint": "more than one class of unit",
            "air": "air support",
            "astride": "a land area as its goal",
            "at-sea": "an At Sea unit",
        }
        for trait in figures.get("needs", ()):
            if not traits[trait]:
                raise op.misfit(f"needs {words.get(trait, trait)}", 2)
        for trait in figures.get("without", ()):
            if traits[trait]:
                raise op.misfit(f"is not for a force with {words.get(trait, trait)}")
    if "embark" in op.row.steps and op.target in game.box.lands and not any(map(game.is_naval, op.units)):
        raise op.misfit("is for troops that go to sea")
    if (
        "sail" in op.row.steps
        and "land" not in op.row.steps
        and op.target in game.box.lands
        and op.row.steps[-1] != "sail"
    ):
        raise op.misfit("is aimed at a sea zone")
    if "shuttle" in figures and not op.of(*figures["shuttle"]):
        raise op.misfit(f"needs {op.figure('shuttle')}", 1)


def _check_places(op: Op) -> None:
    """7.0: each class of the force starts in one place."""
    game = op.game
    starts: dict[str, set[str]] = {}
    for id in [*op.units, *op.air]:
        starts.setdefault("naval" if game.is_naval(id) else game.row(id).cls, set()).add(game.pieces[id].area)
    if op.figure("force") != "scattered" and any(len(areas) > 1 for areas in starts.values()):
        raise Illegal("7.0", "The units of a force start in one place")
    if "between" in op.figures:
        ends = op.figures["between"], op.figures.get("and", ())
        start = game.pieces[op.units[0]].area
        if not any(start in one and op.target in other for one, other in (ends, ends[::-1])):
            raise op.misfit(f"goes between {listed(ends[0], 'or')} and {listed(ends[1], 'or')}")
