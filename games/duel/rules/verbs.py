"""What each verb does to those that it reaches."""

from collections.abc import Callable
from dataclasses import dataclass

from gamekit.wording import count, listed
from games.duel.rules import zones
from games.duel.rules.effects import Effect, Verb
from games.duel.rules.play import DuelPlay
from games.duel.rules.profiles import gift_of, profiles
from games.duel.rules.state import MAX_CHAMPIONS, Champion, Duellist, Task, discard_key
from games.duel.rules.terms import Keyword, Position
from games.duel.rules.wording import DURATIONS, gift_text


@dataclass
class Deed:
    """An effect, with those that it reaches."""

    play: DuelPlay
    task: Task
    effect: Effect
    keys: list[str]

    @property
    def source(self) -> str:
        """The card's name, or the player's for a quick tool."""
        play, task = self.play, self.task
        return play.card(task.card).name if task.card else play.game.player(task.seat)

    @property
    def seats(self) -> list[Duellist]:
        """The player whose turn it is comes first."""
        seats = [seat for seat in self.play.game.seats if seat.key in self.keys]
        return sorted(seats, key=lambda seat: seat.number != self.play.game.active)

    @property
    def champions(self) -> list[Champion]:
        return [champion for champion in self.play.game.champions if champion.id in self.keys]

    def take_discards(self) -> list[tuple[Duellist, int]]:
        piles = self.play.game.seats
        taken = [(s, card) for s in piles for card in s.discard if discard_key(card) in self.keys]
        for seat, card in taken:
            seat.discard.remove(card)
        return taken

    def unless(self, keyword: Keyword) -> list[Champion]:
        now = profiles(self.play.game, self.play.deck)
        if safe := [one for one in self.champions if keyword in now[one.id].keywords]:
            if self.task.card is None:
                self.play.object(f"{self.play.names(safe)}: {keyword}.")
                return self.champions
            self.tell(safe, f"is {keyword}", f"are {keyword}")
        return [champion for champion in self.champions if champion not in safe]

    def tell(self, champions: list[Champion], one: str, several: str) -> None:
        if champions:
            words = one if len(champions) == 1 else several
            self.play.say(f"{self.play.names(champions)} {words}.")


def gain(play: DuelPlay, seat: Duellist, health: int, why: str = "") -> None:
    seat.health += health
    verb = "gains" if health > 0 else "loses"
    play.say(f"{seat.player} {verb} {abs(health)} health{why}, and has {seat.health}.")


def _draw(deed: Deed) -> None:
    for seat in deed.seats:
        zones.draw(deed.play, seat, deed.effect.amount)


def _health(deed: Deed) -> None:
    for seat in deed.seats:
        gain(deed.play, seat, deed.effect.amount * (1 if deed.effect.do == "gain_health" else -1))


def _gold(deed: Deed) -> None:
    for seat in deed.seats:
        seat.gold += deed.effect.amount
        deed.play.say(f"{seat.player} gains {deed.effect.amount} gold.")


def _discard(deed: Deed) -> None:
    for seat in deed.seats:
        seat.owes = min(seat.hand, deed.effect.amount)


def _token(deed: Deed) -> None:
    play, seats, deed.keys = deed.play, deed.seats, []
    card = play.deck.tokens[deed.effect.token or ""]
    for seat in seats:
        amount = min(deed.effect.amount, MAX_CHAMPIONS - len(play.game.champions))
        made = [zones.enter(play, card, seat.number, seat.number) for _ in range(amount)]
        deed.keys += [champion.id for champion in made]
        if made:
            play.say(f"{seat.player} makes {play.names(made)}.")
        if amount < deed.effect.amount:
            play.say(f"The kit keeps track of {MAX_CHAMPIONS} champions at the most.")


def _damage(deed: Deed) -> None:
    play, amount, champions = deed.play, deed.effect.amount, deed.champions
    for champion in champions:
        champion.damage += amount
    deed.tell(champions, f"takes {amount} damage", f"take {amount} damage")
    for seat in deed.seats:
        seat.health -= amount
        play.say(f"{seat.player} takes {amount} damage, and has {seat.health} health.")
    source = profiles(play.game, play.deck).get(deed.task.source or "")
    dealt = amount * (len(champions) + len(deed.seats))
    if source and dealt and "Righteous" in source.keywords:
        gain(play, play.game.seat(source.champion.seat), dealt, " (Righteous)")


def _give(deed: Deed) -> None:
    gift = gift_of(deed.effect, deed.source, deed.play.game.turn)
    for champion in deed.champions:
        champion.gifts.append(gift)
    what = gift_text(gift) + ("" if gift.lasts == "in_play" else f" {DURATIONS[gift.lasts]}")
    one, several = what, what.replace("its next", "their next")
    if not gift.attack:
        one, several = f"gets {one}", f"get {several}"
    deed.tell(deed.champions, one, several)


def _transform(deed: Deed) -> None:
    play, champions, deed.keys = deed.play, deed.champions, []
    card = play.deck.tokens[deed.effect.token or ""]
    deed.tell(champions, f"becomes a {card.name} token", f"become {card.name} tokens")
    for champion in champions:
        zones.leave(play, champion, "deck")
        deed.keys.append(zones.enter(play, card, champion.seat, champion.seat).id)


def _break(deed: Deed) -> None:
    zones.break_all(deed.play, broken := deed.unless("Unbreakable"))
    deed.keys = [discard_key(champion.card) for champion in broken]


def _banish(deed: Deed) -> None:
    deed.tell(banished := deed.unless("Unbanishable"), "is banished", "are banished")
    for champion in banished:
        zones.leave(deed.play, champion, "deck")


def _return_to_hand(deed: Deed) -> None:
    deed.tell(deed.champions, "leaves play, for its owner's hand", "leave play, for their owners' hands")  # fmt: skip
    for champion in deed.champions:
        zones.leave(deed.play, champion, "hand")


def turn_to(play: DuelPlay, champions: list[Champion], position: Position) -> None:
    """Turns champions that the players have not turned themselves."""
    turned = [champion for champion in champions if champion.position != position]
    for seat in play.game.seats:
        if own := [champion for champion in turned if champion.seat == seat.number]:
            text = "Stand {} up" if position == "prepared" else "Turn {} sideways"
            play.chore(seat.number, text.format(play.names(own)), (one.shown_by for one in own))
    for champion in turned:
        champion.position = position


def _turn(deed: Deed) -> None:
    position: Position = "prepared" if deed.effect.do == "prepare" else "expended"
    turn_to(deed.play, deed.champions, position)
    deed.tell(deed.champions, f"is {position}", f"are {position}")


def _take_control(deed: Deed) -> None:
    play, seat = deed.play, deed.task.seat
    for champion in deed.champions:
        if champion.seat != seat:
            champion.seat, champion.deploying = seat, True
            zones.leave_battle(play, champion)
            name = play.names([champion])
            play.say(f"{play.game.player(seat)} takes control of {name}.")
            play.chore(seat, f"Move {name} to your half", [champion.shown_by])


def _out_of_discard(deed: Deed) -> None:
    play, recalled = deed.play, deed.effect.do == "recall"
    if taken := deed.take_discards():
        names = listed(play.card(card).name for _, card in taken)
        verb = "recalls" if recalled else "banishes"
        play.say(f"{play.game.player(deed.task.seat)} {verb} {names} from the discard pile.")
    for owner, card in taken:
        zones.put(play, card, owner, "hand" if recalled else "deck", watched=False)


def _recycle(deed: Deed) -> None:
    """Its keys are the two cards, or none if the player declined."""
    play, seat = deed.play, deed.play.game.seat(deed.task.seat)
    if taken := deed.take_discards():
        names = listed(play.card(card).name for _, card in taken)
        for _, card in taken:
            seat.bury(card)
        play.say(f"{seat.player} recycles {names}.")
        text = f"Put {count(len(taken), 'card')} under your deck: {names}"
        play.chore(seat.number, text, reverse=f"Take {names} back from under your deck")
        zones.draw(play, seat, 1)


def _revive(deed: Deed) -> None:
    play, seat = deed.play, deed.task.seat
    events = [m for s in play.game.seats for m in s.discard if play.card(m).kind == "event"]
    deed.keys = [key for key in deed.keys if key not in map(discard_key, events)]
    taken, deed.keys = deed.take_discards(), []
    for owner, marker in taken:
        card = play.card(marker)
        play.say(f"{play.game.player(seat)} puts {card.name} into play from the discard pile.")
        play.chore(seat, f"Lay {card.name} in your half", [marker])
        deed.keys.append(zones.enter(play, card, seat, owner.number).id)


VERBS: dict[Verb, Callable[[Deed], None]] = {
    "draw": _draw, "grant": _give, "damage": _damage, "token": _token, "boost": _give,
    "break": _break, "recall": _out_of_discard, "recycle": _recycle, "banish": _banish,
    "gain_health": _health, "revive": _revive, "banish_discard": _out_of_discard,
    "lose_health": _health, "discard": _discard, "gain_gold": _gold,
    "return_to_hand": _return_to_hand, "prepare": _turn, "expend": _turn,
    "take_control": _take_control, "force_attack": _give, "forbid_attack": _give,
    "transform": _transform,
}  # fmt: skip
"""Each leaves in `Deed.keys` what a later `same` means."""
