"""The heroes' cards, as the card library sees them."""

from games.tiny_epic.deck.format import FORMAT

__all__ = ["FORMAT"]
