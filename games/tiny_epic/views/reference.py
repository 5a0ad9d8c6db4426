"""What a page fetches once: the rules' words and tables, and for the GM the bestiary."""

from gamekit.viewers import Viewer
from gamekit.views import ReferenceView
from games.tiny_epic.rules.cards import FoeKind, HeroDeck
from games.tiny_epic.rules.glossary import glossary
from games.tiny_epic.rules.terms import SIZES, SPECIALTIES, Setback, Size, Stat


class RpgReference(ReferenceView):
    specialties: dict[Stat, tuple[str, ...]]
    setbacks: list[Setback]
    sizes: list[Size]
    foes: list[FoeKind]


def reference_view(deck: HeroDeck, viewer: Viewer) -> RpgReference:
    return RpgReference(
        glossary=glossary(),
        specialties=SPECIALTIES,
        setbacks=list(Setback),
        sizes=list(SIZES),
        foes=list(deck.foes) if viewer.gm else [],
    )
