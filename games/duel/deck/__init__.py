"""The duel's cards, as the card library sees them."""

from games.duel.deck.format import FORMAT

__all__ = ["FORMAT"]
