"""Inchon: the landing of September 1950 and the drive on Seoul, in sixteen daily turns."""

from pbem.games.inchon.ruleset import Inchon

__all__ = ["Inchon"]
