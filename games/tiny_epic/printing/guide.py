"""Two pages to play from: one for the players, and one for the GM."""

from collections.abc import Mapping

from games.tiny_epic.rules.glossary import glossary
from games.tiny_epic.rules.odds import outcome_odds
from games.tiny_epic.rules.scoring import Outcome
from games.tiny_epic.rules.terms import SETBACKS, SPECIALTIES
from printing import emblems, pages
from printing.colours import GOLD, GREY, INK, NAVY, WHITE, tint
from printing.outlines import box
from printing.pen import Pen
from printing.prose import Paragraph, Run, fill_box
from printing.sheets import PrintJob, Sheets

WIDTH, HEIGHT, COLUMN = 180.0, 258.0, 86.0
Sections = Mapping[str, Mapping[str, str]]

_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
_OUTCOMES = {
    Outcome.FAILED: ("0", "It goes wrong."),
    Outcome.MORTAL: ("1 or 2", "Enough, unless it is dangerous."),
    Outcome.NOTEWORTHY: ("3 or 4", "You do it."),
    Outcome.LEGENDARY: ("5 or more", "You do it, and come out ahead."),
}
_POOLS = range(2, 13)


def _meanings(*words: str) -> dict[str, str]:
    known = glossary()
    return {f"{word}:": known[word] for word in words}


def _for_players() -> tuple[Sections, Sections]:
    stats = {f"{stat}:": f"{', '.join(uses)}." for stat, uses in SPECIALTIES.items()}
    left = {
        "You are three cards": {
            "A Stat": "is its number on your Avatar, plus what your Profession and Legend add."
        }
        | stats,
        "More dice": _meanings("Trait", "Relation", "Epic"),
        "Powers": _meanings("Passive", "Active", "Heroic", "Instant"),
        "When it matters": _meanings(
            "Overcome Adversity", "All-Out Attack", "Last Shot", "Heroic Effort"
        ),
    }
    right = {
        "In a fight": _meanings("Turn", "Move", "Attack", "Hit", "Scratch"),
        "Instead of attacking": _meanings("Aid", "Defend Others", "Full Defense"),
        "Getting hurt": _meanings("DP", "WP", "Wound", "Setback", "Rest"),
    }
    return left, right


def _for_the_gm() -> tuple[Sections, Sections]:
    left = {
        "Running a scene": {
            "Describe,": "then ask “What do you do?”, and look at somebody who has not spoken.",
            "If it is easy,": "it works. Call a Feat only when failing would be interesting.",
            "Say yes": "to a Trait or a Relation if the player can say why.",
            "On a bad roll,": "the story still moves: they get there late, noisily or hurt.",
            "You have the last word.": "Anything can be overruled, and anything undone.",
        },
        "Running a fight": {
            "Order:": "heroes clockwise, then your foes. Spread the attacks about.",
            "Foes": "fall to one Wound, unless they have more. They may also run, or bargain.",
        }
        | _meanings("Squad", "Surprise", "Ranged", "Hazardous", "Psychic"),
        "Setbacks": _meanings("Clear", "Timed", "Persistent"),
    }
    setbacks = {
        f"{name}:": rule.meaning + (f" Clear: {' or '.join(rule.clear)}." if rule.clear else "")
        for name, rule in SETBACKS.items()
    }
    return left, {"Each Setback": setbacks}


class GuideSheets(Sheets):
    def draw(self, pen: Pen, job: PrintJob) -> None:
        width, height = pages.PAPERS[job.order.paper]
        for title, top, (left, right) in (
            ("How to be a hero", _throwing, _for_players()),
            ("How to be the GM", _odds, _for_the_gm()),
        ):
            with (
                pages.sheet(pen, job.order.paper, title),
                pen.at((width - WIDTH) / 2, (height - HEIGHT) / 2),
            ):
                pen.text(title, WIDTH / 2, 10, 11, "title", NAVY, align="centre")
                for x, name in ((26, "lantern"), (WIDTH - 26, "map")):
                    emblems.emblem(pen, name, x, 6.5, 13)
                pen.line((0, 15), (WIDTH, 15), GOLD, 0.6)
                with pen.at(0, 19):
                    used = 19 + top(pen)
                for x, sections in ((0, left), (WIDTH - COLUMN, right)):
                    fill_box(pen, _blocks(sections), x, used, COLUMN, HEIGHT - used, 3.9)


def _blocks(sections: Sections) -> list[Paragraph]:
    blocks = []
    for heading, entries in sections.items():
        blocks.append(Paragraph([Run(heading, "title", NAVY, 1.3)]))
        blocks += [Paragraph([Run(word, "bold"), Run(text)]) for word, text in entries.items()]
    return blocks


def _throwing(pen: Pen) -> float:
    """Returns its height, as `_odds` does."""
    lead = "Say what you do. If it is risky, it is a Feat: throw as many dice as your Stat."
    pen.text(lead, WIDTH / 2, 4, 4.6, "bold", align="centre", room=WIDTH)
    for face, pips in _PIPS.items():
        x, counts = 16 + 14 * face, face >= 4
        pen.shape(box(x - 5.5, 8.5, 11, 11, 2), GOLD if counts else WHITE, INK if counts else GREY)
        for across, down in pips:
            pip = box(x + 2.9 * across - 1, 13 + 2.9 * down, 2, 2, 1)
            pen.shape(pip, INK if counts else GREY)
    pen.text("Each 4, 5 or 6 is a Success.", 111, 15.5, 4.6, "bold")
    for place, (outcome, (successes, meaning)) in enumerate(_OUTCOMES.items()):
        left = place * 45.5
        pen.shape(box(left, 24, 43.5, 15, 2), tint(NAVY, 0.92), NAVY)
        heading = f"{successes}: {outcome.capitalize()}"
        pen.text(heading, left + 21.75, 30.5, 4, "title", NAVY, align="centre", room=40)
        pen.text(meaning, left + 21.75, 36, 3, align="centre", room=41)
    return 43


def _odds(pen: Pen) -> float:
    noteworthy = (Outcome.NOTEWORTHY, Outcome.LEGENDARY)
    rows = {
        "Noteworthy or better": noteworthy,
        "Legendary": (Outcome.LEGENDARY,),
        "Failed": (Outcome.FAILED,),
    }
    pen.shape(box(0, 0, WIDTH, 6.5, 1.5), tint(NAVY, 0.88))
    pen.text("Dice thrown", 2, 4.6, 3.7, "bold", NAVY)
    for column, dice in enumerate(_POOLS):
        x = 47 + 12.6 * column
        pen.text(str(dice), x, 4.6, 3.7, "bold", NAVY, align="centre")
        for row, outcomes in enumerate(rows.values()):
            chance = float(sum(outcome_odds(dice, 0)[outcome] for outcome in outcomes))
            said = "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"
            pen.text(said, x, 11.5 + 5.2 * row, 3.5, align="centre")
    for row, name in enumerate(rows):
        pen.text(name, 2, 11.5 + 5.2 * row, 3.5, "bold")
    return 26
