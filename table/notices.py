"""Short messages that screens show once, such as what an undo took back."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gamekit.viewers import Viewer

NoticeKind = Literal["undo", "redo", "correction", "answer", "access"]
Wording = Callable[[Viewer], str | None]
"""What a viewer is told, if anything."""
_KEPT = 12


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    text_for: Wording


class Notices:
    def __init__(self) -> None:
        self.recent: tuple[Notice, ...] = ()
        self._ids = itertools.count(1)

    def add(self, kind: NoticeKind, text_for: Wording) -> None:
        self.recent = (*self.recent[1 - _KEPT :], Notice(next(self._ids), kind, text_for))

    def tell(self, kind: NoticeKind, text: str, to: Viewer | None = None) -> None:
        """To one viewer, or to all."""
        self.add(kind, lambda viewer: text if to in (None, viewer) else None)
