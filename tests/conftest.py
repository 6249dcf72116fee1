from importlib.metadata import EntryPoint

import pytest

from pbem.engine import load_ruleset, registry
from tests.judge.club import Club


@pytest.fixture
def duel(monkeypatch):
    """The tests' own tiny game, installed as a package would install it."""
    monkeypatch.setitem(
        registry._installed(), "duel", EntryPoint("duel", "tests.duel.game:Duel", "pbem.games")
    )
    return load_ruleset("duel")


@pytest.fixture
def club(duel, tmp_path):
    club = Club(tmp_path)
    yield club
    club.store.close()


@pytest.fixture
def game(club):
    """A duel that has just begun, with Alice as Red to move."""
    club.start("duel")
    return club
