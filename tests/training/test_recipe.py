"""A short run of the whole recipe, lettered with the kit's own typefaces."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import font_source_sans_pro
import numpy as np

from device.simulated.tray import DIE_PX
from tests.kits import tray_with
from tests.vision.test_shapes import NEAR, thrown
from training import drawing, evidence, fonts, judging, plans
from training.recipe import SHIPPED
from training.run import Run, digest
from vision.dice.examiner import Examiner
from vision.dice.features import features
from vision.dice.inputs import Pyramid
from vision.dice.reader import MODELS, DiceReader
from vision.sightings import SIDES, faces_of

ROOT = Path(__file__).parents[2]
BOLD = Path(font_source_sans_pro.SourceSansProBold)
REGULAR, BLACK = (Path(getattr(font_source_sans_pro, f"SourceSansPro{w}")) for w in ("", "Black"))


def train(folder, *arguments, fonts=None):
    listed = folder / "fonts.txt"
    listed.write_text(
        fonts or f"a plain {BOLD.name}\na fancy {BLACK.name}\na emblems {REGULAR.name}\n"
    )
    env = os.environ | {"OVERTABLE_FONTS": str(BOLD.parent), "OVERTABLE_FONT_LIST": str(listed)}
    command = [sys.executable, "-m", "training", "--from-nothing", "--share", "0", "--jobs", "1"]
    command += ["--out", str(folder / "out"), *arguments]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def started(run):
    assert run.returncode == 0, run.stderr
    return [line.split(":")[0] for line in run.stdout.splitlines() if line.endswith("starting")]


def shipped():
    return {path.name: digest(path) for path in MODELS.iterdir()}


def test_a_run_makes_a_reader_elsewhere_and_resumes_with_the_same_result(tmp_path):
    before, out = shipped(), tmp_path / "out"
    assert started(train(tmp_path))[-9:] == [
        "pips",
        "general finder",
        "general kinds",
        "general numerals",
        "finder",
        "kinds",
        "numerals",
        "evidence",
        "judge",
    ]
    made = json.loads((out / "manifest.json").read_text())["models"]
    assert made == {file: digest(out / file) for file in before if file != "manifest.json"}
    assert shipped() == before

    for file in ("finder.onnx", "close_look.onnx"):  # two steps teach a network to find nothing
        shutil.copy(MODELS / file, tmp_path)
    for file in ("stacks.onnx", "kinds.onnx", "numerals.onnx", "judge.npz"):
        shutil.copy(out / file, tmp_path)
    assert not DiceReader(models=tmp_path).read(tray_with([2, 5]).picture(), DIE_PX).sure

    (out / "kinds.onnx").write_bytes(b"cut off")
    assert started(train(tmp_path)) == ["kinds"]
    assert digest(out / "kinds.onnx") == made["kinds.onnx"]


def test_missing_fonts_are_named_by_their_packages(tmp_path):
    run = train(tmp_path, fonts="fonts-none plain None.ttf\n")
    assert (run.returncode, "apt install fonts-none" in run.stderr) == (2, True)


def test_the_judge_learns_from_drawn_tables(tmp_path, monkeypatch):
    # That would hold for the whole process, and Hypothesis needs the smallest floats.
    monkeypatch.setattr("torch.set_flush_denormal", lambda flush: None)
    monkeypatch.setattr(fonts, "families", lambda use: [[BOLD]])
    monkeypatch.setitem(
        plans.PLANS,
        "tables",
        lambda chance: replace(plans.trays(chance), stacked=0, cocked=0, things={}),
    )
    recipe = replace(
        SHIPPED, scenes=dict.fromkeys(evidence.PLANS, 0) | {"tables": 15}, steps={"judge": 40}
    )
    run = Run(recipe, Path(shutil.copytree(MODELS, tmp_path / "run")))
    for plan in recipe.scenes:
        drawing.stage(plan).work(run)
    found = evidence.gather(run)
    results = judging.fit_judge(run)
    assert found["found"] > 0.9 * found["dice in view"] > 50
    assert results["called sure"] > results["held-out dice"] / 2 > 5
    assert results["wrong and not asked about"] == 0


def test_the_shipped_models_are_what_the_manifest_says_the_recipe_made():
    manifest = json.loads((MODELS / "manifest.json").read_text())
    assert manifest["recipe"] == asdict(SHIPPED)
    made = {
        file: sum for stage in manifest["stages"].values() for file, sum in stage["makes"].items()
    }
    models = {file: sum for file, sum in shipped().items() if file != "manifest.json"}
    assert models == manifest["models"] == {file: made[file] for file in models}


def test_stored_evidence_gives_the_judge_what_the_kit_gives_it():
    findings = Examiner(MODELS).findings(
        Pyramid(thrown([(sides, faces_of(sides)[1]) for sides in SIDES]).picture()), NEAR
    )
    now = features(findings, 720, 540)
    stored = features(pickle.loads(pickle.dumps(findings)), 720, 540)
    assert len(findings) >= 7
    assert all(map(np.array_equal, now, stored))
