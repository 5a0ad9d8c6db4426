"""What the dice in the picture say of the camera's aim, in plain words."""

from collections.abc import Iterator
from dataclasses import replace

from table.camera_advice import CameraAdvice, of_the_picture
from vision.sightings import Aim, Survey

LEAST_DIE_PX = 30
MAX_TILT = 50
"""Degrees from straight down. Beyond it, a die's side shows more than its top."""
_WHILE_AIMING = ("Light", "Focus", "Distance", "Angle", "Glare", "Tray")


def with_aim(found: list[CameraAdvice], survey: Survey, has_dice: bool) -> list[CameraAdvice]:
    """The dice themselves tell the distance better than the markers do."""
    if survey.photo_is_sure or not has_dice:
        return found
    if not (aim := survey.aim) or aim.die_px is None:
        words = (
            "No dice are seen. Lay a few in the tray. If some lie there, move the camera closer."
        )
        unknown = survey.px_per_mm is None
        return [
            replace(one, words=words) if unknown and one.what == "Distance" else one
            for one in found
        ]
    if aim.is_clear and not survey.markers:  # a bare tray has no edge to measure the focus by
        sharp = CameraAdvice("Focus", True, "The dice are sharp enough.")
        found = [sharp if one.what == "Focus" else one for one in found]
    return [*(one for one in found if one.what != "Distance"), *_of_the_dice(aim, aim.die_px)]


def for_aiming(survey: Survey, has_dice: bool) -> list[CameraAdvice]:
    """For a phone that is the camera: nothing of the game, and only what moving it can mend."""
    found = with_aim(of_the_picture(survey, has_dice), survey, has_dice)
    return [one for one in found if one.what.startswith(_WHILE_AIMING)]


def _of_the_dice(aim: Aim, die_px: float) -> Iterator[CameraAdvice]:
    if die_px < LEAST_DIE_PX:
        words = f"The dice are too small: {die_px:.0f} px wide, of the {LEAST_DIE_PX} that are needed. Move the camera closer."
        yield CameraAdvice("Distance", False, words)
    else:
        yield CameraAdvice("Distance", True, f"Near enough: the dice are {die_px:.0f} px wide.")
    if aim.tilt is not None and aim.tilt > MAX_TILT:
        words = "The dice are seen too much from the side. Raise the camera, and move it nearer the tray."
        yield CameraAdvice("Angle", False, words)
    elif aim.tilt is not None:
        yield CameraAdvice("Angle", True, "The tops of the dice are in clear view.")
    if aim.glare:
        words = "The dice are in glare. Move the lamp to one side, or shade it."
        yield CameraAdvice("Glare", False, words)
