"""Commands as buttons, so that a screen needs to know no rules."""

from collections.abc import Iterable

from gamekit.models import Model
from gamekit.views import Json, View

LabelledMove = tuple[str, Model]


class MoveButton(View):
    label: str
    move: Json


def buttons(offers: Iterable[LabelledMove]) -> list[MoveButton]:
    return [
        MoveButton(label=label, move=move.model_dump(mode="json", exclude_defaults=True))
        for label, move in offers
    ]
