"""One move of the RPG in progress."""

from gamekit.errors import Refused
from gamekit.history import Weight
from gamekit.play import BasePlay
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import Anyone, Call, Purpose, RpgState
from games.tiny_epic.rules.terms import Setback, Stat

MAX_CALLS = 60


class Play(BasePlay[RpgState, HeroDeck]):
    def sheet(self, creature: Anyone) -> Sheet:
        return Sheet(self.deck, creature)

    def say(
        self, text: str, *about: Anyone, gm_only: bool = False, weight: Weight = "event"
    ) -> None:
        """`about` are the creatures that the text names: a hidden one keeps it from the players."""
        hidden = any(self.game.is_hidden(creature.id) for creature in about)
        self.write(text, gm_only=gm_only or hidden, weight=weight)

    def warn_of_wound(self, reason: str) -> None:
        if not self.move.accept_wound:
            raise Refused(f"{reason} That is a Wound.", "accept_wound")

    def call_for(
        self,
        creature: Anyone,
        purpose: Purpose,
        stat: Stat | None = None,
        setback: Setback | None = None,
    ) -> Call:
        """Queues a roll that the rules ask for."""
        if len(self.game.calls) >= MAX_CALLS:
            raise Refused(f"{MAX_CALLS} rolls are already waiting. Throw or cancel some first.")
        turn = self.game.turn
        call = Call(
            id=self.new_id("call"),
            who=creature.id,
            purpose=purpose,
            stat=stat,
            setback=setback,
            turn=turn.id if turn else None,
        )
        self.game.calls.append(call)
        return call
