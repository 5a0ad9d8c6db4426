import pytest

from tests.games.tiny_epic.rules.session import Session
from tests.kits import BRANNOCH, ODILE, WREN


@pytest.fixture
def party():
    """Brannoch: STR 7, INT 8, DP 7, WP 8. Odile: CHA 9, STR 3, DP 3. Wren: AGI 10, STR 2, DP 10."""
    return Session(Brannoch=BRANNOCH, Odile=ODILE, Wren=WREN)


@pytest.fixture
def fight(party):
    """Brannoch's Turn, against a Bandit with DP 3 who takes three Wounds to fall."""
    party.foe("Bandit", wounds=3)
    party.do("start_fight")
    return party
