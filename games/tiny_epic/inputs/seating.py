"""Cards that lie between two seats go to the one that still needs a hero."""

from dataclasses import replace

from gamekit.card_layout import CardLayout, PlacedMarker
from games.tiny_epic.rules.cards import KINDS, HeroCard, HeroDeck
from games.tiny_epic.rules.state import RpgState

_BESIDE_MM = 170


def spare_cards(
    layout: CardLayout, game: RpgState, printed: HeroDeck
) -> list[tuple[PlacedMarker, HeroCard]]:
    """The face-up cards that are no hero's."""
    held = {card for hero in game.heroes for card in hero.cards}
    spare = {card.marker: card for card in printed.cards if card.id not in held}
    return [
        (t, spare[t.code]) for t in layout.things if isinstance(t.code, int) and t.code in spare
    ]


def is_one_too_many(
    layout: CardLayout, game: RpgState, printed: HeroDeck, seat: int, card: HeroCard
) -> bool:
    """Whether that seat's hero has its own card of the kind on the table, so it is no swap."""
    if not (hero := game.hero_at(seat)) or hero.dead:
        return False
    own = printed.by_id.get(hero.cards[KINDS.index(card.kind)])
    codes = {thing.code for thing in layout.things + layout.covered}
    return own is not None and (own.marker in codes or own.id in hero.flipped)


def seated(layout: CardLayout, game: RpgState, printed: HeroDeck) -> CardLayout:
    """The layout, with each card that a full seat has no room for given to an empty seat whose
    plate or cards it lies beside."""
    empty = {seat for seat in layout.plates if not game.hero_at(seat)}
    spare = [(thing, card) for thing, card in spare_cards(layout, game, printed) if not thing.on]
    anchors = [layout.plates[seat] for seat in empty] + [t for t, _ in spare if t.seat in empty]
    unwanted = [
        thing
        for thing, card in spare
        if not thing.seat or is_one_too_many(layout, game, printed, thing.seat, card)
    ]
    moved: dict[PlacedMarker, PlacedMarker] = {}
    while pairs := [(t, a) for t in unwanted for a in anchors if t.distance(a) <= _BESIDE_MM]:
        thing, anchor = min(pairs, key=lambda pair: pair[0].distance(pair[1]))
        unwanted.remove(thing)
        moved[thing] = replace(thing, seat=anchor.seat)
        anchors.append(moved[thing])
    return replace(layout, things=tuple(moved.get(thing, thing) for thing in layout.things))
