"""A rule in words, as the kit understands it."""

from gamekit.rolls.wording import say_dice
from gamekit.wording import count
from games.dice_table.rules.rolls import say_step
from games.dice_table.rules.rule import Box, Condition, ScoringRule
from games.dice_table.rules.table_setup import say_options


def _any_of(faces: tuple[int, ...]) -> str:
    return " or ".join(map(str, faces))


def say_condition(one: Condition) -> str:
    how_many = "more than half the dice" if one.over_half else f"{one.at_least or 1} or more dice"
    parts = [
        one.min_score is not None and f"a score of {one.min_score} or more",
        one.max_score is not None and f"a score of {one.max_score} or less",
        one.faces and f"{how_many} showing {_any_of(one.faces)}",
        one.over_half and one.at_least and f"{one.at_least} of them or more",
        *(f"{size} alike" for size in one.alike),
        one.run and f"{one.run} in a row",
        one.max_dice and f"at most {say_dice(one.max_dice)}",
        one.thrown_again and "after another throw",
    ]
    return ", and ".join(part for part in parts if isinstance(part, str)) or "any dice"


def _say_box(box: Box) -> str:
    added = f"the {_any_of(box.faces)}s added up" if box.faces else "all the dice added up"
    worth = added if box.points is None else count(box.points, "point")
    return (
        f"Box {box.name}: {worth}, with {say_condition(box)}{' (bonus)' if box.for_bonus else ''}"
    )


def outline(rule: ScoringRule) -> str:
    combine = {"sum": "their sum", "highest": "the highest", "lowest": "the lowest"}[rule.combine]
    lines = [
        rule.name,
        rule.about,
        f"Dice: {rule.dice or 'any number'}",
        not rule.steps and f"Faces 1 to 6 are worth {', '.join(map(str, rule.worth))}",
        rule.keep_highest and f"Only the {rule.keep_highest} highest count",
        rule.keep_lowest and f"Only the {rule.keep_lowest} lowest count",
        f"Score: {'the best open box' if rule.boxes else combine}",
        rule.reroll and f"Thrown again, once: {_any_of(rule.reroll)}",
        rule.explode and f"Brings another die: {_any_of(rule.explode)}",
        rule.throws and f"Up to {count(rule.throws, 'throw')}",
        rule.locked and f"Always kept: {_any_of(rule.locked)}",
        *(
            f"Step {n}: {say_step(step)}{say_options(step)}{', and the dice that fail go on' if step.save else ''}"
            for n, step in enumerate(rule.steps, 1)
        ),
        *(f"Outcome {one.name}: {say_condition(one)}" for one in rule.outcomes),
        *(f"Tally {one.name}: {say_condition(one)}" for one in rule.tallies),
        *map(_say_box, rule.boxes),
        rule.bonus and f"Bonus: {rule.bonus.points} when those boxes reach {rule.bonus.at_least}",
    ]
    return "\n".join(line for line in lines if line and isinstance(line, str))
