"""The demo's party, and how its table is laid."""

import math
from dataclasses import replace

from device.camera.messages import CameraChoice, Setting
from device.camera.process import CameraProcess
from gamekit import markers
from games.tiny_epic.rules.cards import KINDS, HeroDeck
from games.tiny_epic.rules.draft import Sit
from games.tiny_epic.rules.fights import SaveEncounter
from games.tiny_epic.rules.state import Area, Encounter, Placed, RpgState
from games.tiny_epic.rules.turns import TakeTurns
from overtable.demo_duel import Duellists, add_a_duel
from overtable.demo_table import DemoHands, Layer, Movable
from table.library.store import Library
from table.session import Table
from table.snapshot import Snapshot


def pdf_of(code: int | str) -> bytes:
    """Runs in the camera's process, which keeps ReportLab out of the game's."""
    from printing.pieces import piece_pdf

    return piece_pdf(Library(), code)


_TRAY_AT = (450, 253)
_SEATS: dict[int, tuple[float, float, float]] = {
    1: (545, 452, 0),
    2: (170, 452, 0),
    3: (375, 54, 180),
    4: (750, 54, 180),
    5: (54, 150, 90),
}
_PITCH_MM = 69

SIMULATED = CameraChoice(
    "simulated", setting=Setting(pdf_of, _TRAY_AT, tuple(markers.TRAY_CORNERS[:4]))
)

_PARTY = (
    ("Brannoch", ("underdelver", "stormcaller", "bell-fist")),
    ("Wren", ("birchkin", "poacher", "raised-by-geese")),
    ("Dame Odile", ("hearthfolk", "shieldbearer", "heir-to-nothing")),
    ("Pipkin", ("burrowling", "hedge-witch", "famous-liar")),
)


def _seat_the_party(table: Table) -> None:
    """Does nothing to a game that has already begun."""
    if (
        table.snapshot.undo
        or table.snapshot.redo
        or table.snapshot.referee.kind != "tiny-epic"
        or table.snapshot.players
    ):
        return
    for seat, (name, cards) in enumerate(_PARTY, start=1):
        table.play(Sit(type="sit", seat=seat, player=f"Player {seat}", cards=cards, name=name))
    foes = {foe.name: foe for foe in table.snapshot.deck.foes}
    bridge = Encounter(
        name="The toll bridge",
        areas=[
            Area(name="Bank", links=("Bridge",)),
            Area(name="Bridge", links=("Gatehouse",)),
            Area(name="Gatehouse"),
        ],
        foes=[
            Placed(kind=foes["Goblin"], heads=12, area="Bridge"),
            Placed(kind=foes["Ogre"], area="Gatehouse", hidden=True),
        ],
    )
    table.play(SaveEncounter(type="save_encounter", encounter=bridge))
    table.play(TakeTurns(type="take_turns", on=True))
    table.journal.rename(party := table.journal.game_id, "Demo")
    add_a_duel(table)
    table.journal.open(party)


def _lay_the_rpg(snapshot: Snapshot[RpgState, HeroDeck]) -> list[Movable]:
    """Each hero beside a plate, with a token ahead of each card. Seat 5 is free to try."""
    printed = {card.id: card for card in Library().heroes.cards}
    pieces = []

    def card(card_id: str, x: float, y: float, angle: float, face_up: bool = True) -> Movable:
        shown = printed.pop(card_id)
        back, group = markers.BACKS[shown.kind], f"{shown.kind}s"
        return Movable(shown.name, shown.marker or 0, x, y, angle, back, face_up, group=group)

    for seat, (x, y, angle) in _SEATS.items():
        pieces.append(
            Movable(f"Seat {seat}'s plate", markers.SEAT_PLATES[seat], x, y, angle, group="Plates")
        )
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        hero = snapshot.game.hero_at(seat)
        for place, card_id in enumerate(hero.cards if hero else (), start=1):
            if hero and card_id in printed:
                x, y = x + _PITCH_MM * cos, y + _PITCH_MM * sin
                pieces.append(card(card_id, x, y, angle, card_id not in hero.flipped))
                name, ahead = f"Seat {seat}'s token {place}", (x + 63 * sin, y - 63 * cos)
                pieces.append(
                    Movable(
                        name, markers.HEROIC_TOKEN, *ahead, angle, group="Tokens", size=(26, 26)
                    )
                )
    for place, kind in enumerate(KINDS):
        spare = [card_id for card_id, shown in printed.items() if shown.kind == kind]
        pieces += [
            replace(card(card_id, 690 + 72 * place, 253, 0), on_table=card_id == spare[0])
            for card_id in spare
        ]
    return pieces + [
        Movable(
            f"{name} card",
            markers.action_qr(action),
            *_TRAY_AT,
            on_table=False,
            group="Action cards",
        )
        for action, name in markers.ACTIONS.items()
    ]


def start_demo(table: Table, camera: CameraProcess) -> DemoHands:
    duellists = Duellists()
    layers: dict[str, Layer] = {"tiny-epic": _lay_the_rpg, "duel": duellists.lay}
    hands = DemoHands(camera, layers, {"duel": duellists.tend})
    table.queue(lambda: _seat_the_party(table)).result()
    table.queue(lambda: table.watchers.append(hands.follow)).result()
    return hands
