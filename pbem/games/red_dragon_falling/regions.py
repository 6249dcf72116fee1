"""Sets of hexes as the bits of a number, so that a search takes a step from all the hexes of a set at once."""

from collections.abc import Iterable, Mapping

from pbem.board import HexBoard

Region = int  # a bit for each hex; `&`, `|` and `~` work as on sets


class Regions:
    """Gives each hex its bit. Neighbours in one direction are always the same number of bits apart."""

    def __init__(self, board: HexBoard) -> None:
        centres = {hex: board.grid.centre(hex) for hex in board.hexes}
        depths = [depth for _, depth in centres.values()]
        self.column = (max(depths) - min(depths)) // 2 + 2  # from a hex to the one south-east of it
        places = {hex: (x * (2 * self.column - 1) + depth) // 2 for hex, (x, depth) in centres.items()}
        first = min(places.values())
        self.bit = {hex: 1 << place - first for hex, place in places.items()}
        self.all = self.of(self.bit)
        self._by_length = {bit.bit_length(): hex for hex, bit in self.bit.items()}

    def of(self, hexes: Iterable[str]) -> Region:
        region, bit = 0, self.bit
        for hex in hexes:
            region |= bit[hex]
        return region

    def hexes(self, region: Region) -> list[str]:
        """The highest number first."""
        found = []
        while region:
            found.append(hex := self._by_length[region.bit_length()])
            region ^= self.bit[hex]
        return found


class Sides:
    """Some of the board's hexsides, given as each hex's neighbours across them."""

    def __init__(self, regions: Regions, neighbours: Mapping[str, Iterable[str]]) -> None:
        self.around = dict.fromkeys(regions.bit, 0) | {hex: regions.of(to) for hex, to in neighbours.items()}
        self.ends = regions.of(hex for hex, around in self.around.items() if around)
        self._column = regions.column
        self._south, self._north_east, self._south_east = (  # the hexes that have such a side
            regions.of(hex for hex in neighbours if self.around[hex] & regions.bit[hex] << shift)
            for shift in (1, self._column - 1, self._column)
        )

    def across(self, region: Region) -> Region:
        """The hexes that lie across one of these sides from the region."""
        south, north_east, south_east, column = self._south, self._north_east, self._south_east, self._column
        return (
            (region & south) << 1
            | (region & north_east) << column - 1
            | (region & south_east) << column
            | (region >> 1) & south
            | (region >> column - 1) & north_east
            | (region >> column) & south_east
        )
