"""Saves the cards that a game learns in play, on a thread of its own so that no move waits."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from gamekit.cards.deck_format import Card
from gamekit.errors import Refused
from table.library.store import Library
from table.notices import Notices

_log = logging.getLogger(__name__)


class CardSaver:
    """`later` queues a job at the table."""

    def __init__(
        self, library: Library, notices: Notices, later: Callable[[Callable[[], None]], None]
    ) -> None:
        self._library, self._notices, self._later = library, notices, later
        self._thread = ThreadPoolExecutor(1, "card-saver")

    def save(self, card: Card) -> None:
        self._thread.submit(self._put, card)

    def wait(self) -> None:
        """Until the cards so far are saved, and the table has been asked to show that."""
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self._thread.shutdown()

    def _put(self, card: Card) -> None:
        try:
            self._library.put(card)
        except OSError as error:
            self._failed(card, f"{error.strerror}.")
        except Refused as error:
            self._failed(card, str(error))
        except Exception:
            _log.exception("a card could not be saved")
            self._failed(card, "The kit's log says why.")
        else:
            self._later(lambda: None)  # any job makes the table look at the library again

    def _failed(self, card: Card, cause: str) -> None:
        text = f"{card.name} will not be remembered for later games. {cause}"
        self._later(lambda: self._notices.tell("answer", text))
