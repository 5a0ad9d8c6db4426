"""A miniature that is put down by another Area's plate Moves its creature there."""

from collections.abc import Iterator

from gamekit import markers
from gamekit.actions import Reaction
from gamekit.card_layout import CardLayout
from gamekit.models import SEATS
from gamekit.viewers import GM_SEAT
from games.tiny_epic.inputs.card_state import HeroCardState
from games.tiny_epic.rules.areas import Walk
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.state import Anyone, RpgState

_WITHIN_MM = 140
_CLEARLY_NEARER_MM = 20


def standing_in(game: RpgState, layout: CardLayout) -> Iterator[tuple[Anyone, int, int]]:
    """Each creature whose miniature is plainly by one plate: its marker, and the Area's index.
    Plate 1 is the first Area. A plate that a hand or a figure covers still counts."""
    plates = [t for t in layout.things + layout.covered if t.code in markers.AREA_PLATES]
    foes = [
        (foe, len(SEATS) + foe.miniature) for foe in game.foes if foe.miniature and not foe.hidden
    ]
    figures: list[tuple[Anyone, int]] = [*((hero, hero.seat) for hero in game.heroes), *foes]
    for creature, number in figures:
        marker = markers.MINIATURES[number - 1]
        if not plates or not (figure := layout.find(marker)) or figure.on:
            continue
        nearest, *others = sorted(plates, key=figure.distance)
        gap, index = figure.distance(nearest), markers.AREA_PLATES.index(int(nearest.code))
        rivals = [other for other in others if other.code != nearest.code]
        between = rivals and figure.distance(rivals[0]) - gap < _CLEARLY_NEARER_MM
        if gap <= _WITHIN_MM and not between and index < len(game.areas):
            yield creature, marker, index


def follow(
    reaction: Reaction[RpgState, HeroDeck], layout: CardLayout, tracking: HeroCardState
) -> None:
    """Only a miniature that was seen in one Area and then in another is a Move. So setting up a
    fight costs nothing, and a Move that was undone is not made again."""
    game = reaction.state
    areas = [area.name for area in game.areas]
    if tracking.areas != areas:
        tracking.areas, tracking.miniatures = areas, {}
    for creature, marker, index in list(standing_in(game, layout)):
        before, tracking.miniatures[marker] = tracking.miniatures.get(marker), index
        here = reaction.state.creature(creature.id).area
        if before not in (None, index) and here != areas[index] and creature.standing:
            move = Walk(type="move", who=creature.id, to=areas[index])
            reaction.attempt(move, game.seat_of(creature.id) or GM_SEAT)
