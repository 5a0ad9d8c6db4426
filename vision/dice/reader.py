"""Reads the dice in one picture."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.arrays import Picture
from vision.dice.examiner import Examiner
from vision.dice.features import features
from vision.dice.finder import Candidate
from vision.dice.findings import Finding
from vision.dice.inputs import Pyramid
from vision.dice.judge import Judge, Truth
from vision.dice.located import apart
from vision.dice.perspective import Leaning
from vision.dice.readings import Judged, Namer, distinct
from vision.dice.taught import TaughtFaces, face_picture
from vision.lessons import FacePicture, LessonStore, NamedDie
from vision.sightings import D6_ONLY, Die, Expected, Reading

MODELS = Path(__file__).parent / "models"


class DiceReader:
    """Holds the networks, so make one and keep it. Not safe to share between threads.

    It follows the lessons in `data_dir` as they come and go.
    """

    def __init__(self, data_dir: Path | None = None, models: Path = MODELS) -> None:
        self._examiner = Examiner(models)
        self._judge = Judge(models / "judge.npz")
        self._taught = TaughtFaces(LessonStore(data_dir) if data_dir else None)

    def read(
        self,
        picture: Picture,
        die_px: float | None = None,
        expected: Expected = D6_ONLY,
        earlier: Sequence[Die] | None = None,
    ) -> Reading:
        """`die_px`, a die's side in pixels, makes it quicker; dice half or twice that still read.
        A camera that stays in place gives the `earlier` dice that lay in its view, even if there
        are none yet: they show how a flat die leans there. A photo is aimed at its dice."""
        pyramid, leaning = Pyramid(picture), [die for die in earlier or () if die.leans]
        self._taught.refresh()
        called = expected.dice if expected.all_shapes else ()
        findings = self._examiner.findings(pyramid, die_px, called, list(map(leaning_of, leaning)))
        # A die that still lies there can't vouch for itself.
        gone = (die for die in leaning if all(apart(die, one.best) > 0.3 for one in findings))
        judged = self._judged(
            pyramid, findings, None if earlier is None else [*map(leaning_of, gone)]
        )
        return self._namer(pyramid, expected.all_shapes).reading(judged)

    def study(self, picture: Picture, dice: Sequence[NamedDie]) -> list[FacePicture | None]:
        """What a lesson keeps of each die. None for pips, which no lesson may change, and for a
        face that is read rightly as it is."""
        pyramid = Pyramid(picture)
        self._taught.refresh()
        width, height = pyramid.width, pyramid.height
        places = [Candidate(die.x * width, die.y * height, die.size * width, 0.9) for die in dice]

        def studied(die: NamedDie, place: Candidate) -> FacePicture | None:
            judged = self._judged(pyramid, self._examiner.at(pyramid, [place]))
            if not judged or not (one := judged[0]).finding.kind:
                return None
            if one.verdict.likeliest is Truth.PIPS_AS_COUNTED or one.finding.kind.pipless < 0.1:
                return None
            read = self._namer(pyramid, all_shapes=True).named(one)
            known = isinstance(read, Die) and (read.face, read.sides, read.sure) == (
                die.face,
                die.sides,
                True,
            )
            return None if known else face_picture(pyramid, one.finding.kind)

        return list(map(studied, dice, self._examiner.as_found(pyramid, places))) if dice else []

    def _judged(
        self, pyramid: Pyramid, findings: list[Finding], earlier: Sequence[Leaning] | None = None
    ) -> list[Judged]:
        if not findings:
            return []
        own, pairs = features(findings, pyramid.width, pyramid.height, earlier)
        return distinct(list(map(Judged, findings, self._judge.verdicts(own, pairs))))

    def _namer(self, pyramid: Pyramid, all_shapes: bool) -> Namer:
        return Namer(pyramid, self._taught, all_shapes)


def leaning_of(die: Die) -> Leaning:
    """Every d20 has a face that is turned to the camera, and the networks favour that one. Such
    a habit must not add up over many dice, so here its faces count nearly alike."""
    leans = np.array(die.leans)
    leans[:, 2] = (leans[:, 2] / leans[:, 2].max()) ** 0.3
    return Leaning(die.x, die.y, 1, leans)
