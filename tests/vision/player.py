"""What a player does at the tray that is not a throw."""

import math
from unittest.mock import patch

import numpy as np

from device.simulated.dice import lying
from device.simulated.player import DICE_BAG, FLOOR, MIDDLE, Move, Player, steps_over, wait
from device.simulated.tray import WIDTH, ToyDie


class RestlessPlayer(Player):
    def throw_to(self, faces, places) -> Move:
        """As `throw`, with each die coming to rest at its place, whatever lies there."""
        ends = iter(np.array(places, float))
        with patch.object(self, "_landing_place", lambda taken: next(ends)):
            move = self.throw(faces)
            next(move)
        yield
        yield from move

    def cover(self, die: ToyDie) -> Move:
        yield from self._reach(self._covering(die.place), 0.3)

    def pick_up(self, die: ToyDie) -> Move:
        yield from self._reach(self._covering(die.place), 0.35)
        self.tray.dice.remove(die)
        yield from self._withdraw()

    def set_down(self, face: int, under_palm: bool = False) -> Move:
        """Carries a die in at the fingertips, or hidden in the hand, and leaves it somewhere free."""
        rng, taken = self._rng, [die.place for die in self.tray.dice]
        while not self._is_free(place := MIDDLE + rng.uniform(-1, 1, 2) * FLOOR, taken):
            pass
        style, pose = DICE_BAG[rng.integers(len(DICE_BAG))], lying(face, rng.uniform(0, math.tau))
        if under_palm:
            yield from self._reach(self._covering(place), 0.5)
            self.tray.dice.append(ToyDie(style, face, place, pose))
        else:
            self.tray.dice.append(die := ToyDie(style, face, self._outside(), pose))
            yield from self._reach(place, 0.5, [die])
        yield from wait(0.1)
        yield from self._withdraw()

    def rest_hand(self, seconds: float) -> Move:
        yield from self._reach(self._covering(MIDDLE + self._rng.normal(0, 60, 2)), 0.4)
        yield from wait(seconds)
        yield from self._withdraw()

    def walk_past(self) -> Move:
        for share in steps_over(1.0):
            self.tray.shadow = share * (WIDTH + 400) - 200
            yield
        self.tray.shadow = None

    def bump_the_camera(self) -> Move:
        for share in steps_over(0.6):
            self.tray.shake = self._rng.normal(0, 4, 2) * (1.2 - share)
            yield
