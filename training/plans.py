"""The kinds of scene, each a function that chooses what one scene will hold."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from training import clutter, layouts
from training.chance import Chance
from training.other_dice import DiceSet
from training.unusual_dice import Black, Casino, Engraved, Speckled, Worn
from vision.dice.kinds import Kind

_PIPS = {Kind.PIPS: 1.0}
_SET = {
    Kind.D4: 3.0,
    Kind.D8: 3,
    Kind.D10: 3,
    Kind.D100: 2,
    Kind.D12: 3,
    Kind.D20: 5,
    Kind.NUMERAL: 2,
}
_CUBES = {Kind.PIPS: 3.0, Kind.NUMERAL: 3, Kind.PICTURE: 4, Kind.BLANK: 0.35}
_EVERY = _SET | {Kind.PIPS: 9, Kind.NUMERAL: 5, Kind.PICTURE: 7, Kind.BLANK: 0.7}


@dataclass(frozen=True)
class Plan:
    camera: layouts.Camera
    die_px: float
    count: int
    kinds: dict[Kind, float]
    things: dict[clutter.Thing, float] = field(default_factory=lambda: clutter.NO_DICE)
    drawn_px: int = 288
    photo_px: int = 224
    calm: float = 60
    """The weight of a plain ground, against about 100 for all others."""
    cocked: float = 0.02
    stacked: float = 0.01
    sharp: bool = False
    whole: bool = False
    """No die is cut off by the edge."""
    glossy: bool = False
    """Dice are mirrored in the table."""
    see_through: bool = False
    pale: bool = False
    """White dice on white: only faint shadows show their edges."""
    ornate: float = 0.25
    on_a_sheet: bool = False
    """All lies on one sheet or tray, which could pass for a die with dice for its pips."""
    makers: tuple[type[DiceSet], ...] = (DiceSet,)
    """Of the dice that are not plain pipped cubes."""
    makers_pips: float = 0.15
    """The share of pipped dice that are theirs too."""
    nearly_round: float = 0
    """The share of the other pipped dice."""
    tiled: bool = False
    """The ground is squares of about a die's size."""
    grey: bool = False


def _count(chance: Chance, empty: float) -> int:
    return 0 if chance.maybe(empty) else chance.randint(4, 15)


def pips(chance: Chance) -> Plan:
    """For the close look, to which other dice are clutter."""
    camera = layouts.any_camera(chance)
    return Plan(camera, chance.uniform(35, 52), _count(chance, 0.24), _PIPS, clutter.THINGS)


def mishaps(chance: Chance) -> Plan:
    """Many dice are stacked or cocked."""
    plan = replace(pips(chance), count=_count(chance, 0.06), calm=150, stacked=0.36)
    return replace(
        plan,
        cocked=0.14 * (not plan.camera.upright),
        sharp=chance.maybe(0.5),
        glossy=chance.maybe(0.1),
        see_through=chance.maybe(0.2),
    )


def trays(chance: Chance) -> Plan:
    """Mishaps as the kit sees them: sharply, from above, mostly on felt."""
    camera = layouts.overhead_camera(chance)
    return replace(mishaps(chance), camera=camera, calm=600, sharp=True, cocked=0.14)


def any_dice(chance: Chance) -> Plan:
    kinds = chance.choices([_PIPS, _CUBES, _EVERY], [42, 23, 35])[0]
    plan = Plan(layouts.any_camera(chance), chance.uniform(35, 52), _count(chance, 0.22), kinds)
    return replace(plan, calm=45, pale=kinds is not _PIPS and chance.maybe(0.1))


def numerals(chance: Chance) -> Plan:
    """Dice near enough for their numerals to be read."""
    return Plan(
        layouts.near_camera(chance),
        chance.uniform(44, 66),
        14,
        _SET | {Kind.NUMERAL: 3, Kind.PICTURE: 0.7},
        things={},
        drawn_px=352,
        photo_px=chance.choice([256, 320, 320]),
        calm=250,
        cocked=0,
        stacked=0,
        sharp=chance.maybe(0.6),
        whole=True,
        pale=chance.maybe(0.05),
        ornate=0.13,
    )


def _unusual(chance: Chance, plan: Plan) -> Plan:
    """The same table, with dice that are sold less often."""
    makers = chance.choices([DiceSet, Black, Speckled, Worn, Engraved], [5, 2, 2, 0.7, 3], k=8)
    return replace(plan, makers=tuple(makers), ornate=0.12, grey=chance.maybe(0.08))


def _unusual_cubes(chance: Chance, plan: Plan) -> Plan:
    return chance.choices(
        [
            replace(plan, kinds=_PIPS, nearly_round=chance.choice([0.3, 1])),
            replace(plan, kinds=_CUBES, nearly_round=0.3, makers=(Worn, Worn, DiceSet)),
            replace(plan, kinds=_CUBES | {Kind.PIPS: 90}, makers=(Casino,), makers_pips=0.9),
        ],
        [4, 3.5, 2.5],
    )[0]


def unusual_dice(chance: Chance) -> Plan:
    plan = replace(_unusual(chance, any_dice(chance)), sharp=chance.maybe(0.4))
    if chance.maybe(0.3):
        return replace(_unusual_cubes(chance, plan), grey=chance.maybe(0.25))
    return replace(plan, kinds=chance.choices([_CUBES, _EVERY], [2, 3])[0])


def unusual_numerals(chance: Chance) -> Plan:
    plan = _unusual(chance, numerals(chance))
    return replace(plan, kinds=plan.kinds | {Kind.NUMERAL: 5, Kind.PICTURE: 2}, calm=400)


def tables(chance: Chance) -> Plan:
    """Whole pictures, as people take them, for the judge."""
    kinds = chance.choices([_PIPS, _SET, {Kind.NUMERAL: 1.0}, _CUBES, _EVERY], [50, 22, 7, 10, 11])[
        0
    ]
    count = chance.choices(
        [0, 1, 2, 3, chance.randint(4, 7), chance.randint(8, 16)], [10, 20, 12, 12, 32, 14]
    )[0]
    least = 30 if kinds is _PIPS else 42
    die_px = chance.scale(least, max(200 if count == 1 else 150 / max(count, 4) ** 0.5, least + 4))
    mishap = chance.choices(["", "cocked", "stacked"], [80, 12, 8])[0]
    plan = Plan(
        layouts.table_camera(chance),
        die_px,
        count,
        kinds,
        clutter.NO_DICE if chance.maybe(0.4) else {},
        drawn_px=352,
        photo_px=288,
        calm=130,
        cocked=(mishap == "cocked") * min(0.7, 1.3 / max(count, 1)),
        stacked=(mishap == "stacked") * min(0.7, 1.3 / max(count, 1)),
        sharp=chance.maybe(0.4),
        whole=chance.maybe(0.85),
        glossy=chance.maybe(0.05),
        pale=kinds is not _PIPS and chance.maybe(0.05),
        ornate=0.15,
        on_a_sheet=chance.maybe(0.12),
    )
    return _unusual(chance, plan) if chance.maybe(0.4) else plan


def lone_dice(chance: Chance) -> Plan:
    """With few others or none to show how the camera leans, a cocked die and a d20's top are in doubt."""
    kinds = chance.choices([_PIPS, _SET, {Kind.D20: 1.0}], [45, 30, 25])[0]
    count = chance.choice([1, 1, 2, 5]) if Kind.D20 in kinds and len(kinds) == 1 else 1
    return replace(
        tables(chance),
        kinds=kinds,
        count=count,
        die_px=chance.scale(30 if kinds is _PIPS else 42, 80),
        things={},
        drawn_px=192 if count == 1 else 352,
        photo_px=160 if count == 1 else 288,
        cocked=0.4 if kinds is _PIPS else 0.04,
        stacked=0,
        whole=True,
        pale=False,
        on_a_sheet=False,
    )


def strange_tables(chance: Chance) -> Plan:
    """What the close look is not trained on, so that the judge sees how a network fails on what is new to it."""
    plan = replace(tables(chance), cocked=0, stacked=0, on_a_sheet=False, grey=chance.maybe(0.3))
    kinds, count = chance.choices([_PIPS, _CUBES], [3, 1])[0], chance.randint(2, 12)
    cubes = replace(plan, kinds=kinds, count=count, die_px=chance.uniform(34, 60), pale=False)
    wide = replace(plan.camera, spread=chance.uniform(2.6e-3, 4.2e-3))
    return chance.choices(
        [
            _unusual_cubes(chance, replace(cubes, calm=200)),
            replace(cubes, camera=plan.camera if plan.camera.upright else wide, count=count + 4),
            replace(plan, tiled=True, count=min(plan.count, 4)),
            replace(plan, calm=0, count=min(plan.count, 2), things=clutter.NO_DICE),
        ],
        [4.5, 2.5, 1, 2.5],
    )[0]


PLANS: dict[str, Callable[[Chance], Plan]] = {
    plan.__name__: plan
    for plan in (
        pips,
        mishaps,
        trays,
        any_dice,
        numerals,
        unusual_dice,
        unusual_numerals,
        tables,
        lone_dice,
        strange_tables,
    )
}
