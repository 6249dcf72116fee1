"""3.1, 10.11, 13, 14, 18, 19: the dice before play, and the usual set-up."""

from collections.abc import Iterable

from pbem.engine import Referee
from pbem.games.red_dragon_green_crescent import hyperwar
from pbem.games.red_dragon_green_crescent.arrivals import draw_units
from pbem.games.red_dragon_green_crescent.entry import overstacks, prc_excess, prc_on_map_a
from pbem.games.red_dragon_green_crescent.events import MOST_MINES, modify_reinforcements, split
from pbem.games.red_dragon_green_crescent.kit import OFF_MAP, Box
from pbem.games.red_dragon_green_crescent.rows import SetupRow
from pbem.games.red_dragon_green_crescent.state import COALITION, EURASIAN, NEUTRAL, OUT, SEATS, Game, Piece
from pbem.games.red_dragon_green_crescent.telling import listed, the

LATE_ROLLS = ("scramble", "islands", "tilt", "massing")  # made after the set-up
ROLLERS = {"myn": EURASIAN, "ye": EURASIAN, "srl": COALITION, "scramble": EURASIAN, "islands": COALITION}
ROLL_NAMES = {
    "resources": "Critical resources (18.17)", "sanctions": "Sanctions fall on (rdgc.v3)",
    "orbit": "Orbital war begins in turn (rdgc.v8)", "scramble": "First to the Spratlys (rd.v7)",
    "islands": "The Seychelles and Maldives are (gc.v13)", "tilt": "Extra US units (rd.v1)",
    "massing": "Extra units (gc.v1)",
}  # fmt: skip


def new_game(box: Box, scenario: str, options: Iterable[str]) -> Game:
    chosen = set(options)
    chosen.update(*(box.options[id].implies for id in list(chosen) if id in box.options))
    game = Game(box, scenario, tuple(sorted(chosen)), dict(box.statuses[scenario]))
    effects = [
        *game.rules.markers,
        *(effect for id in game.options if id in box.options for effect in box.options[id].does),
    ]
    for name, parts in map(split, effects):
        if name in ("join", "out"):
            game.status.update(dict.fromkeys(parts[0], parts[1][0] if name == "join" else OUT))
        elif name == "set":
            game.mark(parts[0][0])
        else:
            game.mines = max(0, min(MOST_MINES, game.mines + int(parts[0][0])))
    game.status = {id: NEUTRAL if status == "roll" else status for id, status in game.status.items()}
    if game.uses("hyperwar"):
        hyperwar.fill_cups(game)
    return game


def roll_on(game: Game, ref: Referee, id: str) -> str:
    nation = game.box.nations.get(id.removesuffix("-hs"))
    die = ref.roll(why=f"set-up {id}", seat=ROLLERS.get(id, ""))
    result = game.rolled[id] = game.box.rolls[id][1][die - 1]
    name = (
        f"{nation.name}{', hypersonic weapons (10.11)' * id.endswith('-hs')}"
        if nation
        else ROLL_NAMES.get(id, id)
    )
    ref.tell(f"{name}: rolls {die}, {result}.")
    return result


def is_rolled(game: Game, id: str) -> bool:
    used = {"any", game.scenario, *game.options}.intersection(game.box.rolls[id][0])
    return (
        bool(used)
        and game.status.get(id.removesuffix("-hs")) != OUT
        and game.status.get(id, NEUTRAL) == NEUTRAL
    )


def open_game(game: Game, ref: Referee) -> None:
    ref.heading("Set-up")
    for id in game.box.rolls:
        if id not in LATE_ROLLS and is_rolled(game, id):
            result = roll_on(game, ref, id)
            if id in game.status:
                game.status[id] = result
    if "sanctions" in game.rolled:
        modify_reinforcements(game, ref, game.rolled["sanctions"], -1)
    game.first = _first_player(ref) if game.rules.first == "roll" else game.rules.first
    game.barred = sorted(id for id, status in game.status.items() if status in SEATS)
    while game.uses("secret-objective") and game.objective not in game.box.objectives:  # 13.9.9
        game.objective = ref.roll_hidden(why="secret objective", sides=len(game.box.objectives))[0]
        ref.tell(
            f"Your secret objective is {game.box.objectives[game.objective].name} (13.9.9).", only=[EURASIAN]
        )
    hyperwar.deal(game, ref)
    lay_out(game)


def _first_player(ref: Referee) -> str:
    """15.1-15.4"""
    while True:
        dice = {seat: ref.roll(why="first player", seat=seat) for seat in SEATS}
        if dice[COALITION] != dice[EURASIAN]:
            first = max(dice, key=dice.__getitem__)
            ref.tell(
                f"Coalition rolls {dice[COALITION]}, Eurasian {dice[EURASIAN]}: {the(first)} goes first."
            )
            return first


def _applies(game: Game, row: SetupRow) -> bool:
    roll, _, least = row.when.partition(">=")
    return (
        game.scenario in row.scenario
        and row.decade in ("", game.decade)
        and (not row.option or game.uses(row.option))
        and game.side(row.unit) != OUT
        and (not roll or int(game.rolled.get(roll, 0)) >= int(least))
    )


def lay_out(game: Game) -> None:
    """Every unit in its usual place."""
    box = game.box
    rows = [(at, row) for at, row in enumerate(box.setup) if _applies(game, row)]
    game.slots = slots = {row.unit: at for at, row in rows if not row.option}
    for at, row in rows:
        if not row.option:
            continue
        unit = row.unit
        if unit in slots and (other := box.setup[slots[unit]]).option:
            if other.area == row.area == "pool":
                continue
            # Two options claim one unit, so the second takes its like.
            alike = [
                id for id, slot in slots.items()
                if not box.setup[slot].option
                and (box.nation_of[id], game.row(id).type) == (box.nation_of[unit], game.row(unit).type)
            ]  # fmt: skip
            unit = min(alike, key=lambda id: (box.setup[slots[id]].area != "pool", id), default=unit)
        slots[unit] = at
    for unit, at in slots.items():
        row = box.setup[at]
        stow(game, unit, row.area if row.area in OFF_MAP else Piece(row.area, row.astride))
    _trim(game)


def stow(game: Game, unit: str, to: Piece | str) -> None:
    """Put a unit on the map, or in "pool", "aside" or "out", wherever it was."""
    game.pool = [id for id in game.pool if id != unit]
    game.aside = [id for id in game.aside if id != unit]
    if isinstance(to, Piece):
        game.put(unit, to)
        return
    game.pieces.pop(unit, None)
    if to == "pool":
        game.pool = sorted([*game.pool, unit])
    elif to == "aside":
        game.aside = sorted([*game.aside, unit])


def _trim(game: Game) -> None:
    """Where options together overfill a place or the limit of 9.13, the last units start in the pool."""
    for area in game.box.areas:
        while over := overstacks(game, area):
            stow(game, max(over[0][1], key=game.slots.__getitem__), "pool")
    while prc_excess(game):
        stow(game, max(prc_on_map_a(game), key=game.slots.__getitem__), "pool")


def after_set_up(game: Game, ref: Referee) -> None:
    """rd.v1, rd.v7, gc.v1, gc.v13"""
    for id in LATE_ROLLS:
        result = roll_on(game, ref, id) if is_rolled(game, id) else ""
        if result and id in ("tilt", "massing"):
            display, drawn = "us-bases" if id == "tilt" else "nato-bases", []
            held = [unit for unit in game.pool if not _may_start_in(game, unit, display)]
            game.pool = [unit for unit in game.pool if unit not in held]
            drawn = draw_units(game, ref, COALITION, int(result))
            game.pool = sorted([*game.pool, *held])
            for unit in drawn:
                game.put(unit, Piece(display))
            ref.tell(f"In {game.box.name(display)}: {listed(drawn)}.")
        if result == "empty":
            for unit in ("ind-gar-sey", "ind-gar-mal"):
                stow(game, unit, "out")


def _may_start_in(game: Game, unit: str, display: str) -> bool:
    limit = game.box.may_be_in[unit]
    return game.box.nation_of[unit] in ("us", "nato", "jpn") and (not limit or display in limit)
