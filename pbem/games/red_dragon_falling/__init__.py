"""Red Dragon Falling: a civil war in China, in six turns of alternating actions."""

from pbem.games.red_dragon_falling.ruleset import RedDragonFalling

__all__ = ["RedDragonFalling"]
