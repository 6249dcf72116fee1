"""The China War: three wars that China might have fought in the 1980s, in weekly turns."""

from pbem.games.china_war.ruleset import ChinaWar

__all__ = ["ChinaWar"]
