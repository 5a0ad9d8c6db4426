import json

import cv2
import pytest
from typer.testing import CliRunner

from overtable.cli.app import app
from tests.kits import tray_with


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def empty_tray(tmp_path):
    cv2.imwrite(str(path := tmp_path / "empty.jpg"), tray_with([]).picture())
    return path


def test_a_picture_with_no_dice_is_not_scored(empty_tray):
    options = ("--bonus", 2, "--against", 1, "--die-px", 44)
    assert run("read", empty_tray, *options).stdout == f"{empty_tray}: no dice\n"
    line = json.loads(run("read", empty_tray, "--json", *options).stdout)
    assert [line[key] for key in ("dice", "successes", "outcome", "attack")] == [[], 0, None, None]


@pytest.mark.parametrize("installed", [True, False])
def test_read_says_when_libzbar_is_missing(empty_tray, monkeypatch, installed):
    monkeypatch.setattr("overtable.cli.pictures.reads_qr", lambda: installed)
    done = run("read", "--json", "--die-px", 44, empty_tray)
    assert ("libzbar0" not in done.stderr, json.loads(done.stdout)["cards"]) == (installed, [])
