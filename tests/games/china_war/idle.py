"""Letting turns go by, in which nobody does anything."""

from tests.games.china_war.trial import RULES, Trial

# With every state declared, the political dice change nothing.
CALM = "; ".join(f"state {state} neutral" for state in ("nato", "north-korea", "taiwan", "vietnam"))


def idle(trial, turn=99, seat=""):
    """Up to the first question in that player-turn, or to the end of the game."""
    trial.roll()
    while not trial.winner and (trial.game.turn, trial.game.phasing) != (turn, seat):
        asked, topic = trial.asked[0]
        trial.send(asked, "pass" if topic == "reaction" else "done")
    return trial


def calm(position):
    """Scenario 1, with dice enough for its politics."""
    return Trial(f"{CALM}; {position}", *[1] * 16)


def ring(hex, count=6):
    """Border divisions round a hex."""
    hexes = RULES.kit.board.neighbours(hex)[:count]
    return "; ".join(f"unit b{n} at {other}" for n, other in enumerate(hexes, 1))
