import pytest

from tests.daemon.hosting import Host
from tests.daemon.world import World


@pytest.fixture
def world(tmp_path):
    with World(tmp_path) as world:
        yield world


@pytest.fixture
def host(world, duel):
    return Host(world)


@pytest.fixture
def playing(host):
    """A duel that has just begun, with Ann to move."""
    host.start()
    return host
