"""A group that taps only what its screens suggest, with random dice."""

import random

from gamekit.actions import AttachDocument, RecordMove
from gamekit.commands import InputCommand
from gamekit.context import InputContext
from gamekit.history import Stamp
from gamekit.rolls.commands import KitRoll
from gamekit.viewers import GM, Viewer
from games.tiny_epic.adventures.file_format import ADVENTURES
from games.tiny_epic.deck.starter import starter_deck
from games.tiny_epic.rules.invariants import first_fault
from games.tiny_epic.rules.pool import pool_of
from games.tiny_epic.rules.state import RpgState
from games.tiny_epic.steps.viewers import next_step
from overtable.games import GAMES
from tests.kits import parse

RPG = GAMES["tiny-epic"]
MOST_TAPS, MOST_ROUNDS = 4000, 40
FAIR, HIGH, LOW = (1,) * 6, (1, 1, 1, 12, 12, 12), (20, 20, 20, 1, 1, 1)
"""How often each face comes up."""


class Group:
    """It goes through the game's own permissions, commands and rules, but keeps no journal.

    `lucky(scene)` is True or False to load the dice for or against the heroes, or None.
    `way(scene, labels)` is the exit that they choose. `strays` is how often somebody taps a
    suggested button that is not the gold one. With `tries_all`, every button on every screen is
    tried before each tap."""

    def __init__(self, key, file, players, seed, lucky, way, strays=0.15, tries_all=False):
        self.rng, self.deck, self.game = random.Random(seed), starter_deck(), RpgState()
        self.key, self.adventure, self.documents = key, ADVENTURES.read(file), {}
        self.lucky, self.way, self.strays, self.tries_all = lucky, way, strays, tries_all
        self.serial, self.did = 0, set()
        self.viewers = [GM, *(Viewer(seat=seat) for seat in range(1, players + 1))]
        self.tap(GM, [{"type": "start_adventure", "key": key}])
        for seat in range(1, players + 1):
            self.tap(GM, [{"type": "sit", "seat": seat, "player": f"P{seat}"}])

    def context(self, game):
        self.serial += 1
        return InputContext(
            game_id=1,
            state=game,
            deck=self.deck,
            library_deck=self.deck,
            documents=self.documents,
            stamp=Stamp(self.serial * 10, self.rng.getrandbits(62)),
            apply=lambda state, move, stamp: RPG.apply(state, self.deck, move, stamp),
            recall=lambda key: None,
            read_document={self.key: self.adventure}.get,
        )

    def after(self, viewer, commands):
        """The game that they lead to. A refusal is raised."""
        game = self.game
        for command in map(parse, commands):
            context = self.context(game)
            RPG.allows(context, viewer, command)
            if isinstance(command, KitRoll):  # the table makes a throw of it
                command = parse(self.thrown(game, command.call) | {"source": "kit"})
            if not isinstance(command, InputCommand):
                game, _ = context.apply(game, command.sent_by(viewer), context.stamp)
                continue
            for action in RPG.on_input(context, command):
                if isinstance(action, AttachDocument):
                    self.documents = {self.key: self.adventure}
                elif isinstance(action, RecordMove):
                    game = action.state
        return game

    def tap(self, viewer, commands):
        before, self.game = self.game, self.after(viewer, commands)
        scene, first = before.story.scene, commands[0]
        if first["type"] == "take_exit":
            self.did.add((scene, first["label"]))
        if first["type"] == "end_fight":
            assert before.verdict, "End fight was suggested with both sides standing"
            self.did.add((scene, before.verdict))
        if self.game.fighting and not before.fighting:
            assert not self.game.verdict, "a fight began with one side down"
        if before.verdict and self.game.turn:
            assert self.game.turn.id == before.turn.id, "Turns went on after the fight was decided"
        assert not self.game.turn or self.game.turn.round <= MOST_ROUNDS, f"stalemate in {scene}"

    def thrown(self, game, call_id):
        call = game.call(call_id)
        lucky = self.lucky(game.story.scene)
        is_hero = game.seat_of(call.who) is not None
        weights = FAIR if lucky is None else HIGH if lucky == is_hero else LOW
        faces = self.rng.choices(range(1, 7), weights, k=pool_of(game, self.deck, call).dice)
        return {"type": "throw", "call": call_id, "dice": [{"face": face} for face in faces]}

    def throw(self, call_id):
        throw = self.thrown(self.game, call_id)
        return [throw if throw["dice"] else {"type": "kit_roll", "call": call_id}]

    def choice(self, step):
        if step.kind == "roll":
            return self.throw(step.call)
        options = [option for option in step.options if option.commands]
        gold = [option for option in options if option.main]
        if not gold:
            return None
        if gold[0].commands[0]["type"] == "take_exit":
            label = self.way(self.game.story.scene, [option.label for option in gold])
            return next(option.commands for option in gold if option.label == label)
        return self.rng.choice(options if self.rng.random() < self.strays else gold).commands

    def play(self):
        """Returns the scene that it ends in."""
        for _ in range(MOST_TAPS):
            context = self.context(self.game)
            steps = [(viewer, next_step(context, viewer)) for viewer in self.viewers]
            if steps[0][1].kind == "end":
                assert first_fault(self.game, self.deck) is None
                return self.adventure.scene(self.game.story.scene)
            for viewer, step in steps if self.tries_all else ():
                for option in step.options:
                    self.after(viewer, option.commands)
            self.rng.shuffle(steps)
            taps = ((viewer, taken) for viewer, step in steps if (taken := self.choice(step)))
            tap = next(taps, None)
            assert tap, f"every screen waits: {steps}"
            self.tap(*tap)
        raise AssertionError(f"no ending after {MOST_TAPS} taps, in {self.game.story.scene}")
