"""`overtable watch`. OpenCV is imported only when it runs, so that `serve` never loads it."""

import json
from pathlib import Path

from overtable.cli.deck import DATA_DIR, DataDir
from overtable.cli.options import Against, Bonus, DiePx, Json
from overtable.cli.scores import Scorer
from overtable.errors import CliError
from vision.sightings import Throw


def watch(
    video: str,
    as_json: Json = False,
    die_px: DiePx = None,
    bonus: Bonus = 0,
    against: Against = None,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Score each throw in a recording of a tray."""
    import cv2

    from device.camera.sources import CameraError, Video
    from vision.dice.reader import DiceReader
    from vision.dice.throws.watcher import ThrowWatcher

    scorer = Scorer(bonus, against)
    cv2.setNumThreads(1)
    frames = Video(Path(video)).recorded()
    try:
        watcher = ThrowWatcher(DiceReader(data_dir), next(frames), die_px)
        for throw in (
            seen for frame in frames for seen in watcher.see(frame) if isinstance(seen, Throw)
        ):
            line = {"file": video, "t": round(throw.t, 3), "amends": throw.amends} | scorer.as_json(
                throw.reading, throw.ms
            )
            words = f"{throw.t:.1f} s: {'amended, ' if throw.amends else ''}{scorer.as_words(throw.reading)}"
            print(json.dumps(line) if as_json else words, flush=True)
    except CameraError as error:
        raise CliError(str(error)) from error
