"""The demo's party, and how its table is laid."""

import math
from dataclasses import replace
from functools import partial
from itertools import product

from gamekit import markers
from gamekit.context import Context
from gamekit.demo import TRAY_AT, Demo, Movable
from gamekit.models import SEATS, Model
from games.tiny_epic.rules.cards import KINDS, HeroCard, HeroDeck
from games.tiny_epic.rules.draft import Sit
from games.tiny_epic.rules.encounters import SaveEncounter
from games.tiny_epic.rules.state import Area, Encounter, Hero, Placed, RpgState
from games.tiny_epic.rules.turns import TakeTurns

_PLATES: dict[int, tuple[float, float, float]] = {
    1: (545, 452, 0),
    2: (170, 452, 0),
    3: (375, 54, 180),
    4: (750, 54, 180),
    5: (54, 150, 90),
}
_PITCH_MM = 69
_PARTY = (
    ("Brannoch", ("underdelver", "stormcaller", "bell-fist")),
    ("Wren", ("birchkin", "poacher", "raised-by-geese")),
    ("Dame Odile", ("hearthfolk", "shieldbearer", "heir-to-nothing")),
    ("Pipkin", ("burrowling", "hedge-witch", "famous-liar")),
)


class RpgDemo(Demo[RpgState, HeroDeck]):
    name = "Demo"

    def opening(self, deck: HeroDeck) -> list[Model]:
        foes = {foe.name: foe for foe in deck.foes}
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
        return [
            *(
                Sit(type="sit", seat=seat, player=f"Player {seat}", cards=cards, name=name)
                for seat, (name, cards) in enumerate(_PARTY, start=1)
            ),
            SaveEncounter(type="save_encounter", encounter=bridge),
            TakeTurns(type="take_turns", on=True),
        ]

    def lay(self, context: Context[RpgState, HeroDeck]) -> list[Movable]:
        """Each hero beside a plate, with a token ahead of each card. Seat 5 is free to try."""
        printed, game = context.library_deck, context.state
        heroes = [hero for hero in game.heroes if hero.seat in _PLATES]
        in_play = {card for hero in heroes for card in hero.cards}
        return [
            *(
                Movable(f"Seat {seat}'s plate", markers.SEAT_PLATES[seat], *at, group="Plates")
                for seat, at in _PLATES.items()
            ),
            *(piece for hero in heroes for piece in _row(hero, printed)),
            *_spares([card for card in printed.cards if card.id not in in_play]),
            *(
                Movable(
                    f"{name} card",
                    markers.action_qr(action),
                    *TRAY_AT,
                    on_table=False,
                    group="Action cards",
                )
                for action, name in markers.ACTIONS.items()
            ),
            *_areas_and_miniatures(heroes),
        ]


def _card(card: HeroCard, x: float, y: float, angle: float, face_up: bool = True) -> Movable:
    back, group = markers.BACKS[card.kind], f"{card.kind}s"
    return Movable(card.name, card.marker or 0, x, y, angle, back, face_up, group=group)


def _row(hero: Hero, printed: HeroDeck) -> list[Movable]:
    x, y, angle = _PLATES[hero.seat]
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    pieces = []
    for place, card in enumerate(filter(None, map(printed.by_id.get, hero.cards)), start=1):
        x, y = x + _PITCH_MM * cos, y + _PITCH_MM * sin
        name, ahead = f"Seat {hero.seat}'s token {place}", (x + 63 * sin, y - 63 * cos)
        pieces += [
            _card(card, x, y, angle, card.id not in hero.flipped),
            Movable(name, markers.HEROIC_TOKEN, *ahead, angle, group="Tokens", size=(26, 26)),
        ]
    return pieces


def _areas_and_miniatures(heroes: list[Hero]) -> list[Movable]:
    """Brought on, they lie to the left of the tray, with the miniatures by the first plate."""
    spare = partial(Movable, on_table=False, group="Areas and miniatures")
    plates = [
        spare(f"Area {at + 1} plate", markers.AREA_PLATES[at], 160 + 130 * at, 215)
        for at in range(2)
    ]
    places = [(f"Seat {hero.seat}", hero.seat - 1) for hero in heroes] + [("Foe 1", len(SEATS))]
    return plates + [
        spare(f"{name} base", markers.MINIATURES[number], x, y, size=(30, 30))
        for (name, number), (x, y) in zip(
            places, product((125, 160, 195), (285, 320)), strict=False
        )
    ]


def _spares(cards: list[HeroCard]) -> list[Movable]:
    """One of each kind lies on the table."""
    return [
        replace(_card(card, 690 + 72 * place, 253, 0), on_table=not index)
        for place, kind in enumerate(KINDS)
        for index, card in enumerate(card for card in cards if card.kind == kind)
    ]
