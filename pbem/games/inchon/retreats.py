"""10.10-10.12: where units may retreat."""

from collections.abc import Sequence

from pbem.board import paths_away
from pbem.engine import Arrow, Referee
from pbem.games.inchon.control import enter
from pbem.games.inchon.routes import Path
from pbem.games.inchon.shock import cross_mines
from pbem.games.inchon.stacking import fits, fitting
from pbem.games.inchon.state import Game
from pbem.games.inchon.supply import sources
from pbem.games.inchon.zones import Ways, barred

Lines = dict[
    str, list[tuple[int, Path]]
]  # by the hex left: each legal path, with its end's distance from supply


def lines_of_retreat(game: Game, ids: Sequence[str], length: int) -> Lines:
    """Empty unless every stack can go the whole way (10.7B, 10.8B, 10.10B)."""
    if any(game.row(id).type == "coastal-artillery" for id in ids):
        return {}
    lines = {hex: _paths(game, stack, length) for hex, stack in game.by_hex(ids).items()}
    return lines if all(lines.values()) else {}


def _paths(game: Game, stack: Sequence[str], length: int) -> list[tuple[int, Path]]:
    seat, start = game.row(stack[0]).side, game.hex(stack[0])
    # 16.2C: an enemy in the same hex, which only an airdrop brings about, does not hem them in.
    ways, shut = Ways(game, seat, stack), barred(game, seat, stack, without=start)
    paths = paths_away(
        game.box.board.grid, start, length, lambda hex: (to for to in ways(hex) if to not in shut)
    )
    homes = [hex for hex in sources(game, seat) if hex != start]
    return sorted(
        (min((game.box.distance(path[-1], hex) for hex in homes), default=0), path) for path in paths
    )


def best_paths(game: Game, stack: Sequence[str], lines: Lines) -> list[Path]:
    """10.11B, 10.12: those that end nearest to supply, of those with room; and with room for all, if any has."""
    paths = lines[game.hex(stack[0])]
    paths = [(far, path) for far, path in paths if fitting(game, stack, path[-1])] or paths
    nearest = [path for far, path in paths if far == paths[0][0]]
    return [path for path in nearest if fits(game, stack, path[-1])] or nearest


def fall_back(game: Game, ref: Referee, stack: Sequence[str], path: Path) -> list[str]:
    """Retreat as much of the stack as there is room for, or all if there is none. Returns who went."""
    going, seat = game.box.in_order(fitting(game, stack, path[-1]) or stack), game.row(stack[0]).side
    verb = "retreats" if len(going) == 1 else "retreat"
    ref.tell(f"{' '.join(going)} {verb} {'-'.join(path)}.", arrows=[Arrow("move", seat, path)])
    for id in going:
        game.pieces[id].fought = True  # 10.13
    enter(game, ref, going, path[1:])
    cross_mines(game, ref, going, path[1:])
    return going
