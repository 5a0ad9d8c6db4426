"""Which picture a foe has."""

from games.tiny_epic.rules.cards import FoeKind

_STARTER_FOES = {
    "Goblin": "goblin",
    "Rat": "rat",
    "Bandit": "bandit",
    "Crossbow Guard": "crossbow",
    "Skeleton": "skeleton",
    "Cultist": "cultist",
    "Dire Wolf": "wolf",
    "Cellar Spider": "spider",
    "Ogre": "ogre",
    "Marsh Light": "wisp",
    "Barrow Wraith": "wraith",
    "Hungry Chest": "chest",
    "Bog Hag": "hag",
    "Black Knight": "knight",
    "Harpy": "harpy",
    "Basilisk": "basilisk",
    "Vampire Count": "vampire",
    "Hill Giant": "giant",
    "Old Red Dragon": "dragon",
    "Harbour Kraken": "kraken",
}
"""By name, as games that were saved before foes had pictures hold their own copies."""


def foe_picture(kind: FoeKind) -> str:
    """Unless it has its own, a "Goblin King" looks like a goblin."""
    words = kind.name.lower().split()
    alike = (picture for picture in _STARTER_FOES.values() if picture in words)
    return kind.emblem or _STARTER_FOES.get(kind.name) or next(alike, "skull")
