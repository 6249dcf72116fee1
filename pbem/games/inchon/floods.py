"""Sets of hexes as the bits of a number, so that a line grows from all its ends at once."""

from collections.abc import Iterable, Mapping


def bits(hexes: Iterable[str]) -> int:
    found = 0
    for hex in hexes:
        found |= 1 << int(hex)
    return found


def holds(hexes: int, hex: str) -> bool:
    return bool(hexes >> int(hex) & 1)


class Net:
    """Links between hexes. On a grid their numbers differ by only a few amounts, and each is one shift."""

    def __init__(self, *links: Mapping[str, Iterable[str]]) -> None:
        self._origins: dict[int, int] = {}
        for net in links:
            for hex, others in net.items():
                for to in others:
                    shift = int(to) - int(hex)
                    self._origins[shift] = self._origins.get(shift, 0) | 1 << int(hex)

    def onward(self, hexes: int) -> int:
        """The hexes one link from any of these."""
        found = 0
        for shift, origins in self._origins.items():
            found |= (hexes & origins) << shift if shift > 0 else (hexes & origins) >> -shift
        return found

    def spread(self, sources: int, closed: int) -> int:
        """The sources, and all that is linked to them without entering a closed hex."""
        front, free = sources, ~(closed | sources)
        while front := self.onward(front) & free:
            sources |= front
            free ^= front
        return sources
