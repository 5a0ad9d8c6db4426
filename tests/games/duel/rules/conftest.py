import pytest

from tests.games.duel.rules.duelling import Duel


@pytest.fixture
def duel():
    return Duel()
