"""Positions for battles.

2415 and 2515 are neighbours in open country, and the NKPA's nearest supply is 3016, to the east. The 32nd's
battalions are 6-3-10 and the 22nd's 5-3-8, so that between them the die is not modified.
"""

from tests.games.inchon.trial import Trial

DUEL = "unit 1/32 at 2415; unit 1/22 at 2515"
REGIMENT = "unit 32-regt at 2415; unit 1/22 at 2515"
FERRY = "ferry 1 2705 2805; unit 1/32 at 2705; unit 1/22 at 2805"


def un_phase(position, *dice):
    return Trial(f"phase un combat; taken 1610; {position}", *dice)


def nkpa_phase(position, *dice):
    """The UN has no air points left, unless the position gives some."""
    return Trial(f"phase nkpa combat; taken 1610; track air 0; {position}", *dice)


def asking(position, *dice):
    """The UN attacks, and both sides want to be asked how they pay."""
    return un_phase(position, *dice).nkpa("standing result ask").un("standing result ask")


def report(position, order, die=3):
    return un_phase(position, die).un(order).told


def rule_against(position, order):
    return un_phase(position).refusal("un", order).rule


def shocked(trial, *units):
    return [bool(trial.piece(unit).shock) for unit in units]
