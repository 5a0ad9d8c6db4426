"""The game's fixed words and tables."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Stat = Literal["CHA", "INT", "AGI", "STR"]
Defense = Literal["DP", "WP"]
AttackKind = Literal["melee", "ranged", "magic"]
Sense = Literal[
    "360-Vision", "Far", "Gloom", "Mage", "Mind", "Scent", "Starlight", "Umbra", "Tremor", "True"
]
Size = Literal["Minuscule", "Tiny", "Small", "Medium", "Large", "Giant", "Massive", "Colossal"]

STATS: tuple[Stat, ...] = ("CHA", "INT", "AGI", "STR")
ATTACK_STATS: dict[AttackKind, Stat] = {"melee": "STR", "ranged": "AGI", "magic": "INT"}
SPECIALTIES: dict[Stat, tuple[str, ...]] = {
    "CHA": (
        "Deception",
        "Discern Motive",
        "Intimidation",
        "Leadership",
        "Performance",
        "Persuasion",
        "Protocol",
    ),
    "INT": ("Craft", "Decipher Runes", "Languages", "Perception", "Survival"),
    "AGI": ("Acrobatics", "Lockpicking", "Sleight of Hand", "Stealth"),
    "STR": ("Climbing", "Jumping", "Running", "Swimming"),
}
"""The three kinds of Attack are Specialties too; an attack names its kind instead."""


@dataclass(frozen=True)
class SizeRule:
    rank: int
    squad: int
    move: int
    reach: int = 0


SIZES: dict[Size, SizeRule] = {
    "Minuscule": SizeRule(0, squad=100, move=1),
    "Tiny": SizeRule(1, squad=50, move=1),
    "Small": SizeRule(2, squad=30, move=2),
    "Medium": SizeRule(3, squad=15, move=2),
    "Large": SizeRule(4, squad=8, move=4),
    "Giant": SizeRule(5, squad=4, move=4),
    "Massive": SizeRule(6, squad=4, move=4, reach=1),
    "Colossal": SizeRule(7, squad=2, move=8, reach=2),
}


class Setback(StrEnum):
    BLINDED = "Blinded"
    CHARMED = "Charmed"
    CONFUSED = "Confused"
    DAZED = "Dazed"
    DISARMED = "Disarmed"
    DOMINATED = "Dominated"
    FEAR = "Fear"
    FROZEN = "Frozen"
    GRAPPLED = "Grappled"
    INCAPACITATED = "Incapacitated"
    KNOCKBACK = "Knockback"
    POISONED = "Poisoned"
    RESTRAINED = "Restrained"
    STUNNED = "Stunned"
    TOAD = "Toad"
    UNARMED = "Unarmed"


@dataclass(frozen=True)
class SetbackRule:
    length: Literal["Immediate", "Persistent", "Timed"]
    clear: tuple[Stat, ...]
    aid: Stat | None
    meaning: str
    external: bool = False
    """Not in the body or mind, so a full healing leaves it."""


SETBACKS = {
    Setback.BLINDED: SetbackRule(
        "Timed",
        ("STR",),
        "INT",
        "2 fewer dice for whatever needs sight, and attackers have Surprise.",
    ),
    Setback.CHARMED: SetbackRule(
        "Persistent",
        ("INT",),
        "CHA",
        "Takes the charmer for a friend and shields them. Their CHA Feats on this creature are Epic.",
    ),
    Setback.CONFUSED: SetbackRule(
        "Timed",
        ("INT",),
        "CHA",
        "One die starts each Turn: 1 Fear, 2 or 3 attack whoever is nearest, 4 or 5 babble and lose 1 WP, 6 do nothing.",
    ),
    Setback.DAZED: SetbackRule(
        "Timed", ("INT",), "INT", "Only Talents work: no Skill or Magic Powers."
    ),
    Setback.DISARMED: SetbackRule(
        "Timed",
        ("AGI",),
        None,
        "Fights as Unarmed until the weapon is back or an ally hands one over.",
        external=True,
    ),
    Setback.DOMINATED: SetbackRule(
        "Persistent",
        ("INT",),
        "CHA",
        "Acts as its master says, on the master's Turn, and uses no Heroic Power.",
    ),
    Setback.FEAR: SetbackRule(
        "Timed",
        ("INT",),
        "CHA",
        "2 fewer dice for anything but running away. Loses 1 WP when there is no way out.",
    ),
    Setback.FROZEN: SetbackRule(
        "Timed",
        ("INT",),
        "INT",
        "Can't move, and only Psychic Actions work. Attackers have Surprise, and DP comes from STR.",
    ),
    Setback.GRAPPLED: SetbackRule(
        "Persistent",
        ("STR",),
        None,
        "Goes where the grappler goes, with 2 fewer dice unless Psychic. Attackers have Surprise, and DP comes from STR. Win an Opposed STR Feat, or have an ally Hit the grappler.",
        external=True,
    ),
    Setback.INCAPACITATED: SetbackRule(
        "Persistent",
        (),
        None,
        "Can't act, and dies in one die's worth of Turns unless tended or healed.",
    ),
    Setback.KNOCKBACK: SetbackRule(
        "Immediate", ("STR",), None, "Thrown into a neighbouring Area, losing 2 DP."
    ),
    Setback.POISONED: SetbackRule(
        "Timed",
        ("STR",),
        "INT",
        "Loses one die of DP each Turn until Wounded, then takes a Wound each Turn.",
    ),
    Setback.RESTRAINED: SetbackRule(
        "Persistent",
        ("STR", "AGI"),
        None,
        "Can't leave the Area, with 2 fewer dice unless Psychic. Attackers have Surprise, and DP comes from STR.",
        external=True,
    ),
    Setback.STUNNED: SetbackRule("Timed", ("STR",), "INT", "2 fewer dice for every Action."),
    Setback.TOAD: SetbackRule(
        "Persistent",
        ("INT",),
        "INT",
        "A Tiny animal with AGI 7 and STR 1. Only a shape-changing Power works.",
    ),
    Setback.UNARMED: SetbackRule(
        "Persistent",
        (),
        None,
        "2 fewer dice in Melee, and attacking an armed enemy costs 1 DP, unless trained to fight bare-handed.",
        external=True,
    ),
}
HELD = (Setback.FROZEN, Setback.GRAPPLED, Setback.RESTRAINED)
"""These stop a Move and take DP from STR."""
OFF_GUARD = (*HELD, Setback.BLINDED)
"""These give attackers Surprise."""
