"""Sets of hexes as the bits of an integer, so that a whole front takes a step in a few operations.

`a | b` is the union of two masks, `a & b` their intersection, and `a & ~b` their difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pbem.board import HexBoard

Mask = int


class Masks:
    """The hexes are numbered so that a step in one direction adds the same amount anywhere on the board."""

    def __init__(self, board: HexBoard) -> None:
        centres = {hex: board.grid.centre(hex) for hex in board.hexes}
        stride = (max(depth for _, depth in centres.values()) + 1) | 1  # odd, and beyond any depth
        self.axes = 1, stride // 2, stride // 2 + 1  # what a step south, north-east or south-east adds
        self.places = {hex: (column * stride + depth) // 2 for hex, (column, depth) in centres.items()}
        self.bit = {hex: 1 << place for hex, place in self.places.items()}
        self._hexes = {place: hex for hex, place in self.places.items()}

    def of(self, hexes: Iterable[str]) -> Mask:
        mask, bit = 0, self.bit
        for hex in hexes:
            mask |= bit[hex]
        return mask

    def hexes(self, mask: Mask) -> list[str]:
        """Lowest number first."""
        return [self._hexes[place] for place, digit in enumerate(f"{mask:b}"[::-1]) if digit == "1"]


class Ways:
    """Steps from hex to hex, each of which can be taken in both directions."""

    def __init__(self, masks: Masks, steps: Iterable[tuple[str, str]]) -> None:
        # By how far apart the places are, which tells the axis: the lower end of each step.
        lower = dict.fromkeys(masks.axes, 0)
        for hex, to in steps:
            if (shift := masks.places[to] - masks.places[hex]) > 0:
                lower[shift] |= masks.bit[hex]
        self._axes = (*lower, *lower.values())

    def next_to(self, hexes: Mask) -> Mask:
        a, b, c, along_a, along_b, along_c = self._axes
        up = (hexes & along_a) << a | (hexes & along_b) << b | (hexes & along_c) << c
        return up | hexes >> a & along_a | hexes >> b & along_b | hexes >> c & along_c

    def joined(self, starts: Mask, clear: Mask) -> Mask:
        """The clear hexes that clear hexes join to a clear start."""
        front = starts & clear
        left = clear ^ front
        while front:
            front = self.next_to(front) & left
            left ^= front
        return clear ^ left


class Flood:
    """The hexes that ways join to the starts, with all their hexes clear but the last.

    It spreads only as far as the questions need.
    """

    def __init__(self, ways: Ways, starts: Mask, clear: Mask) -> None:
        self._ways, self._front, self._found, self._left = ways, starts, starts, clear & ~starts

    def covers(self, hexes: Mask) -> Mask:
        """Those of the hexes that it reaches."""
        while (found := self._found & hexes) != hexes and self._front:
            near = self._ways.next_to(self._front)
            self._found |= near
            self._front = near & self._left
            self._left ^= self._front
        return found


class Tolls:
    """Ways on which the cost of a step depends only on the hex entered."""

    def __init__(self, masks: Masks, costs: Mapping[tuple[str, str], int]) -> None:
        self.ways = Ways(masks, costs)
        entered = {to: cost for (_, to), cost in costs.items()}
        self.by_cost = tuple(
            (cost, masks.of(to for to in entered if entered[to] == cost)) for cost in set(entered.values())
        )


class Spread:
    """As `Flood`, but within a budget."""

    def __init__(self, tolls: Sequence[Tolls], starts: Mask, clear: Mask, budget: int) -> None:
        self._tolls, self._left, self._budget = tolls, clear, budget
        self._fronts = defaultdict(int, {0: starts})  # by cost
        self._spent = 0
        self._found = starts

    def covers(self, hexes: Mask) -> Mask:
        """Those of the hexes that it reaches."""
        fronts = self._fronts
        while (found := self._found & hexes) != hexes and (spent := self._spent) < self._budget:
            if front := fronts[spent] & self._left:
                self._left ^= front
                for tolls in self._tolls:
                    near = tolls.ways.next_to(front)
                    for cost, entered in tolls.by_cost:
                        fronts[spent + cost] |= near & entered
            self._spent += 1
            self._found |= fronts[spent + 1]
        return found
