from math import comb

import pytest

from pbem.proof import record
from pbem.proof.luck import figure, luck_of


def roll(seat, *faces, sides=6, wins=None):
    return record.Roll("open", 1, "why", "", sides, faces, seat, wins)


def test_luck_counts_each_sides_own_dice_and_battles():
    rolls = [
        roll("red", 6, wins=(5, 6)),
        roll("red", 1, 4, wins=(4, 5, 6)),
        roll("red", 7, sides=10),
        roll("blue", 2, 2),
        roll("", 3),
        record.Roll("hidden", 1, "why"),
    ]
    red, blue = luck_of(["red", "blue"], rolls)
    assert (red.battles, red.won.found, red.won.expected) == (3, 2, pytest.approx(1 / 3 + 1 / 2 + 1 / 2))
    assert [(dice.sides, dice.count, dice.total.found) for dice in red.dice] == [(6, 3, 11), (10, 1, 7)]
    assert (blue.battles, blue.dice[0].times(2).found, blue.dice[0].total.expected) == (0, 2, 7)


@pytest.mark.parametrize("chance", [1 / 6, 1 / 2, 5 / 6])
@pytest.mark.parametrize("tries", [1, 2, 5, 12, 30, 100, 600])
def test_honest_dice_stay_in_the_range_about_19_times_in_20(tries, chance):
    usual = figure(0, tries * chance, tries * chance * (1 - chance), 0, tries)
    inside = sum(
        comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(usual.low, usual.high + 1)
    )
    assert 0.945 < inside < (1.001 if tries < 30 else 0.98)
