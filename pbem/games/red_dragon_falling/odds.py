"""10.4 to 10.7: the odds of an attack, before air."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.games.red_dragon_falling.kit import FACES
from pbem.games.red_dragon_falling.state import Game, Piece

CAPITAL_DF = 6  # 10.6


class Defence(NamedTuple):
    units: Sequence[Piece]  # those whose DF counts
    strength: int  # theirs
    garrison: Sequence[int]  # each DF that it may have; 0 where there is none
    shifts: Sequence[tuple[str, int]]

    def ratio(self, attack: int, garrison: int) -> int:
        """10.5."""
        return attack // (self.strength + garrison)

    def odds(self, attack: int, garrison: int) -> int:
        """A whole number, which may be 0 or less, or above 6, until air has been counted."""
        return self.ratio(attack, garrison) + sum(shift for _, shift in self.shifts)


def defence_of(game: Game, hex: str) -> Defence:
    stack, garrison = game.stack(hex), _garrison_factors(game, hex)
    # 10.4: missiles defend nobody but themselves.
    others = [piece for piece in stack if piece.id not in game.box.missiles]
    units = others if others or game.garrisons.get(hex) else stack
    return Defence(units, sum(map(game.defence_factor, units)), garrison, game.land.shifts(hex))


def _garrison_factors(game: Game, hex: str) -> Sequence[int]:
    """10.6."""
    if not game.garrisons.get(hex):
        return (0,)
    if hex in game.capitals.values():
        return (CAPITAL_DF,)
    printed = game.box.garrisons[hex].df
    return FACES if printed == "die" else (int(printed),)


def attack_strength(game: Game, attackers: Sequence[Piece]) -> int:
    return sum(map(game.attack_factor, attackers))


def chance(game: Game, defence: Defence, attack: int, air: int = 0) -> float:
    """Of a DE, over the garrison's die and the combat die. `air` is the net shift."""
    wins = sum(len(game.box.eliminates_on(defence.odds(attack, df) + air)) for df in defence.garrison)
    return wins / (len(FACES) * len(defence.garrison))
