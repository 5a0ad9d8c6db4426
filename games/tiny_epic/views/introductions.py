"""The hero who has the floor, in the introductions that follow the draft."""

from gamekit.views import View
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.pool import relations
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import Hero, RpgState


class IntroductionView(View):
    who: str
    mottoes: list[str]
    """One for each of the hero's cards."""
    traits: list[str]
    relations: list[str]


def introduction_view(game: RpgState, deck: HeroDeck) -> IntroductionView | None:
    if not isinstance(hero := game.find(game.story.introducing), Hero):
        return None
    sheet = Sheet(deck, hero)
    return IntroductionView(
        who=hero.id,
        mottoes=[card.motto for card in sheet.cards],
        traits=sheet.traits,
        relations=relations(game, sheet),
    )
