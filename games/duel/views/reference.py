"""The cards and the glossary, which a page fetches once for each edition of the deck."""

from gamekit.views import ReferenceView, View
from games.duel.rules.cards import DuelDeck
from games.duel.rules.terms import GLOSSARY, KEYWORDS, Alignment, CardKind, Keyword
from games.duel.rules.wording import rules_text


class DuelCardView(View):
    marker: int
    name: str
    kind: CardKind
    alignment: Alignment
    cost: int
    offense: int
    defense: int
    motto: str
    emblem: str
    rules: list[str]


class DuelReference(ReferenceView):
    keywords: tuple[Keyword, ...]
    tokens: list[str]
    cards: dict[int, DuelCardView]


def duel_reference(deck: DuelDeck) -> DuelReference:
    plain = set(DuelCardView.model_fields)
    return DuelReference(
        glossary=GLOSSARY,
        keywords=KEYWORDS,
        tokens=list(deck.tokens),
        cards={
            card.marker: DuelCardView(**card.model_dump(include=plain), rules=rules_text(card))
            for card in deck.cards
        },
    )
