"""Sets of hexes as the bits of a number, so that a line grows from all its ends at once."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_

from pbem.board import Grid


class Bits:
    """Gives each hex a bit, such that a step in one direction is the same shift everywhere."""

    def __init__(self, grid: Grid, hexes: Iterable[str]) -> None:
        centres = {hex: grid.centre(hex) for hex in hexes}
        depths = [depth for _, depth in centres.values()]
        height = (max(depths) - min(depths)) // 2 + 3
        places = {hex: column * height + (depth - column) // 2 for hex, (column, depth) in centres.items()}
        first = min(places.values())
        self.bit = {hex: 1 << (place - first) for hex, place in places.items()}

    def of(self, hexes: Iterable[str]) -> int:
        return reduce(or_, map(self.bit.__getitem__, hexes), 0)

    def holds(self, hexes: int, hex: str) -> bool:
        return bool(hexes & self.bit.get(hex, 0))


class Net:
    """Links between neighbours, each of which goes both ways."""

    def __init__(self, bits: Bits, *links: Mapping[str, Iterable[str]]) -> None:
        lower_ends: dict[int, int] = {}  # by how far up the other end's bit is
        for net in links:
            for hex, others in net.items():
                for to in others:
                    if (shift := bits.bit[to].bit_length() - bits.bit[hex].bit_length()) > 0:
                        lower_ends[shift] = lower_ends.get(shift, 0) | bits.bit[hex]
        self._lower_ends = tuple(lower_ends.items())
        self._linked = bits.of(hex for net in links for hex in net)

    def onward(self, hexes: int) -> int:
        """The hexes one link from any of these."""
        found = 0
        for shift, ends in self._lower_ends:
            found |= (hexes & ends) << shift | (hexes >> shift) & ends
        return found

    def spread(self, sources: int, closed: int) -> int:
        """The sources, and all that is linked to them without entering a closed hex."""
        front = sources
        free = open = self._linked & ~(closed | sources)
        while front := self.onward(front) & free:
            free ^= front
        return sources | (open ^ free)
