"""Knows a face again from its picture in a lesson: at any angle, in any light and any colours.

The two are laid over each other as well as they can be, and their marks are correlated. No
network takes part, so a lesson needs no training and outlives the models.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.close_look import FaceEstimate
from vision.dice.inputs import Pyramid
from vision.dice.kinds import Kind, KindEstimate
from vision.dice.pips import squared_face
from vision.lessons import FacePicture, Lesson, LessonStore, Surface

_STORED_PX, _STORED_FACE_PX = 80, 64
_PX = _STORED_PX // 2
_MIDDLE = (_PX - 1) / 2
_AWAY = np.hypot(*np.meshgrid(*[np.arange(_PX, dtype=np.float32) - _MIDDLE] * 2)) / 32
"""From the middle, in sides of the face."""
_ON_FACE = np.clip((0.46 - _AWAY) / 0.08, 0, 1).astype(np.float32)
_IN_MIDDLE = np.clip((0.3 - _AWAY) / 0.08, 0, 1).astype(np.float32)
_SAMPLED = (_AWAY < 0.42) & (np.indices((_PX, _PX)).sum(axis=0) % 2 == 0)
_AROUND_THE_MIDDLE = (_STORED_PX - 1) / 2 * (1 + 1j) + 7 * np.exp(1j * np.arange(6) * math.pi / 3)

_ALIKE, _SAME = 0.72, 0.8
_WORTH_ALIGNING, _MAX_ALIGNED = 0.45, 4
_RIVAL_MARGIN = 0.12
_EVEN = 0.02
"""The faintest emblem varies by more than this share of its face's brightness."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recalled:
    faces: list[tuple[int, int]]
    """The face and sides of each lesson that fits about as well as the best, that one first."""
    same: bool
    """Otherwise it is only much alike."""


def _may_be(look: KindEstimate, seen: "_Marks", surface: Surface) -> bool:
    """A round cube seen aslant can be taken for another shape, but a plain d20 is no cube."""
    other_shape = look.polyhedral / max(look.pipless, 1e-6)
    if surface == "blank":
        return _surface(look, seen) == "blank"
    return bool(other_shape > 0.3 if surface == "other shape" else other_shape < 0.97)


def _surface(look: KindEstimate, seen: "_Marks") -> Surface:
    if look.polyhedral > 0.5:
        return "other shape"
    return "blank" if seen.is_even or look.odds.argmax() == Kind.BLANK else "marked"


def _top_face(pyramid: Pyramid, look: FaceEstimate | KindEstimate) -> Picture:
    return squared_face(pyramid, look.x, look.y, look.size, look.lean, _STORED_FACE_PX, _STORED_PX)


def face_picture(pyramid: Pyramid, look: KindEstimate) -> FacePicture:
    face = _top_face(pyramid, look)
    return FacePicture(cv2.imencode(".png", face)[1].tobytes(), _surface(look, _Marks(face)))


class _Marks:
    """What is drawn on a face, without its colours or the light that falls across it."""

    def __init__(self, face: Picture) -> None:
        colours = cv2.resize(face, (_PX, _PX), interpolation=cv2.INTER_AREA).astype(np.float32)
        self.colour = np.median(colours[_SAMPLED], axis=0)
        weight = _ON_FACE[..., None]
        around = cv2.GaussianBlur(colours * weight, (0, 0), 4)
        around /= cv2.GaussianBlur(_ON_FACE, (0, 0), 4)[..., None] + 1e-4
        detail = cv2.GaussianBlur(colours, (0, 0), 0.7) - around
        paint = np.linalg.eigh(np.cov(detail[_SAMPLED].T))[1][:, -1]
        self.plane: Array = (detail @ paint).astype(np.float32)
        self.row = _unit(self.plane[_SAMPLED])
        self.is_even = bool(self.plane[_AWAY < 0.3].std() < _EVEN * (self.colour.mean() + 40))


def _unit(rows: Array) -> Array:
    rows = rows - rows.mean(axis=-1, keepdims=True)
    scaled: Array = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6)
    return scaled


@cache
def _poses() -> tuple[Array, Array, Array]:
    """The turns and shifts that are tried first, and the x and y at which each samples a face."""
    moves = np.array(
        [
            cv2.getRotationMatrix2D((_MIDDLE, _MIDDLE), degrees, 1)
            + np.array([[0, 0, x], [0, 0, y]])
            for degrees in range(0, 360, 9)
            for x in (-1.5, 0, 1.5)
            for y in (-1.5, 0, 1.5)
        ],
        np.float32,
    )
    rows, columns = np.nonzero(_SAMPLED)
    places = moves @ np.array([columns, rows, np.ones_like(rows)], np.float32)
    return moves, places[:, 0].copy(), places[:, 1].copy()


def _correlation(one: Array, other: Array, weight: Array) -> float:
    one, other = ((a - np.average(a, weights=weight)) * weight for a in (one, other))
    return float((one * other).sum() / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))


def _aligned_likeness(taught: Array, seen: Array, move: Array) -> float:
    stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 2e-3)
    mask = (_AWAY < 0.43).astype(np.uint8)
    try:
        fitted = cv2.findTransformECC(taught, seen, move.copy(), cv2.MOTION_AFFINE, stop, mask, 1)[
            1
        ]
    except cv2.error:  # how it says that the two have nothing in common
        return 0
    longer, shorter = np.linalg.svd(fitted[:, :2], compute_uv=False)
    if longer < 1.25 * shorter and shorter > 0.78 and longer < 1.28:
        move = fitted
    laid = cv2.warpAffine(seen, move, (_PX, _PX), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    # All the faces of an ornate die share their border, so the middles must agree too.
    return min(_correlation(taught, laid, _ON_FACE), _correlation(taught, laid, _IN_MIDDLE) + 0.05)


def _likenesses(taught: list[_Marks], seen: _Marks) -> list[float]:
    """Of each taught face to the one seen, up to 1. Only the likeliest are worked out."""
    moves, x, y = _poses()
    rough = (
        _unit(cv2.remap(seen.plane, x, y, cv2.INTER_LINEAR)) @ np.array([t.row for t in taught]).T
    )
    best, found = np.abs(rough).max(axis=0), [0.0] * len(taught)
    for at in np.argsort(-best)[:_MAX_ALIGNED]:
        if best[at] > _WORTH_ALIGNING:
            pose = np.abs(rough[:, at]).argmax()
            sign = np.sign(rough[pose, at])  # light paint on one die of a set is dark on another
            found[at] = _aligned_likeness(taught[at].plane, seen.plane * sign, moves[pose])
    return found


def _best_likenesses(taught: list[_Marks], face: Picture, seen: _Marks) -> list[float]:
    """A die seen aslant is often placed a little off, so a near miss is tried all round."""
    fits = _likenesses(taught, seen)
    for place in _AROUND_THE_MIDDLE:
        if _WORTH_ALIGNING < max(fits) <= _SAME:
            moved = cv2.getRectSubPix(face, (_STORED_PX, _STORED_PX), (place.real, place.imag))
            fits = max(fits, _likenesses(taught, _Marks(moved)), key=max)
    return fits


def _blank_likeness(taught: _Marks, seen: _Marks) -> float:
    """A blank face has only its colour to go by."""
    shift = np.log((seen.colour + 20) / (taught.colour + 20))
    return float(np.ptp(shift) < 0.25 and abs(shift.mean()) < math.log(1.8))


def likes(pyramid: Pyramid, looks: Sequence[FaceEstimate | KindEstimate]) -> list[int]:
    """For each die, a number that it shares with those that one lesson would do for, or 0."""
    if len(looks) < 2:
        return [0] * len(looks)
    firsts: list[tuple[bool, _Marks]] = []
    groups = []
    for look in looks:
        seen = _Marks(_top_face(pyramid, look))
        blank = isinstance(look, KindEstimate) and _surface(look, seen) == "blank"
        fits = _likenesses([marks for _, marks in firsts], seen) if firsts and not blank else []
        fits = fits or [_blank_likeness(marks, seen) for _, marks in firsts]
        same = [at for at, fit in enumerate(fits) if fit > _SAME and firsts[at][0] == blank]
        groups.append(max(same, key=fits.__getitem__, default=len(firsts)))
        if not same:
            firsts.append((blank, seen))
    return [group + 1 if groups.count(group) > 1 else 0 for group in groups]


class TaughtFaces:
    """The lessons of a store, kept up to date with it."""

    def __init__(self, store: LessonStore | None) -> None:
        self._store = store
        self._known: dict[str, tuple[Lesson, _Marks] | None] = {}

    def refresh(self) -> None:
        """A lesson's file never changes, so only new ones are read."""
        if store := self._store:
            known = self._known
            self._known = {
                id: known[id] if id in known else self._load(store, id) for id in store.ids()
            }

    @staticmethod
    def _load(store: LessonStore, id: str) -> tuple[Lesson, _Marks] | None:
        if not (lesson := store.get(id)):
            return None
        face = cv2.imdecode(np.frombuffer(lesson.picture.png or b"-", np.uint8), cv2.IMREAD_COLOR)
        if face is None:
            log.warning("the lesson %s is not used: its picture is damaged", id)
            return None
        return lesson, _Marks(face)

    def recognise(self, pyramid: Pyramid, look: KindEstimate) -> Recalled | None:
        if not (lessons := list(filter(None, self._known.values()))):
            return None
        seen = _Marks(face := _top_face(pyramid, look))
        if not (known := [one for one in lessons if _may_be(look, seen, one[0].picture.surface)]):
            return None
        blanks = [one for one in known if one[0].picture.surface == "blank"]
        marked = [one for one in known if one[0].picture.surface != "blank"]
        fits = [_blank_likeness(marks, seen) for _, marks in blanks]
        fits += _best_likenesses([marks for _, marks in marked], face, seen) if marked else []
        if (best := max(fits)) < _ALIKE:
            return None
        faces = [(one.face, one.sides) for one, _ in blanks + marked]
        least = max(_ALIKE, best - _RIVAL_MARGIN)
        return Recalled(
            [faces[at] for at in np.argsort(fits)[::-1] if fits[at] >= least], best > _SAME
        )
