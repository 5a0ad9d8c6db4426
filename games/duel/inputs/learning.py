"""Remembering an entered card by its sticker, so that a deck is learnt by playing it."""

from gamekit.actions import Reaction, SaveCard
from gamekit.markers import OWN_DUEL_CARDS
from games.duel.rules.cards import DuelDeck
from games.duel.rules.entered import is_entered
from games.duel.rules.entering import EnterCard
from games.duel.rules.state import DuelState


def enter(reaction: Reaction[DuelState, DuelDeck], move: EnterCard) -> None:
    """A card that somebody has written on the Cards page is never replaced from here."""
    reaction.play(move)
    card = reaction.state.entered[-1].card
    held = reaction.context.library_deck.by_marker.get(card.marker)
    if card.marker in OWN_DUEL_CARDS and (not held or is_entered(held)):
        reaction.actions.append(SaveCard(card))
