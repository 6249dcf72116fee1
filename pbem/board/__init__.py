"""Board geometry, paths and component files."""

from pbem.board.components import ComponentError, Components
from pbem.board.grid import Grid, coordinates, number
from pbem.board.hexboard import Hex, HexBoard
from pbem.board.lines import paths_away, spread
from pbem.board.masks import Mask, Masks, Sides
from pbem.board.paths import Steps, cheapest_through, costs_from, explore
from pbem.board.sight import in_sight

__all__ = [
    "ComponentError",
    "Components",
    "Grid",
    "Hex",
    "HexBoard",
    "Mask",
    "Masks",
    "Sides",
    "Steps",
    "cheapest_through",
    "coordinates",
    "costs_from",
    "explore",
    "in_sight",
    "number",
    "paths_away",
    "spread",
]
