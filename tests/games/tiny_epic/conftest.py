import pytest

from tests.games.tiny_epic.evenings import Sitting
from tests.kits import BRANNOCH, ODILE, WREN


@pytest.fixture
def sitting(table):
    """Seat 1, Brannoch: STR 7, DP 7. Seat 2, Odile: CHA 9, DP 3. Seat 3, Wren: AGI 10, STR 2."""
    return Sitting(table).seat(Brannoch=BRANNOCH, Odile=ODILE, Wren=WREN)
