"""The map, in the terms that the renderer draws."""

from collections.abc import Mapping
from functools import lru_cache

from pbem.engine import Cell, Counter, Feature, Ground, HexMap, Side, Site
from pbem.games.red_dragon_falling.state import COMMUNIST, NEUTRAL, REBEL, Game
from pbem.games.red_dragon_falling.terrain import Land
from pbem.games.red_dragon_falling.words import factors

# Vermilion and blue, which stay apart in every common kind of colour blindness.
SIDES = {COMMUNIST: Side("Communist", "C", "#d55e00"), REBEL: Side("Rebel", "R", "#0072b2")}

_GROUNDS = {
    "clear": Ground("clear", ".", " ", "#f1f0d8"),
    "rough": Ground("rough", "^", "^", "#d3bc98", "peaks"),
    "hdp": Ground("dense population", ":::", ":", "#e3cfdc", "stripes"),
    "all-sea": Ground("sea", "~~~~~", "~", "#c6e2f0", "waves"),
}
_CORRIDOR = Ground("Yangtze corridor", "=====", "=", "#d5ead9")
_DENSE_CORRIDOR = Ground("corridor in dense population", "==:==", "=", "#e3cfdc", "stripes")
_FEATURES = {
    # Pale and wide, so that it is not taken for a move's arrow.
    "ytc": Feature("Yangtze corridor link", "#7fb8d8", through=True, width=8),
    "coast": Feature("coast hexside", "#56b4e9", through=False, width=3, glyph=","),
    "sea": Feature("all-sea hexside", "#1b7fb8", through=False, width=5, glyph="~"),
}
# The narrowest, so that a close-up shows the coast or the sea where they share a hexside with it.
_MONSOON_LINE = Feature("northern limit of the monsoon", "#7b3294", through=False, width=2, glyph='"')


def hex_map(game: Game) -> HexMap:
    board, land = game.box.board, game.land
    cells, features = dict(_bare_cells(land)), list(_features(land))
    for hex in {*game.box.bank, game.box.dam, *game.nuked, *filter(None, game.capitals.values())}:
        cells[hex] = Cell(cells[hex].ground, cells[hex].name, _site(game, land, hex))
    if not 0 < game.monsoon < game.turn:
        features += [(south, north, _MONSOON_LINE) for south, north in game.box.monsoon_line]
    pieces = [piece for piece in game.pieces.values() if piece.hex]
    # 6.10: the air defence division is on top of its stack.
    pieces.sort(key=lambda piece: (piece.id not in game.box.air_defence, piece.id not in game.box.armies))
    counters = [
        Counter(piece.id, piece.hex, None if piece.side == NEUTRAL else piece.side, factors(game, piece))
        for piece in pieces
    ]
    return HexMap(board.grid, cells, features, counters, _notes(game))


@lru_cache(maxsize=32)
def _bare_cells(land: Land) -> Mapping[str, Cell]:
    return {hex: Cell(_ground(land, hex), row.name) for hex, row in land.box.board.hexes.items()}


@lru_cache(maxsize=32)
def _features(land: Land) -> tuple[tuple[str, str, Feature], ...]:
    return tuple(
        (edge.from_, edge.to, _FEATURES[edge.kind])
        for edge in land.box.board.edges
        if edge.kind != "ytc" or land.linked(edge.from_, edge.to)
    )


def _ground(land: Land, hex: str) -> Ground:
    terrain = land.terrain(hex)
    if hex in land.box.corridor and terrain != "rough":
        return _DENSE_CORRIDOR if terrain == "hdp" else _CORRIDOR
    return _GROUNDS[terrain]


def _site(game: Game, land: Land, hex: str) -> Site | None:
    """Signs are punctuation, as a letter would run into the site's code."""
    holder = game.garrisons.get(hex) or None
    if hex in game.nuked:
        return Site("atomic blast", "!", "burst")
    if hex in game.capitals.values():
        return Site("capital", "*", "star", holder)
    if land.is_city(hex):
        if game.box.bank[hex] == "north":
            return Site("city, north bank", "&", "circle", holder)
        return Site("city, south bank", "#", "square", holder)
    if hex == game.box.dam and not game.flooded:
        return Site("dam", "%", "diamond", holder)
    return None


def _notes(game: Game) -> list[str]:
    chart = game.box.terrain
    run = "" if game.flooded else f"; any run along the corridor {chart['ytc'].mf}"
    return [
        f"MF to enter: clear {chart['clear'].mf}, rough {chart['rough'].mf}, dense {chart['hdp'].mf}{run}.",
        f"Shifts to the odds: rough {chart['rough'].shift}, dense {chart['hdp'].shift}, city {chart['city'].shift}.",
        *game.box.board.notes,
    ]
