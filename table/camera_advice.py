"""What to mend about the camera's view, in plain words."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from gamekit import markers
from gamekit.wording import count, listed
from table.inputs.expected import expected_from
from table.snapshot import Snapshot
from vision.numerals import D20_PER_D6, D20_PX
from vision.sightings import Expected, Survey

_LEAST_PX_PER_MM = 1.9
"""A 16 mm die is then 30 px."""
_MAX_BLUR_MM, _MAX_BLUR_PX = 0.62, 1.7
_LEAST_WHITE, _MAX_NOISE = 70, 8


@dataclass(frozen=True)
class CameraAdvice:
    what: str
    ok: bool
    words: str


def findings(survey: Survey, snapshot: Snapshot) -> list[CameraAdvice]:
    return [
        *of_the_picture(survey, bool(snapshot.game.dice)),
        *_numerals(survey, expected_from(snapshot, None)),
        *_seats(survey, snapshot),
    ]


def of_the_picture(survey: Survey, has_dice: bool = True) -> list[CameraAdvice]:
    if survey.photo_is_sure:  # then nothing that was measured in it is a fault
        found = [CameraAdvice("Photo", True, "This photo's dice are read without a question.")]
    else:
        found = [_light(survey), *_focus(survey), *_distance(survey)]
    if survey.zones_are_lost:
        words = "The camera has moved since the trays and seats were drawn. Draw them again."
        found.append(CameraAdvice("Tray", False, words))
    if has_dice:
        found += _trays(survey)
    if held := sum(marker.held for marker in survey.markers):
        words = f"Not counted, and shown in amber: {count(held, 'marker')} held up, bent, or printed too large."
        found.append(CameraAdvice("Cards", False, words))
    if survey.mirrored:
        words = "The camera mirrors its picture. The kit allows for that while a marker is in view."
        found.append(CameraAdvice("Mirror", True, words))
    if not survey.reads_qr:
        found.append(
            CameraAdvice(
                "QR codes", False, "QR codes can't be read. The doctor says what to install."
            )
        )
    return found


def _light(survey: Survey) -> CameraAdvice:
    if survey.white < _LEAST_WHITE or survey.noise > _MAX_NOISE:
        return CameraAdvice("Light", False, "Too dark. Switch on a lamp, to one side of the table.")
    if survey.too_bright:
        words = "Too bright: white things are burnt out, so pale dice are asked about. If it lasts, dim the lamp or use a paler mat."
        return CameraAdvice("Light", False, words)
    return CameraAdvice("Light", True, "There is light enough.")


def _focus(survey: Survey) -> Iterator[CameraAdvice]:
    if survey.blur_px is None:
        yield CameraAdvice(
            "Focus", False, "Nothing sharp is in view. Lay dice or a printed card there."
        )
    elif survey.blur_px > max(_MAX_BLUR_PX, _MAX_BLUR_MM * (survey.px_per_mm or 0)):
        words = "Out of focus. Wipe the lens, lay dice or a printed card in view, and focus again."
        yield CameraAdvice("Focus", False, words)
    else:
        yield CameraAdvice("Focus", True, "The picture is sharp.")


def _distance(survey: Survey) -> Iterator[CameraAdvice]:
    if not (scale := survey.px_per_mm):
        words = "No printed marker is seen, so the distance is not known. Dice need none. If some lie in view, the camera is too far away."
        yield CameraAdvice("Distance", False, words)
    elif scale < _LEAST_PX_PER_MM:
        nearer = round(100 * (1 - scale / _LEAST_PX_PER_MM) / 5 + 1) * 5
        words = f"Too far: a die is only {16 * scale:.0f} px wide. Lower the camera by {nearer}%."
        yield CameraAdvice("Distance", False, words)
    else:
        yield CameraAdvice(
            "Distance", True, f"Near enough: a 16 mm die is {16 * scale:.0f} px wide."
        )


def _numerals(survey: Survey, expected: Expected) -> Iterator[CameraAdvice]:
    die_px = survey.die_px or (survey.aim.die_px if survey.aim else None)
    if not (expected.all_shapes and die_px) or survey.photo_is_sure:
        return
    d20_px = die_px * D20_PER_D6
    if d20_px < D20_PX:
        nearer = math.ceil(20 * (1 - d20_px / D20_PX)) * 5
        words = f"Numerals are too small: a d20 is {d20_px:.0f} px wide, and needs {D20_PX}. Lower the camera by {nearer}%."
        yield CameraAdvice("Numerals", False, words)
    else:
        yield CameraAdvice("Numerals", True, f"Large enough: a d20 is {d20_px:.0f} px wide.")


def _seats(survey: Survey, snapshot: Snapshot) -> Iterator[CameraAdvice]:
    plates = snapshot.context.layout.plates
    covered = {marker.code for marker in survey.markers if marker.covered}
    seen = [seat for seat in sorted(plates) if markers.SEAT_PLATES[seat] not in covered]
    if seen:
        words = f"In view: seat{'s' * (len(seen) > 1)} {listed(map(str, seen))}."
        yield CameraAdvice("Seats", True, words)
    for seat in sorted({*plates, *snapshot.players} - {*seen}):
        if seat in plates:
            words = f"Seat {seat}'s plate is covered or gone. The kit keeps its last place."
            yield CameraAdvice(f"Seat {seat}", True, words)
        elif plates or not survey.all_is_tray:
            words = (
                f"Seat {seat} is out of view. Move its plate in, or it plays by phone and button."
            )
            yield CameraAdvice(f"Seat {seat}", False, words)


def _trays(survey: Survey) -> Iterator[CameraAdvice]:
    for place, tray in enumerate(survey.trays, start=1):
        name = f"Tray {place}" if len(survey.trays) > 1 else "Tray"
        if tray.glare and not survey.photo_is_sure:
            yield CameraAdvice(
                name, False, "Glare on the tray. Move the lamp to one side, or shade it."
            )
        elif not all(0 <= share <= 1 for corner in tray.corners for share in corner):
            yield CameraAdvice(name, False, "Part of the tray is out of view. Move it further in.")
        else:
            where = "The whole picture is the tray." if survey.all_is_tray else "It is in view."
            yield CameraAdvice(name, True, where)
    marked = {tray.number for tray in survey.trays if not survey.all_is_tray}
    sets = [
        m.code // 4
        for m in survey.markers
        if isinstance(m.code, int) and m.code in markers.TRAY_CORNERS
    ]
    for number in sorted({*sets} - marked):
        corners = count(sets.count(number), "corner")
        words = f"A tray shows {corners}. It needs three, one at each corner, and uncovered."
        yield CameraAdvice("Tray", False, words)
    if not survey.trays and not sets:
        words = "No tray is in view, so no dice are read. Put on its corner markers, or draw it."
        yield CameraAdvice("Tray", False, words)
