import pytest

from tests.games.duel.inputs.tabletop import Tabletop


@pytest.fixture
def tabletop(table):
    return Tabletop(table).begin()
