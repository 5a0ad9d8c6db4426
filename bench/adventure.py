"""Plays the fights of the adventure in the box through the real rules, with drafted parties.

Each party plays every way through, and carries its Wounds and spent Heroics along each. It wins no
Feats: it argues with nobody, and takes nobody by surprise."""

import argparse
import copy
import random
import time
from collections import defaultdict

from games.tiny_epic.adventures.casting import foes_met
from games.tiny_epic.adventures.difficulty import Tally
from games.tiny_epic.adventures.file_format import ADVENTURES, STARTER
from games.tiny_epic.adventures.model import PARTY_SIZES, Adventure
from games.tiny_epic.adventures.simulation import Simulation
from games.tiny_epic.deck.starter import starter_deck
from games.tiny_epic.rules.wounds import Fate, Rest

ROUTES = {"The Last Pool": ["Saved the Admiral"], "The Last Wagon": ["Has the river's voice"]}


def play_evening(adventure: Adventure, heroes: int, seed: int, tallies: dict[str, Tally]) -> None:
    def fight(party: Simulation, title: str, deeds: list[str], row: str = "") -> Simulation:
        scene, party = adventure.scene(title), copy.copy(party)
        assert scene
        party.game = party.game.model_copy(deep=True)
        result = party.fight(scene.areas, foes_met(scene.foes, adventure.foes, heroes, deeds))
        tallies[row or title] = tallies[row or title].plus(result)
        return party

    def rested(party: Simulation) -> Simulation:
        (party := copy.copy(party)).play(Rest(type="rest"))
        party.settle()
        return party

    party = Simulation(starter_deck(), random.Random(f"{heroes} {seed}"))
    party.draft(heroes)
    party.play(Fate(type="fate", who=party.rng.choice(party.game.heroes).id, what="wound"))
    party.settle()
    party = rested(fight(party, "The Bailiffs", []))
    for title, deeds in ROUTES.items():
        after = fight(party, title, [])
        fight(after, "The Dowager", deeds, "The Dowager, at once")
        fight(rested(after), "The Dowager", [*deeds, "Waited their turn"], "The Dowager, rested")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.adventure", description=__doc__)
    parser.add_argument("--parties", type=int, default=25, help="of each size")
    parser.add_argument("--first", type=int, default=0, help="the first party's seed")
    parser.add_argument("--heroes", type=int, nargs="+", default=PARTY_SIZES)
    asked = parser.parse_args()
    adventure = ADVENTURES.read(ADVENTURES.starters()[STARTER])
    print("| Fight | Heroes | Rounds | Wounds | A hero falls | Lost |\n|---|---|---|---|---|---|")
    rows, fights = defaultdict(list), 0
    for heroes in asked.heroes:
        tallies: dict[str, Tally] = defaultdict(Tally)
        for seed in range(asked.first, asked.first + asked.parties):
            play_evening(adventure, heroes, seed, tallies)
        for name, t in tallies.items():
            fights += t.fights
            rows[name].append(
                f"| {name} | {heroes} | {t.rounds / t.fights:.1f} | {t.wounds / t.fights:.1f} "
                f"| {t.falls / t.fights:.0%} | {t.losses / t.fights:.0%} |"
            )
    print(*(row for name in sorted(rows) for row in rows[name]), sep="\n")
    print(f"{fights} fights, {time.process_time() / fights * 1000:.0f} ms of CPU each")


if __name__ == "__main__":
    main()
