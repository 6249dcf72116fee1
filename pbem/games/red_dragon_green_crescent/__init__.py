"""Red Dragon / Green Crescent: a war at sea and in the air across the Pacific and Indian Oceans, Op by Op."""

from pbem.games.red_dragon_green_crescent.ruleset import RedDragonGreenCrescent

__all__ = ["RedDragonGreenCrescent"]
