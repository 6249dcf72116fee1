"""The pieces indexed by place, so that no rule has to look through them all."""

from collections.abc import Callable, Mapping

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

    def note(self, unit: str, piece: Piece, change: Callable[[list[str], str], None]) -> None:
        """Enter the piece with `insort`, or strike it out with `list.remove`."""
        area = piece.area
        index, key = (self.cargo, piece.aboard) if piece.aboard else (self.present, area)
        index[key] = units = [*index.get(key, ())]
        change(units, unit)
        if piece.astride and piece.astride != area and not piece.aboard:
            index[piece.astride] = units = [*index.get(piece.astride, ())]
            change(units, unit)
            self.stirred.add(piece.astride)
        if unit in self.ground:
            self.troops[area] = units = [*self.troops.get(area, ())]
            change(units, unit)
        self.stirred.add(area)
