"""Measures the idle panel's CPU beside that of eight gpiozero Buttons, on mock pins."""

import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from gpiozero import Button

from device.panel.pins import mock_pins
from device.panel.settings import PanelSettings
from games.tiny_epic.rules.cards import KINDS
from games.tiny_epic.rules.draft import Sit
from games.tiny_epic.rules.turns import TakeTurns
from overtable.games import GAMES
from overtable.panel import open_panel
from table.session import Table

IDLE_S = 20


def seat_six(table: Table) -> None:
    piles = [[card.id for card in table.snapshot.deck.cards if card.kind == kind] for kind in KINDS]
    for seat, cards in zip(range(1, 7), zip(*piles, strict=False), strict=False):
        table.open_game.play(Sit(type="sit", seat=seat, player=f"Player {seat}", cards=cards))
    table.open_game.play(TakeTurns(type="take_turns", on=True))


def idle_share() -> str:
    started = time.process_time()
    time.sleep(IDLE_S)
    return f"{(time.process_time() - started) / IDLE_S:.2%} of a core"


def main() -> None:
    with ExitStack() as parts:
        folder = Path(parts.enter_context(tempfile.TemporaryDirectory()))
        table = parts.enter_context(closing(Table(folder, GAMES)))
        table.queue(lambda: seat_six(table)).result()
        parts.enter_context(open_panel(table, PanelSettings(), None, demo=True))
        print("idle, six seats taking Turns:", idle_share())
    with ExitStack() as parts:
        pins = mock_pins()
        for pin in PanelSettings().buttons.values():
            parts.enter_context(Button(pin, pin_factory=pins))
        print("eight idle gpiozero Buttons:", idle_share())


if __name__ == "__main__":
    main()
