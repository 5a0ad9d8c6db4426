"""Cards that the kit does not know, which the players enter as they play them."""

from typing import Literal, Self

from pydantic import Field, model_validator

from gamekit.commands import InputCommand
from gamekit.errors import Refused
from gamekit.markers import OWN_DUEL_CARDS
from gamekit.models import Amount, Name
from games.duel.rules import answers, playing, zones
from games.duel.rules.effects import Gold
from games.duel.rules.entered import MAX_ENTERED, EnteredCard, is_entered, with_entered
from games.duel.rules.play import DuelPlay, SeatMove
from games.duel.rules.terms import FIRST_UNMARKED, CardAlignment, CardNumber, Keyword


class EnterCard(SeatMove, InputCommand):
    """Says what a card is, and then plays it, discards it or leaves it where it is. `card` is its
    sticker, under which the kit remembers it, or the number of an entered card to correct."""

    type: Literal["enter_card"]
    card: CardNumber | None = None
    kind: Literal["champion", "event"]
    name: Name | None = None
    alignment: CardAlignment = "Unaligned"
    cost: Gold = 0
    offense: Amount = 0
    defense: Amount = 0
    keywords: tuple[Keyword, ...] = Field(default=(), max_length=9)
    then: Literal["play", "discard", "leave"] = "play"

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "champion" and not self.defense:
            raise ValueError("a champion needs a defense of at least 1")
        if self.kind == "event" and (self.offense or self.defense or self.keywords):
            raise ValueError("an event has no offense, defense or keywords")
        return self


def enter_card(play: DuelPlay, move: EnterCard) -> None:
    game, player = play.game, play.game.player(move.seat)
    unmarked = [card.number for card in game.entered if card.number >= FIRST_UNMARKED]
    number = move.card or max(unmarked, default=FIRST_UNMARKED - 1) + 1
    others = [card for card in game.entered if card.number != number]
    if len(others) >= MAX_ENTERED:
        raise Refused(f"A duel holds {MAX_ENTERED} entered cards at the most. Start a new game.")
    if known := play.deck.by_marker.get(number):
        _check_correction(play, move, number)
    elif move.card and number not in OWN_DUEL_CARDS:
        raise Refused(f"{number} is not the number of a sticker.")
    label = number if number < FIRST_UNMARKED else number - FIRST_UNMARKED + 1
    kept_name = known.name if known and known.kind == move.kind else None
    entered = EnteredCard(
        number=number,
        name=move.name or kept_name or f"{move.kind.capitalize()} {label}",
        keywords=tuple(dict.fromkeys(move.keywords)),
        **move.model_dump(include={"kind", "alignment", "cost", "offense", "defense"}),
    )
    game.entered = [*others, entered]
    play.deck = with_entered(play.deck, game.entered)
    if move.then == "play":
        playing.play_card(play, playing.PlayCard(type="play_card", seat=move.seat, card=number))
    elif move.then == "discard":
        answers.discard(play, answers.Discard(type="discard", seat=move.seat, card=number))
    else:
        zones.check(play)
    verb = "corrects" if known else "enters"
    play.say(f"{player} {verb} {entered.name}: {entered.summary}.", "event" if known else "aside")


def _check_correction(play: DuelPlay, move: EnterCard, number: int) -> None:
    game, known = play.game, play.card(number)
    if not is_entered(known):
        raise Refused(f"The kit knows that card as {known.name}. Change it on the Cards page.")
    if game.question and not game.is_hidden(number):
        raise Refused(f"{game.player(game.question.seat)} must answer first. {game.question.text}")
    if known.kind != move.kind and game.shown_by(number):
        raise Refused(f"{known.name} is in play as a champion. Undo that first.")
