import pytest

from tests.games.duel.inputs.baize import Baize


@pytest.fixture
def baize(table):
    return Baize(table).begin()
