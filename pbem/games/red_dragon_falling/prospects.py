"""A few rows for each report that help a side choose: what it can attack, where it can go, and what it may lose."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from pbem.engine import Passage, Table
from pbem.games.red_dragon_falling.approach import is_beside
from pbem.games.red_dragon_falling.combat import armies_against
from pbem.games.red_dragon_falling.movement import chance_of_mf, movement_dice
from pbem.games.red_dragon_falling.odds import attack_strength, chance, defence_of
from pbem.games.red_dragon_falling.routes import Going, Node, cheapest_way, going_of
from pbem.games.red_dragon_falling.stacking import overstacks
from pbem.games.red_dragon_falling.state import Game, Piece, enemy_of
from pbem.games.red_dragon_falling.words import ids, percent

_ROWS = 4
_ROUTES = 8  # the most that are searched for one report


class _Siege(NamedTuple):
    hex: str
    armies: Sequence[Piece]
    chance: float


def prospects(game: Game, seat: str) -> Iterator[Passage]:
    attacks = _sieges(game, seat)
    threats = [siege for siege in _sieges(game, enemy_of(seat)) if game.garrisons.get(siege.hex)]
    tables = [
        Table("Your best attacks now", ("target", "wins", "with"), _rows(game, attacks)),
        Table(
            "Your nearest targets",
            ("army", "move to", "MF", "arrives", "wins", "next to"),
            _marches(game, seat, attacks),
        ),
        Table("Your cities under threat", ("city", "falls", "to"), _rows(game, threats)),
    ]
    if shown := [table for table in tables if table.rows]:
        yield from shown
        yield "Chances are for one move, or one attack by every army next to the hex, without air or divisions."


def _chance(game: Game, hex: str, armies: Sequence[Piece]) -> float:
    return chance(game, defence_of(game, hex), attack_strength(game, armies))


def _sieges(game: Game, seat: str) -> list[_Siege]:
    """The attacks that the side's armies could win from where they stand: on cities first, then the likeliest."""
    box = game.box
    around = {
        hex
        for piece in game.on_map(seat)
        if piece.id in box.armies
        for hex in box.board.neighbours(piece.hex)
    }
    sieges = [
        _Siege(hex, armies, odds)
        for hex in sorted(around)
        if game.holder(hex) == enemy_of(seat)
        and (armies := armies_against(game, seat, hex))
        and (odds := _chance(game, hex, armies))
    ]
    return sorted(sieges, key=lambda siege: (not game.garrisons.get(siege.hex), -siege.chance))


def _rows(game: Game, sieges: Sequence[_Siege]) -> list[tuple[str, ...]]:
    return [(_target(game, siege.hex), percent(siege.chance), ids(siege.armies)) for siege in sieges[:_ROWS]]


def _target(game: Game, hex: str) -> str:
    if game.garrisons.get(hex):
        return f"the dam ({hex})" if hex == game.box.dam else game.label(hex)
    stack = game.stack(hex)
    return f"{ids([next((piece for piece in stack if piece.id in game.box.armies), stack[0])])} ({hex})"


def _marches(game: Game, seat: str, attacks: Sequence[_Siege]) -> list[tuple[str, ...]]:
    """For armies with no city to attack: the likeliest to arrive and win, one to a hex."""
    box = game.box
    busy = [army for siege in attacks if game.garrisons.get(siege.hex) for army in siege.armies]
    idle = [piece for piece in game.on_map(seat) if piece.id in box.armies and piece not in busy]
    towns = [hex for hex, holder in game.garrisons.items() if holder == enemy_of(seat)]
    pairs = sorted(
        ((army, hex) for army in idle for hex in towns if box.distance(army.hex, hex) > 1),
        key=lambda pair: box.distance(pair[0].hex, pair[1]),
    )
    found, searched = [], 0
    for army, hex in pairs:
        if searched == _ROUTES:
            break
        if wins := _chance(game, hex, [army, *armies_against(game, seat, hex)]):
            searched += 1
            if arrival := arrival_near(game, army, hex):
                mf, stop = arrival
                arrives = chance_of_mf(movement_dice(game, [army]), mf)
                row = army.id, stop, str(mf), percent(arrives), percent(wins), _target(game, hex)
                found.append((-arrives * wins, mf, row))
    rows: list[tuple[str, ...]] = []
    for _, _, row in sorted(found):
        if all(row[0] != other[0] and row[1] != other[1] for other in rows):
            rows.append(row)
    return rows[:_ROWS]


def arrival_near(game: Game, army: Piece, target: str) -> tuple[int, str] | None:
    """The MF and the last hex of the route that `approach` gives, from one search in place of six."""
    going = going_of(game, [army])
    free = {
        hex
        for hex in game.box.board.neighbours(target)
        if going.may_stop(hex) and is_beside(game, [army], hex, target) and not overstacks(game, hex, [army])
    }
    mf, stops = _cheapest_of(going, army.hex, free, target)
    if len(stops) > 1:
        ways = filter(None, (cheapest_way(going, army.hex, (hex,)) for hex in stops))
        return mf, min((len(way.hexes), way.hexes[-1]) for way in ways)[1]
    return (mf, stops.pop()) if stops else None


def _cheapest_of(going: Going, start: str, stops: set[str], target: str) -> tuple[int, set[str]]:
    """The least cost to any of these neighbours of the target, and each that has it (A*)."""
    box = going.land.box
    from_corridor = box.to_corridor[target]
    origin: Node = (start, False)
    queue, best = [(0, 0, origin)], {origin: 0}
    least, reached = 0, set[str]()
    while stops and queue:
        whole, cost, node = heappop(queue)
        if reached and whole > least:
            break
        if cost > best[node]:
            continue
        if node[0] in stops:
            least = cost
            reached.add(node[0])
        for to, price in going.steps(node):
            if to not in best or cost + price < best[to]:
                best[to] = total = cost + price
                left = min(box.distance(to[0], target), box.to_corridor[to[0]] + from_corridor) - 1
                heappush(queue, (total + max(left, 0), total, to))
    return least, reached
