"""The pieces by hex. It follows from where they stand, and is not stored."""

from collections.abc import Iterable, Mapping

from pbem.games.china_war.kit import Box

_SIDES = ("ussr", "prc", "")  # the last is that of the nations not at war


class Lineup:
    def __init__(self, box: Box, owners: Mapping[str, str], places: Iterable[tuple[str, str]]) -> None:
        self._box, self._owners = box, owners
        self.stacks: dict[str, list[str]] = {}  # each in the order of units.csv
        # These are by side.
        self.loads: dict[str, dict[str, int]] = {side: {} for side in _SIDES}  # 8.0: divisions, by hex
        self.crowded: dict[str, set[str]] = {side: set() for side in _SIDES}  # 8.0: overstacked hexes
        self.held = dict.fromkeys(_SIDES, 0)  # the mask of its hexes
        for id, hex in places:
            self.add(id, hex)

    def add(self, id: str, hex: str) -> None:
        box, side = self._box, self._owners[id]
        if stack := self.stacks.get(hex):
            stack.append(id)
            stack.sort(key=box.rank.__getitem__)
        else:
            self.stacks[hex] = [id]
        loads = self.loads[side]
        if hex in loads:
            loads[hex] += box.bulk[id]
            if 0 < box.limit[hex] < loads[hex]:
                self.crowded[side].add(hex)
        else:
            loads[hex] = box.bulk[id]
            self.held[side] |= box.bit[hex]

    def remove(self, id: str, hex: str) -> None:
        box, side = self._box, self._owners[id]
        stack, loads = self.stacks[hex], self.loads[side]
        stack.remove(id)
        if not stack:
            del self.stacks[hex]
        loads[hex] -= box.bulk[id]
        if loads[hex] <= box.limit[hex]:
            self.crowded[side].discard(hex)
        if not loads[hex]:
            del loads[hex]
            self.held[side] ^= box.bit[hex]
