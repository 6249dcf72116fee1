"""Sets of hexes as the bits of a number, so that a search takes a step from all the hexes of a set at once.

`a | b` is the union of two masks, `a & b` their intersection, and `a & ~b` their difference.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property

from pbem.board.hexboard import HexBoard

Mask = int


class Masks:
    """Gives each hex its bit. Neighbours in one direction are always the same number of bits apart."""

    def __init__(self, board: HexBoard) -> None:
        centres = {hex: board.grid.centre(hex) for hex in board.hexes}
        depths = [depth for _, depth in centres.values()]
        self.column = (max(depths) - min(depths)) // 2 + 3  # from a hex to the one south-east of it
        places = {hex: (x * (2 * self.column - 1) + depth) // 2 for hex, (x, depth) in centres.items()}
        first = min(places.values())
        self.bit = {hex: 1 << place - first for hex, place in places.items()}
        self.all = self.of(self.bit)
        self._by_length = {bit.bit_length(): hex for hex, bit in self.bit.items()}

    def of(self, hexes: Iterable[str]) -> Mask:
        mask, bit = 0, self.bit
        for hex in hexes:
            mask |= bit[hex]
        return mask

    def holds(self, mask: Mask, hex: str) -> bool:
        return bool(mask & self.bit.get(hex, 0))

    def hexes(self, mask: Mask) -> list[str]:
        """The lowest number first."""
        found = []
        while mask:
            found.append(hex := self._by_length[mask.bit_length()])
            mask ^= self.bit[hex]
        found.reverse()
        return found


class Sides:
    """Some of the board's hexsides, given as each hex's neighbours across them. Each is crossed both ways."""

    def __init__(self, masks: Masks, *nets: Mapping[str, Iterable[str]]) -> None:
        self._masks, column, bit = masks, masks.column, masks.bit
        # The hexes that have such a side to their south, north-east and south-east.
        lower = dict.fromkeys((1, column - 1, column), 0)
        for net in nets:
            for hex, neighbours in net.items():
                for to in neighbours:
                    if (shift := bit[to].bit_length() - bit[hex].bit_length()) > 0:
                        lower[shift] |= bit[hex]
        self._axes = (*lower, *lower.values())
        self.ends = self.across(masks.all)

    @cached_property
    def around(self) -> dict[str, Mask]:
        """What lies across these sides from each hex of the board."""
        return {hex: self.across(bit) for hex, bit in self._masks.bit.items()}

    def across(self, hexes: Mask) -> Mask:
        """What lies across one of these sides from any of the hexes."""
        a, b, c, along_a, along_b, along_c = self._axes
        up = (hexes & along_a) << a | (hexes & along_b) << b | (hexes & along_c) << c
        return up | hexes >> a & along_a | hexes >> b & along_b | hexes >> c & along_c

    def spread(self, starts: Mask, clear: Mask) -> Mask:
        """The starts, and the clear hexes that clear hexes join to them."""
        front = starts
        left = sought = self.ends & clear & ~starts
        while front := self.across(front) & left:
            left ^= front
        return starts | sought ^ left
