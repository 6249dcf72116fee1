from importlib.metadata import EntryPoint
from random import Random

import pytest

from pbem.engine import load_ruleset, registry
from pbem.proof import Chains, beacon
from tests.judge.club import Club
from tests.proof.own_beacon import NETWORK


@pytest.fixture
def duel(monkeypatch):
    """The tests' own tiny game, installed as a package would install it."""
    monkeypatch.setitem(
        registry._installed(), "duel", EntryPoint("duel", "tests.duel.game:Duel", "pbem.games")
    )
    return load_ruleset("duel")


@pytest.fixture
def seeded_dice(monkeypatch):
    """Short chains that are the same in every run."""
    grow, rng = Chains.grow, Random(1)
    monkeypatch.setattr(Chains, "grow", lambda length=2048: grow(length, lambda: rng.randbytes(32).hex()))


@pytest.fixture
def own_beacon(monkeypatch):
    monkeypatch.setattr(beacon, "QUICKNET", NETWORK)


@pytest.fixture
def club(duel, seeded_dice, tmp_path):
    club = Club(tmp_path)
    yield club
    club.store.close()


@pytest.fixture
def game(club):
    """A duel that has just begun, with Alice as Red to move."""
    club.start("duel")
    return club
