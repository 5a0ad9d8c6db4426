import pypdfium2
import pytest

from overtable.cli.deck import open_library
from overtable.games import GAMES
from printing.orders import Order
from printing.printer import Printer


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_guide_is_a_page_for_players_and_one_for_the_gm(paper, tmp_path):
    printer = Printer(GAMES.values(), open_library(tmp_path))
    printed = printer.sheets(Order(sheets="guide", paper=paper))
    players, gm = (
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(printed.pdf)
    )
    assert printed.warnings == []
    assert "3 or 4: Noteworthy" in players
    assert "You may leave a lasting Power as it is." in players
    assert "bare-handed." in gm
    assert "36%" in gm  # of a Legendary roll with 8 dice
