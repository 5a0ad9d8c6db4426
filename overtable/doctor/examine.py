"""Examines each part of the kit, says how to mend what fails, and packs a bug report."""

import io
import json
import subprocess
import sys
import threading
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol, get_args

from device.panel.controller import Panel
from gamekit.wording import count
from overtable.doctor.machine import INSTALL_AGAIN, Finding, examine_machine
from overtable.panel import TablePanel
from table.camera_advice import of_the_picture
from table.session import Table
from vision.sightings import CameraStatus, Survey
from webui.hardware import Examination

REPORT_VERSION, REPORT_FRAMES = 1, 3
_SLOW_MS, _READER_S = 500, 120


class CameraProbe(Protocol):
    def still(self) -> bytes | None: ...

    def survey(self) -> Survey | None: ...


def examine_camera(eye: CameraProbe, status: CameraStatus, trouble: str) -> list[Finding]:
    match status:
        case "off":
            return [Finding("Camera", "note", "None is in use. Photos and keyed-in dice work.")]
        case "starting":
            return [Finding("Camera", "warning", "It is still starting.", "Look again shortly.")]
        case "failed":
            advice = "With the power off, seat both ends of a Pi camera's ribbon again. Close any other program that uses the camera."
            return [Finding("Camera", "fault", f"No picture: {trouble.rstrip('.')}.", advice)]
    if not (survey := eye.survey()):
        return [Finding("Camera", "warning", "It sent no picture in time.", "Look again shortly.")]
    return [
        Finding("Camera", "ok", f"It sends pictures of {survey.width} × {survey.height} px."),
        *(
            Finding(one.what, "ok" if one.ok else "warning", one.words)
            for one in of_the_picture(survey)
        ),
    ]


def examine_panel(panel: Panel | None, off: str = "") -> list[Finding]:
    topic = "Buttons and LEDs"
    if off:
        return [Finding(topic, "fault", off, "The tablet can do all that the buttons do.")]
    if not panel:
        return [Finding(topic, "note", "Only a Pi has pins for them.")]
    wiring = panel.wiring
    heroics = sum("heroic" in led for led in wiring.leds)
    text = f"{count(len(wiring.buttons), 'button')}, {count(len(wiring.leds) - heroics, 'turn LED')} and {count(heroics, 'Heroic LED')} have pins."
    advice = "If shift registers are fitted, check the 10 kΩ resistor from /OE to 3.3 V, then restart the kit."
    mend = "Check that part against the build guide, or give it another pin in settings.toml."
    return [
        Finding(topic, "ok", text, "" if heroics else advice),
        *(Finding(topic, "fault", trouble, mend) for trouble in panel.troubles),
    ]


def examine_reader() -> list[Finding]:
    command = [sys.executable, "-m", "overtable.doctor.reader_speed"]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=_READER_S)
    except subprocess.TimeoutExpired:
        return [judge_reader(None, f"it took over {_READER_S} s")]
    if done.returncode:
        last_words = done.stderr.strip().splitlines()[-1:] or [f"exit status {done.returncode}"]
        return [judge_reader(None, last_words[0])]
    return [judge_reader(done.stdout)]


def judge_reader(printed: str | None, failure: str = "") -> Finding:
    if printed is None:
        return Finding("Reader", "fault", f"It did not run: {failure}.", INSTALL_AGAIN)
    timing = json.loads(printed)
    if timing["read"] != timing["thrown"]:
        text = f"It read {timing['read']} for a test throw of {timing['thrown']}."
        return Finding("Reader", "fault", text, f"{INSTALL_AGAIN} If it stays, send a report.")
    text = f"It reads a test throw of {len(timing['thrown'])} dice in {timing['ms']:.0f} ms."
    if timing["ms"] > _SLOW_MS:
        advice = "Scores will lag. Close other programs, and see Temperature and Throttling."
        return Finding("Reader", "warning", text, advice)
    return Finding("Reader", "ok", text)


def packed(findings: Iterable[Finding], folder: Path, eye: CameraProbe | None) -> bytes:
    """The bug report. It holds no game, name or password."""
    report = {"version": REPORT_VERSION, "findings": list(map(asdict, findings))}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("report.json", json.dumps(report, indent=2, ensure_ascii=False))
        with suppress(OSError):  # there is none, or a finding says why it can't be read
            archive.writestr("settings.toml", (folder / "settings.toml").read_bytes())
        for number in range(1, REPORT_FRAMES + 1):
            if not (frame := eye and eye.still()):
                break
            archive.writestr(f"frame-{number}.jpg", frame)
    return file.getvalue()


@dataclass(frozen=True)
class Doctor:
    """Inside a running kit, which has the camera and the pins."""

    table: Table
    eye: CameraProbe
    panel: TablePanel
    _one_reader: threading.Lock = field(default_factory=threading.Lock)

    def examine(self, what: Examination) -> list[Finding]:
        kit = self.table.snapshot.kit
        match what:
            case "machine":
                return examine_machine(self.table.folder)
            case "camera":
                return examine_camera(self.eye, kit.camera, kit.camera_trouble)
            case "panel":
                return examine_panel(
                    self.panel.panel if self.panel.has_parts else None, self.panel.off
                )
        with self._one_reader:
            return examine_reader()

    def report(self) -> bytes:
        findings = [finding for what in get_args(Examination) for finding in self.examine(what)]
        has_picture = self.table.snapshot.kit.camera == "ok"
        return packed(findings, self.table.folder, self.eye if has_picture else None)
