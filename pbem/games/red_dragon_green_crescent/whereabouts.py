"""The pieces indexed by place, so that no rule has to look through them all."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

Index = dict[str, list[str]]  # Each list is sorted, and is replaced rather than changed: copies share it.


class Piece(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A unit in play. A ground unit in a sea zone is cargo if it is `aboard`, and otherwise At Sea (9.8)."""

    area: str  # a zone, land area or display; for cargo, its ship's
    astride: str = ""  # for a ship, the land area (9.5)
    aboard: str = ""
    reduced: bool = False


class Whereabouts(Struct):
    ground: frozenset[str]  # every ground unit of the game
    present: Index = {}  # by area: who is in it or astride it, without cargo
    troops: Index = {}  # by area: the ground units, with cargo
    cargo: Index = {}  # by ship

    # The control of the land areas as last worked out, all that it rested on but pieces, and where those have changed.
    controls: dict[str, str | None] = {}
    basis: object = None
    stirred: set[str] = set()
    # The land areas that have changed, in units or control, since `settle` looked at them. `Game.controls` adds them.
    unsettled: set[str] = set()

    @classmethod
    def of(cls, pieces: Mapping[str, Piece], ground: frozenset[str]) -> "Whereabouts":
        found = cls(ground)
        for id in sorted(pieces):
            piece = pieces[id]
            if piece.aboard:
                found.cargo.setdefault(piece.aboard, []).append(id)
            else:
                found.present.setdefault(piece.area, []).append(id)
                if piece.astride and piece.astride != piece.area:
                    found.present.setdefault(piece.astride, []).append(id)
            if id in ground:
                found.troops.setdefault(piece.area, []).append(id)
        return found

    def copy(self) -> "Whereabouts":
        return Whereabouts(self.ground, self.present.copy(), self.troops.copy(), self.cargo.copy())

    def leave(self, units: Sequence[str], piece: Piece) -> None:
        """These units, all of them ground units or none, are no longer there."""
        for index, key in self._entries(units[0], piece):
            index[key] = left = index[key].copy()
            for id in units:
                left.remove(id)

    def enter(self, units: Sequence[str], piece: Piece) -> None:
        for index, key in self._entries(units[0], piece):
            index[key] = sorted([*index.get(key, ()), *units])

    def _entries(self, unit: str, piece: Piece) -> list[tuple[Index, str]]:
        """Where such a piece is listed. Those places count as stirred."""
        self.stirred.add(area := piece.area)
        entries = [(self.cargo, piece.aboard) if piece.aboard else (self.present, area)]
        if piece.astride and piece.astride != area and not piece.aboard:
            self.stirred.add(piece.astride)
            entries.append((self.present, piece.astride))
        if unit in self.ground:
            entries.append((self.troops, area))
        return entries
