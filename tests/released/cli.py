"""Runs every command in 0.1.0, with every flag."""

import io
import json
import os
import subprocess
import zipfile

import cv2
import numpy as np
import pypdfium2

from tests.kits import OVERTABLE
from tests.released.client import FIXTURES
from tests.released.routes import corrected_roll


def run(*arguments, status=0, **environment):
    done = subprocess.run(
        [*OVERTABLE, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, (arguments, done.stdout, done.stderr)
    return done.stdout


def read(folder, fields):
    photo, label = corrected_roll()
    (folder / "dice.jpg").write_bytes(photo)
    cv2.imwrite(str(folder / "card.png"), _marker_picture(100))
    pictures = [folder / name for name in ("dice.jpg", "missing.jpg", "card.png")]
    flags = ["--json", "--die-px", 40, "--bonus", 2, "--against", 1, "--annotate", folder / "seen"]
    printed = run("read", *pictures, *flags, status=1)
    dice, missing, card = (fields.note("read", json.loads(line)) for line in printed.splitlines())
    assert sorted(die["face"] for die in dice["dice"]) == label["read"]
    assert (dice["successes"], dice["attack"]) == (2 + sum(n >= 4 for n in label["read"]), "hit")
    assert missing["error"]
    assert [seen["marker"] for seen in card["cards"]] == [100]
    assert (folder / "seen/dice.read.jpg").exists()


def _marker_picture(number):
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    return np.pad(cv2.aruco.generateImageMarker(markers, number, 70), 100, constant_values=255)


def watch(folder, fields):
    flags = ["--json", "--die-px", 40, "--bonus", 2, "--against", 1]
    throw = fields.note("watch", json.loads(run("watch", FIXTURES / "throw-2-5-6.mp4", *flags)))
    assert sorted(die["face"] for die in throw["dice"]) == [2, 5, 6]
    assert (throw["successes"], throw["attack"], throw["amends"]) == (4, "hit", False)


def deck(folder, fields):
    data, own = ["--data-dir", folder / "kit"], FIXTURES / "duel-v1.toml"
    assert "Señor Kestrel" in run("deck", "check", own, *data)
    run("deck", "import", own, "--replace", *data)
    run("deck", "export", "duel", "--own", "-o", folder / "own.csv", *data)
    assert len((folder / "own.csv").read_text().splitlines()) == 1 + 3
    run("deck", "export", "heroes", "--output", folder / "all.toml", OVERTABLE_DATA_DIR=data[1])
    assert "Birchkin" in (folder / "all.toml").read_text()


def print_sheets(folder, fields):
    data, pdf = ["--data-dir", folder / "kit"], folder / "out.pdf"

    def printed(*arguments):
        run("print", *arguments, *data)
        pages = pypdfium2.PdfDocument(io.BytesIO(pdf.read_bytes()))
        text = " ".join(page.get_textpage().get_text_range() for page in pages)
        return len(pages), round(min(pages[0].get_size())), text

    run("deck", "import", FIXTURES / "duel-v1.toml", *data)
    pages, width, text = printed("duel", "--own", "--no-backs", "--paper", "letter", "-o", pdf)
    assert (pages, width, "Kestrel" in text) == (1, 612, True)
    pages, width, text = printed("heroes", "--markers", "102-103", "--backs", "--output", pdf)
    assert (pages, width, "Birchkin" in text) == (2, 595, True)
    stickers = ["--deck", "duel", "--code", "qr", "--markers", "600", "--paper", "a4", "-o", pdf]
    assert "Kestrel" in printed("stickers", *stickers)[2]
    address = "http://kit.example:81/"
    assert "kit.example:81" in printed("table", "--address", address, "--port", 81, "-o", pdf)[2]


def doctor(folder, fields):
    flags = ["--camera", "none", "--port", 0, "--data-dir", folder / "kit"]
    subprocess.run(  # the status depends on this computer
        [*OVERTABLE, "doctor", *map(str, flags), "--report", folder / "report.zip"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    with zipfile.ZipFile(folder / "report.zip") as archive:
        assert fields.note("doctor's report.json", json.loads(archive.read("report.json")))


COMMANDS = [read, watch, deck, print_sheets, doctor]
