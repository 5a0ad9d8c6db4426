"""Files that people write for a game and keep apart from any saved game, such as adventures."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from gamekit.errors import Malformed
from gamekit.models import Model
from gamekit.views import Json

M = TypeVar("M", bound=Model)


class BadDocument(Malformed):
    """Every problem in a file, each with its place."""

    def __init__(self, problems: Sequence[str]) -> None:
        more = f" And {len(problems) - 1} more." if problems[1:] else ""
        super().__init__(problems[0] + more)
        self.problems = list(problems)


class DocumentFormat(ABC, Generic[M]):
    folder: ClassVar[str]
    """Its name in the data folder and in routes, such as "adventures"."""
    model: ClassVar[type[Model]]
    max_bytes: ClassVar[int]
    max_files: ClassVar[int] = 100

    @abstractmethod
    def starters(self) -> Mapping[str, bytes]:
        """The files that come with the kit, by key."""

    @abstractmethod
    def read(self, data: bytes) -> M:
        """Raises `BadDocument`."""

    @abstractmethod
    def write(self, document: M) -> bytes: ...

    @abstractmethod
    def title(self, document: M) -> str: ...

    def summary(self, document: M) -> Json:
        """What a list shows of it beside its title."""
        return {}
