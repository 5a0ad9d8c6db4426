"""Gathers the evidence on each thing in a picture that may be a die.

Nothing is decided here. The limits in this file say only where another look is worth its time,
and the judge is fitted to what they let through.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np

from vision.arrays import Array
from vision.dice import close_look, kinds
from vision.dice.close_look import PLAIN, CloseLook, FaceEstimate
from vision.dice.close_ups import ONE_VIEW, turned
from vision.dice.finder import FOUND, Candidate, Finder
from vision.dice.findings import Finding, leans_of, perspective_of
from vision.dice.inputs import Pyramid
from vision.dice.kinds import KindLook
from vision.dice.located import Located, apart
from vision.dice.numbers import hinted, number_of
from vision.dice.numerals import NumeralReader, TopFace
from vision.dice.perspective import Leaning
from vision.dice.pips import layout_fits, layout_patterns, squared_face
from vision.dice.search import Search
from vision.dice.shapes import D4, D6
from vision.dice.stacks import StackCheck
from vision.dice.steep import quarter_turns, tops_beside

_HOPELESS = 0.03
_HARDLY_FOUND = 0.3
_GOOD_FIT = 0.7
_WORTH_READING = 0.15
_SQUARE = np.eye(2)


class Examiner:
    def __init__(self, models: Path) -> None:
        self._finder = Finder(models / "finder.onnx")
        self._close_look = CloseLook(models / "close_look.onnx")
        self._stacks = StackCheck(models / "stacks.onnx")
        self._kinds = KindLook(models / "kinds.onnx")
        self._numerals = NumeralReader(models / "numerals.onnx")
        layout_patterns()  # drawn now, so that the first throw does not wait for them

    def findings(
        self,
        pyramid: Pyramid,
        die_px: float | None,
        called: Collection[int] = (),
        earlier: Sequence[Leaning] = (),
    ) -> list[Finding]:
        """`called` has the sides of the dice that were called for. `earlier` dice lay in the same view."""
        search = Search(pyramid, self._finder)
        if die_px:
            search.near(die_px)
        else:
            search.everywhere(lambda places: self._clear_sizes(pyramid, places))
        return self.at(pyramid, search.candidates(), called, earlier)

    def as_found(self, pyramid: Pyramid, places: Sequence[Candidate]) -> list[Candidate]:
        """Each with the finder's say, where it sees something there too."""
        search = Search(pyramid, self._finder)
        search.near(median(place.size for place in places))
        found = search.candidates()
        return [next((one for one in found if apart(one, at) < 0.3), at) for at in places]

    def at(
        self,
        pyramid: Pyramid,
        places: Sequence[Candidate],
        called: Collection[int] = (),
        earlier: Sequence[Leaning] = (),
    ) -> list[Finding]:
        if not (findings := self._glanced(pyramid, map(Finding, places))):
            return []
        flat = perspective_of(findings, pyramid.long_side, earlier)
        for at, one in enumerate(findings):
            one.quarters = quarter_turns(flat, at)
        findings += self._glanced(pyramid, tops_beside(findings, flat))
        for quarters in {one.quarters for one in findings}:
            alike = [one for one in findings if one.quarters == quarters]
            self._count_pips(pyramid, alike, quarters)
            self._tell_kinds(pyramid, alike, quarters, called)
        self._check_stacks(pyramid, findings)
        if findings := [one for one in findings if _is_open(one)]:
            self._read_numerals(pyramid, findings, earlier)
            _note_colours(pyramid, findings)
        return findings

    def _clear_sizes(self, pyramid: Pyramid, places: list[Candidate]) -> list[float]:
        """A one says too little: a plate with a bead on it would end the search."""
        return [
            one.best.size
            for one in self._glanced(pyramid, map(Finding, places))
            if (one.pips and one.pips.is_plain and one.pips.face > 1)
            or (one.kind and one.kind.pipless > PLAIN and _is_small(one.kind.size, pyramid))
        ]

    def _glanced(self, pyramid: Pyramid, unseen: Iterable[Finding]) -> list[Finding]:
        findings = list(unseen)
        cubes = [one for one in findings if one.found.belief * one.found.polyhedral < 0.9]
        looks = self._close_look.look(pyramid, [one.found for one in cubes], ONE_VIEW)
        for one, look in zip(cubes, looks, strict=True):
            one.pips = look
        pipped = [one for one in cubes if one.pips and one.pips.is_die > _HOPELESS]
        _fit_layouts(pyramid, pipped)
        findings = [one for one in findings if one in pipped or one.found.belief > _HARDLY_FOUND]
        unsettled = [one for one in findings if not _is_plainly_pips(one)]
        others = self._kinds.look(pyramid, [one.found for one in unsettled], ONE_VIEW)
        for one, other in zip(unsettled, others, strict=True):
            one.kind = other
        return findings

    def _count_pips(self, pyramid: Pyramid, findings: list[Finding], quarters: int) -> None:
        if again := [one for one in findings if _is_worth_more_views(one)]:
            places = [_centred(one.found, one.pips) for one in again]
            views = _turned_by(quarters, close_look.MORE_VIEWS)
            for one, look in zip(again, self._close_look.look(pyramid, places, views), strict=True):
                one.pips = look
            _fit_layouts(pyramid, again)

    def _tell_kinds(
        self, pyramid: Pyramid, findings: list[Finding], quarters: int, called: Collection[int]
    ) -> None:
        if again := [one for one in findings if _is_worth_reading(one) or _was_turned_away(one)]:
            # A glance at a steep die that leans the wrong way can't be trusted to centre it.
            places: list[Located] = [
                one.found if quarters else one.kind or one.found for one in again
            ]
            looks = self._kinds.look(pyramid, places, _turned_by(quarters, kinds.MORE_VIEWS))
            for one, look in zip(again, looks, strict=True):
                one.kind = hinted(look, called) if called else look

    def _check_stacks(self, pyramid: Pyramid, findings: list[Finding]) -> None:
        pipped = [one for one in findings if one.pips]
        checked = self._stacks.checked(pyramid, [one.pips for one in pipped if one.pips])
        for one, look in zip(pipped, checked, strict=True):
            one.pips = look

    def _read_numerals(
        self, pyramid: Pyramid, findings: list[Finding], earlier: Sequence[Leaning]
    ) -> None:
        if not any(map(_is_worth_reading, findings)):
            return
        flat = perspective_of(findings, pyramid.long_side, earlier)
        for at, one in enumerate(findings):
            if not (kind := one.kind) or not _is_worth_reading(one):
                continue
            chances = flat.reweighed(at, leans := leans_of(kind))
            one.top, one.top_chance = int(chances.argmax()), float(chances.max())
            x, y = (kind.x, kind.y) if kind.shape in (D4, D6) else kind.tops[one.top, :2]
            face = TopFace(kind.shape, x, y, kind.size, leans[one.top, :2])
            odds = self._numerals.read(pyramid, face)
            one.number = number_of(kind, odds)
            if kind.pipless > 0.5 and (one.number.chance < PLAIN or one.number.support < 10):
                odds = np.vstack([odds, self._numerals.read(pyramid, face, between=True)])
                one.number = number_of(kind, odds, rounds=2)


def _note_colours(pyramid: Pyramid, findings: list[Finding]) -> None:
    looks = (one.best for one in findings)
    patches = np.stack([pyramid.cut(k.x, k.y, _SQUARE * k.size / 8, (6, 6)) for k in looks])
    for one, colour in zip(findings, np.log(patches.mean(axis=(1, 2)) + 16), strict=True):
        one.colour = colour


def _fit_layouts(pyramid: Pyramid, findings: list[Finding]) -> None:
    if looks := [one.pips for one in findings if one.pips]:
        faces = np.stack([squared_face(pyramid, k.x, k.y, k.size, k.lean) for k in looks])
        for one, fits in zip(findings, layout_fits(faces), strict=True):
            one.fits = fits


def _is_small(size: float, pyramid: Pyramid) -> bool:
    """What fills the picture may be a bowl or a sheet of paper."""
    return bool(size < 0.55 * min(pyramid.width, pyramid.height))


def _is_plainly_pips(one: Finding) -> bool:
    """A small emblem fits a one or a two as well as pips do, so there the finder must be surer."""
    if not (look := one.pips) or not look.is_plain:
        return False
    return bool(
        one.fits[look.face - 1] > _GOOD_FIT and one.found.pips > (0.5 if look.face > 2 else 0.95)
    )


def _is_worth_more_views(one: Finding) -> bool:
    if not (look := one.pips) or look.is_plain:
        return False
    return look.is_die > _HOPELESS or look.steep > 0.5 or look.found * one.found.pips > 0.5


def _is_worth_reading(one: Finding) -> bool:
    return bool(one.kind and one.kind.pipless * min(2 * one.found.belief, 1) > _WORTH_READING)


def _was_turned_away(one: Finding) -> bool:
    return bool(one.quarters and one.kind and one.found.belief > FOUND)


def _turned_by(quarters: int, views: Sequence[Array]) -> list[Array]:
    return [turned(1, quarters * math.pi / 2, 1) @ view for view in views]


def _is_open(one: Finding) -> bool:
    """Some look still takes it for a die."""
    by_kind = 1 - one.kind.odds[0] if one.kind else 0
    by_pips = max(one.pips.is_die, one.pips.steep * one.found.belief / 4) if one.pips else 0
    return bool(max(by_kind, by_pips) > _HOPELESS or one.found.belief > FOUND)


def _centred(found: Candidate, look: FaceEstimate | None) -> Candidate:
    return (
        replace(found, x=look.x, y=look.y, size=look.size) if look and look.is_die > 0.5 else found
    )
