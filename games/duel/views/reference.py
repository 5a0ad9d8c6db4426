"""The cards and the glossary, which a page fetches once for each edition of the deck."""

from gamekit.views import ReferenceView, View
from games.duel.deck import FORMAT
from games.duel.rules.cards import DuelCard, DuelDeck
from games.duel.rules.entered import is_entered
from games.duel.rules.terms import GLOSSARY, KEYWORDS, CardAlignment, CardKind, Keyword
from games.duel.rules.wording import rules_text


class DuelCardView(View):
    marker: int
    name: str
    kind: CardKind
    alignment: CardAlignment
    cost: int
    offense: int
    defense: int
    motto: str
    emblem: str
    picture: str
    """Its name under /art/."""
    keywords: tuple[Keyword, ...]
    rules: list[str]
    correctable: bool
    """It was entered in play, and `enter_card` may change it."""


def card_view(card: DuelCard) -> DuelCardView:
    return DuelCardView(
        **card.model_dump(include=set(DuelCardView.model_fields)),
        picture=FORMAT.picture(card),
        rules=rules_text(card),
        correctable=is_entered(card),
    )


class DuelReference(ReferenceView):
    keywords: tuple[Keyword, ...]
    tokens: list[str]
    cards: dict[int, DuelCardView]


def duel_reference(deck: DuelDeck) -> DuelReference:
    return DuelReference(
        glossary=GLOSSARY,
        keywords=KEYWORDS,
        tokens=list(deck.tokens),
        cards={card.marker: card_view(card) for card in deck.cards},
    )
