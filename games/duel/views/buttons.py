"""Commands as buttons, so that a screen needs to know no rules."""

from collections.abc import Iterable

from gamekit.models import Model
from table.snapshot import Json

Offer = tuple[str, Model]


def buttons(offers: Iterable[Offer]) -> list[Json]:
    return [
        {"label": label, "move": move.model_dump(mode="json", exclude_defaults=True)}
        for label, move in offers
    ]
