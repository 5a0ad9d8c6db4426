"""Plays the rules directly, with no table or journal."""

import pytest

from gamekit.commands import parse_one_of
from gamekit.errors import Refused
from gamekit.history import Stamp
from games.tiny_epic.deck.starter import starter_deck
from games.tiny_epic.rules.engine import HANDLERS, apply
from games.tiny_epic.rules.invariants import first_fault
from games.tiny_epic.rules.pool import pool_of
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import RpgState


class Session:
    """Heroes and foes go by name: `session.do("move", who="Wren", to="Bridge")`."""

    def __init__(self, **heroes):
        self.game, self.deck, self.serial, self.told = RpgState(), starter_deck(), 0, []
        for seat, (name, cards) in enumerate(heroes.items(), start=1):
            self.do("sit", seat=seat, player=name, cards=cards)

    def __getitem__(self, name):
        return next(creature for creature in self.game.creatures if creature.name == name)

    def _ids(self, value):
        if isinstance(value, list):
            return [self._ids(one) for one in value]
        return self[value].id if value in [c.name for c in self.game.creatures] else value

    def do(self, command, **fields):
        named = {"who", "ally", "rival", "source", "targets", "order", "to"}
        fields = {key: self._ids(value) if key in named else value for key, value in fields.items()}
        self.serial += 1
        before = self.game.model_dump()
        try:
            game, lines = apply(
                self.game,
                self.deck,
                parse_one_of({"type": command, **fields}, HANDLERS.moves),
                Stamp(self.serial, self.serial),
            )
        finally:
            assert self.game.model_dump() == before
        assert first_fault(game, self.deck) is None
        self.game, self.told = game, [line.text for line in lines]

    def refuses(self, reason, command, appeal=None, **fields):
        with pytest.raises(Refused, match=reason) as refusal:
            self.do(command, **fields)
        assert refusal.value.appeal == appeal

    def foe(self, name="Bandit", heads=1, area=None, hidden=False, **numbers):
        kind = next(foe for foe in self.deck.foes if foe.name == name).model_dump() | numbers
        self.do("add_foe", foe={"kind": kind, "heads": heads, "area": area, "hidden": hidden})

    def areas(self, *names, hazardous=()):
        """A row of Areas, each linked to the next."""
        links = [[name] for name in names[1:]] + [[]]
        self.do(
            "set_areas",
            areas=[
                {"name": n, "hazardous": n in hazardous, "links": to}
                for n, to in zip(names, links, strict=True)
            ],
        )

    def sheet(self, name):
        return Sheet(self.deck, self[name])

    def dp(self, name):
        return self[name].defenses["DP"]

    def wp(self, name):
        return self[name].defenses["WP"]

    def setbacks(self, name):
        return {str(suffered.setback): suffered.turns for suffered in self[name].setbacks}

    @property
    def pool(self):
        return pool_of(self.game, self.deck, self.game.current_call)

    @property
    def roll(self):
        return self.game.rolls[-1]

    @property
    def whose_turn(self):
        return self.game.creature(self.game.turn.who).name

    def call(self, who, **wish):
        self.do("call", who=who, **wish)
        return self.game.current_call and self.pool

    def attack(self, who, target, attack="melee", **wish):
        return self.call(
            who, targets=[target], **({} if "power" in wish else {"attack": attack}), **wish
        )

    def switch(self, key, on=True, by_gm=True, **flags):
        self.do("switch", call=self.game.current_call.id, key=key, on=on, by_gm=by_gm, **flags)
        return self.game.current_call and self.pool

    def throw(self, *faces):
        call = self.game.current_call
        self.do("throw", call=call and call.id, dice=[{"face": face} for face in faces])
        return self.roll

    def score(self, successes, sixes=0):
        """Throws the whole pool, with that many Successes, of which `sixes` are sixes."""
        assert successes <= self.pool.dice
        return self.throw(
            *[6] * sixes, *[4] * (successes - sixes), *[1] * (self.pool.dice - successes)
        )

    def suffer(self, who, setback, **details):
        """Inflicts a Setback, and fails to Clear it."""
        self.do("inflict", who=who, setback=setback, **details)
        while self.game.current_call:
            self.score(0)

    def end_turn(self, times=1, **how):
        for _ in range(times):
            self.do("end_turn", turn=self.game.turn.id, **how)

    def flip(self, who, card, face_up=False):
        self.do("flip", who=who, card=card, face_up=face_up)

    def wound(self, who, card):
        self.do("fate", who=who, what="wound")
        if self[who].owed_wounds:
            self.flip(who, card)


def blows(roll):
    return [str(result.blow) for result in roll.results]
