"""10.10-10.12: where units may retreat."""

from collections.abc import Sequence
from functools import cached_property

from pbem.board import paths_away
from pbem.engine import Arrow, Referee
from pbem.games.inchon.control import enter
from pbem.games.inchon.routes import Path
from pbem.games.inchon.shock import cross_mines
from pbem.games.inchon.stacking import fits, fitting
from pbem.games.inchon.state import Game
from pbem.games.inchon.supply import sources
from pbem.games.inchon.zones import Ways, barred


class Lines:
    """The legal paths of retreat, by the hex left. Most results are paid in steps, so they are ranked only on demand."""

    def __init__(self, game: Game, seat: str, paths: dict[str, list[Path]]) -> None:
        self._game, self._seat, self._paths = game, seat, paths

    @cached_property
    def _ranked(self) -> dict[str, list[tuple[int, Path]]]:
        """With each end's distance from supply. All are ranked at once, before any stack has moved."""
        every, distance = sources(self._game, self._seat), self._game.box.distance
        ranked = {}
        for start, paths in self._paths.items():
            homes = [hex for hex in every if hex != start]
            ends = {path[-1] for path in paths}
            far = {end: min([distance(end, hex) for hex in homes], default=0) for end in ends}
            ranked[start] = sorted([(far[path[-1]], path) for path in paths])
        return ranked

    def best(self, stack: Sequence[str]) -> list[Path]:
        """10.11B, 10.12: those that end nearest to supply, of those with room; and with room for all, if any has."""
        game = self._game
        paths = self._ranked[game.hex(stack[0])]
        least = next((far for far, path in paths if fitting(game, stack, path[-1])), None)
        if least is None:
            return [path for far, path in paths if far == paths[0][0]]
        nearest = [path for far, path in paths if far == least and fitting(game, stack, path[-1])]
        return [path for path in nearest if fits(game, stack, path[-1])] or nearest


def lines_of_retreat(game: Game, ids: Sequence[str], length: int) -> Lines | None:
    """None unless every stack can go the whole way (10.7B, 10.8B, 10.10B)."""
    if any(game.row(id).type == "coastal-artillery" for id in ids):
        return None
    paths = {hex: _paths(game, stack, length) for hex, stack in game.by_hex(ids).items()}
    return Lines(game, game.row(ids[0]).side, paths) if all(paths.values()) else None


def _paths(game: Game, stack: Sequence[str], length: int) -> list[Path]:
    seat, start = game.row(stack[0]).side, game.hex(stack[0])
    # 16.2C: an enemy in the same hex, which only an airdrop brings about, does not hem them in.
    ways, shut = Ways(game, seat, stack), barred(game, seat, stack, without=start)
    return paths_away(
        game.box.board.grid, start, length, lambda hex: [to for to in ways(hex) if to not in shut]
    )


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
