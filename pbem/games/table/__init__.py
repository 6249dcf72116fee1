"""A table for any game that its players referee: proved dice, cards, sealed orders, a turn and a clock."""

from pbem.games.table.ruleset import AnyTable

__all__ = ["AnyTable"]
