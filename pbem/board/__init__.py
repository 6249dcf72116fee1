"""Board geometry, paths and component files."""

from pbem.board.components import ComponentError, Components
from pbem.board.grid import Grid, coordinates, number
from pbem.board.hexboard import Hex, HexBoard
from pbem.board.paths import explore

__all__ = ["ComponentError", "Components", "Grid", "Hex", "HexBoard", "coordinates", "explore", "number"]
