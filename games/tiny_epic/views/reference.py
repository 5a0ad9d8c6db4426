"""What a page fetches once: the rules' words and tables, and for the GM the bestiary."""

from gamekit.viewers import Viewer
from gamekit.views import ReferenceView
from games.tiny_epic.deck.pictures import foe_picture
from games.tiny_epic.rules.cards import FoeKind, HeroDeck
from games.tiny_epic.rules.glossary import glossary
from games.tiny_epic.rules.terms import SIZES, SPECIALTIES, Setback, Size, Stat


class RpgReference(ReferenceView):
    specialties: dict[Stat, tuple[str, ...]]
    setbacks: list[Setback]
    sizes: list[Size]
    foes: list[FoeKind]
    foe_pictures: dict[str, str]
    """By the name of each of the `foes`."""


def reference_view(deck: HeroDeck, viewer: Viewer) -> RpgReference:
    foes = list(deck.foes) if viewer.gm else []
    return RpgReference(
        glossary=glossary(),
        specialties=SPECIALTIES,
        setbacks=list(Setback),
        sizes=list(SIZES),
        foes=foes,
        foe_pictures={foe.name: foe_picture(foe) for foe in foes},
    )
