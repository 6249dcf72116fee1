"""A hex map, from hexes.csv and edges.csv."""

from collections.abc import Callable, Iterator

from msgspec import Struct, field

from pbem.board.components import ComponentError, Components
from pbem.board.grid import Grid

_PLAIN = frozenset[str]()


class Hex(Struct, frozen=True):
    hex: str
    terrain: str
    name: str = ""
    region: str = ""
    tags: frozenset[str] = frozenset()


class Edge(Struct, frozen=True):
    from_: str = field(name="from")
    to: str
    kind: str


class HexBoard:
    def __init__(self, components: Components, grid: Grid) -> None:
        self.grid = grid
        self.hexes = {row.hex: row for row in components.table("hexes", Hex)}
        self.edges = components.table("edges", Edge)
        origins = components.origins("hexes")
        part = "Part of the board" if origins["the owner's"] else "The board"
        reconstructed = origins["reconstructed"] + origins["partly printed"]
        self.notes = (
            [f"{part} is reconstructed by a model, and is not the publisher's."] if reconstructed else []
        )
        self._neighbours = {
            hex: tuple(sorted(other for other in grid.around(hex) if other in self.hexes))
            for hex in self.hexes
        }
        self._sides: dict[tuple[str, str], frozenset[str]] = {}
        for row, edge in enumerate(self.edges, 2):
            if edge.to not in self._neighbours.get(edge.from_, ()):
                raise ComponentError(f"edges.csv, row {row}: {edge.from_} and {edge.to} are not neighbours")
            kinds = self.side(edge.from_, edge.to) | {edge.kind}
            self._sides[edge.from_, edge.to] = self._sides[edge.to, edge.from_] = kinds

    def __getitem__(self, hex: str) -> Hex:
        return self.hexes[hex]

    def neighbours(self, hex: str) -> tuple[str, ...]:
        """Those on the board, lowest number first."""
        return self._neighbours[hex]

    def adjacent(self, a: str, b: str) -> bool:
        return b in self._neighbours[a]

    def ruler(self, per_hex: int = 1) -> Callable[[str, str], int]:
        """`grid.distance` times `per_hex`, for hexes of this board only. It reads a table, and so is quicker."""
        centres = {hex: self.grid.centre(hex) for hex in self.hexes}
        width, height = (max(axis) - min(axis) for axis in zip(*centres.values(), strict=True))
        stride = 2 * height + 1  # so that the difference of two places tells how far across and how far down
        places = {hex: column * stride + depth for hex, (column, depth) in centres.items()}
        apart = [0] * ((2 * width + 1) * stride)  # a negative difference counts from the end
        for across in range(-width, width + 1):
            for down in range(-height, height + 1):
                apart[across * stride + down] = per_hex * max(abs(across), (abs(across) + abs(down)) // 2)
        return lambda a, b: apart[places[a] - places[b]]

    def side(self, a: str, b: str) -> frozenset[str]:
        """The kinds of feature on the hexside between two hexes."""
        return self._sides.get((a, b), _PLAIN)

    def tagged(self, tag: str) -> list[str]:
        return sorted(hex for hex, row in self.hexes.items() if tag in row.tags)

    def named(self) -> Iterator[tuple[str, str]]:
        """(name, hex) for each named hex."""
        return ((row.name, hex) for hex, row in self.hexes.items() if row.name)

    def label(self, hex: str) -> str:
        name = self.hexes[hex].name
        return f"{name} ({hex})" if name else hex
