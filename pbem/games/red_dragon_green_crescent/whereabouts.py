"""The pieces indexed by place, so that no rule has to look through them all."""

from collections.abc import Mapping

from msgspec import Struct

Index = dict[str, tuple[str, ...]]  # the units are sorted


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

    # The control of the land areas as last worked out, all that it rested on but troops, and where those have changed.
    controls: dict[str, str | None] = {}
    basis: object = None
    stirred: set[str] = set()

    @classmethod
    def of(cls, pieces: Mapping[str, Piece], ground: frozenset[str]) -> "Whereabouts":
        found = cls(ground)
        for id in sorted(pieces):
            for index, key in found._entries(id, pieces[id]):
                index[key] = (*index.get(key, ()), id)
        return found

    def copy(self) -> "Whereabouts":
        return Whereabouts(self.ground, self.present.copy(), self.troops.copy(), self.cargo.copy())

    def move(self, unit: str, was: Piece | None, to: Piece | None) -> None:
        if was:
            for index, key in self._entries(unit, was):
                at = index[key].index(unit)
                index[key] = index[key][:at] + index[key][at + 1 :]
        if to:
            for index, key in self._entries(unit, to):
                index[key] = tuple(sorted((*index.get(key, ()), unit)))
        if unit in self.ground:
            self.stirred.update(piece.area for piece in (was, to) if piece)

    def _entries(self, unit: str, piece: Piece) -> list[tuple[Index, str]]:
        entries = [(self.cargo, piece.aboard) if piece.aboard else (self.present, piece.area)]
        if piece.astride and piece.astride != piece.area and not piece.aboard:
            entries.append((self.present, piece.astride))
        if unit in self.ground:
            entries.append((self.troops, piece.area))
        return entries
