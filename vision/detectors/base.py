"""What every detector is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from vision.scene import TableScene
from vision.sightings import Sighting


class Detector(ABC):
    """Made once for a scene, and asked about each of its frames in turn."""

    def __init__(self, scene: TableScene) -> None:
        self.scene = scene

    @abstractmethod
    def see(self) -> Iterable[Sighting]:
        """What is new in `scene.frame`. It must cost little when nothing has moved."""
