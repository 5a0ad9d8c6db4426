from dataclasses import dataclass

import numpy as np

from overtable.games import GAMES
from overtable.plan import PLAN
from tests.kits import settle
from vision.detectors.base import Detector
from vision.frames import Frame
from vision.pipeline import DETECTORS, Pipeline
from vision.sightings import Sighting


@dataclass(frozen=True)
class LightsOut(Sighting):
    level: float


class LightsOutDetector(Detector):
    def see(self):
        before, now = self.scene.previous, self.scene.frame
        if now.thumbnail.mean() < 20 <= before.thumbnail.mean():
            yield LightsOut(now.t, now.thumbnail.mean())


def test_a_new_kind_of_sighting_reaches_the_game_with_no_other_edit(reader, table, monkeypatch):
    heard = []
    monkeypatch.setattr(GAMES["tiny-epic"], "on_input", lambda _, event: heard.append(event) or [])
    levels = enumerate([120, 120, 10, 10])
    first, *frames = (Frame.of(t, np.full((90, 160, 3), level, np.uint8)) for t, level in levels)
    pipeline = Pipeline(reader, PLAN, first, [*DETECTORS, LightsOutDetector])
    for sighting in (one for frame in frames for one in pipeline.see(frame)):
        table.camera.see(sighting)
    settle(table)
    assert [event for event in heard if isinstance(event, LightsOut)] == [LightsOut(2, 10)]
