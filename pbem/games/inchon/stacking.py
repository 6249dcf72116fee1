"""8.0: stacking."""

from collections.abc import Iterable, Sequence

from pbem.engine import Auto, Papers, Question, Referee, listed
from pbem.games.inchon.fog import tell_veiled
from pbem.games.inchon.forces import among, eliminate
from pbem.games.inchon.kit import BATTALION
from pbem.games.inchon.orders import Eliminate
from pbem.games.inchon.standing import StandingOverstack
from pbem.games.inchon.state import SEATS, Game
from pbem.orders import Illegal

LIMIT = 3 * BATTALION  # 8.1, 8.2
_ALWAYS_FIT = LIMIT // BATTALION  # units


def bulk(game: Game, ids: Iterable[str]) -> int:
    rows, total = game.box.units, 0
    for id in ids:
        total += rows[id].bulk
    return total


def fitting(game: Game, ids: Sequence[str], hex: str) -> list[str]:
    """Those of the units, taken in turn, for which the hex has room."""
    rows, room = game.box.units, _room(game, ids, hex)
    found = []
    for id in ids:
        if rows[id].bulk <= room:
            found.append(id)
            room -= rows[id].bulk
    return found


def _room(game: Game, ids: Sequence[str], hex: str) -> int:
    """What the other units in the hex leave for these."""
    rows, room = game.box.units, LIMIT
    for id in game.lineup().stacks[game.box.stacked_as[ids[0]]].get(hex, ()):
        if id not in ids:
            room -= rows[id].bulk
    return room


def fits(game: Game, ids: Sequence[str], hex: str) -> bool:
    return bulk(game, ids) <= _room(game, ids, hex)


def overstacked(game: Game, seat: str) -> list[list[str]]:
    """Ships and troops are counted apart."""
    stacks = game.lineup().stacks
    crowded = [
        (ships, hex)
        for ships in (False, True)
        for hex, stack in stacks[seat, ships].items()
        if len(stack) > _ALWAYS_FIT and bulk(game, stack) > LIMIT
    ]
    return [game.stack(hex, seat, ships=ships) for ships, hex in sorted(crowded)]


def enforce_stacking(game: Game, ref: Referee, moved: Sequence[str] | None = None) -> None:
    """8.3: everywhere as a phase ends; after a retreat or an advance, where the units that `moved` have ended."""
    hexes = game.box.board.hexes if moved is None else game.by_hex(game.alive(moved))
    for seat in SEATS:
        while stacks := [stack for stack in overstacked(game, seat) if game.hex(stack[0]) in hexes]:
            hex = game.hex(stacks[0][0])
            order = ref.ask(_question(game, seat, stacks[0]))
            ref.headline(f"{seat.upper()} loses a unit to overstacking in {hex}")
            for id in _chosen(game, order, stacks[0]):
                text = f"{id} is eliminated from overstacked {hex}."
                tell_veiled(
                    game, ref, seat, text, f"A unit is eliminated from overstacked {hex}.", places=[hex]
                )
                eliminate(game, ref, id)


def _chosen(game: Game, order: Eliminate, stack: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(among(game, order.units, stack, "8.3", "in the overstacked hex")))


def _surplus(game: Game, stack: Sequence[str]) -> list[str]:
    """8.3B: the weakest units, sparing any for which there is room once the stronger have theirs."""
    weakest_first = sorted(stack, key=game.cf)
    kept = fitting(game, weakest_first[::-1], game.hex(stack[0]))
    return [id for id in weakest_first if id not in kept]


def _question(game: Game, seat: str, stack: Sequence[str]) -> Question[Eliminate]:
    choices = [
        Eliminate((id,)) for id in dict.fromkeys([*_surplus(game, stack), *sorted(stack, key=game.cf)])
    ]

    def check(order: Eliminate) -> None:
        if bulk(game, stack) - bulk(game, _chosen(game, order, stack)[:-1]) <= LIMIT:
            raise Illegal("8.3", "That is more than the hex needs to lose", instead=choices[0])

    def auto(papers: Papers) -> Auto[Eliminate] | None:
        standing = papers.standing(StandingOverstack)
        return None if standing and standing.asks else Auto(choices[0], standing)

    return Question.among(
        choices,
        seat=seat,
        topic="overstack",
        prompt=f"{game.label(game.hex(stack[0]))} is overstacked. Which of {listed(stack)} do you give up?",
        check=check,
        interruption=True,
        secret=game.uses("fog"),
        auto=auto,
        change="standing overstack ask",
        place=game.hex(stack[0]),
    )
