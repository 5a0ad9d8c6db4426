"""The stages of a recipe, in an order in which they can run."""

from collections.abc import Callable

from training import drawing, evidence, judging, train
from training.recipe import Recipe
from training.run import Results, Run, Stage
from vision.dice.judge import MOST_RISK

NETWORKS = ("finder.onnx", "close_look.onnx", "stacks.onnx", "kinds.onnx", "numerals.onnx")
MODELS = (*NETWORKS, "judge.npz")


def _training(name: str, work: Callable[[Run], Results], *needs: str) -> Stage:
    makes = (train.file_of(name),)
    return Stage(name, work, needs, makes, lambda run: {"steps": run.recipe.steps[name]})


def _pips(recipe: Recipe) -> Stage:
    makes = tuple(train.PIP_FILES)
    if recipe.start:
        return Stage("pips", train.take_pips, (), makes, lambda _: {"taken from": recipe.start})
    steps = {
        name: recipe.steps[name] for name in ("first finder", "close look", "mishaps", "stacks")
    }
    needs = ("pips.scenes", "mishaps.scenes", "trays.scenes")
    return Stage("pips", train.train_pips, needs, makes, lambda _: {"steps": steps})


def _judge_settings(run: Run) -> Results:
    return {"steps": run.recipe.steps["judge"], "most risk": MOST_RISK}


def stages_of(recipe: Recipe) -> list[Stage]:
    scenes = ("any_dice.scenes", "numerals.scenes")
    every = (*scenes, "unusual_dice.scenes", "unusual_numerals.scenes")
    return [
        *map(drawing.stage, recipe.scenes),
        _pips(recipe),
        _training("general finder", train.general_finder, "first_finder.onnx", *scenes),
        _training(
            "general kinds", train.general_kinds, "first_finder.onnx", "first_kinds.onnx", *scenes
        ),
        _training("general numerals", train.general_numerals, *scenes),
        _training("finder", train.final_finder, "general_finder.onnx", *every),
        _training("kinds", train.final_kinds, "general_finder.onnx", "general_kinds.onnx", *every),
        _training("numerals", train.final_numerals, "general_numerals.onnx", *every),
        Stage(
            "evidence",
            evidence.gather,
            (*(f"{plan}.scenes" for plan in evidence.PLANS), *NETWORKS),
            ("evidence",),
            lambda _: {},
        ),
        Stage("judge", judging.fit_judge, ("evidence",), ("judge.npz",), _judge_settings),
    ]
