import pytest

from tests.games.duel.rules.duelling import Duelling


@pytest.fixture
def duel():
    return Duelling()
