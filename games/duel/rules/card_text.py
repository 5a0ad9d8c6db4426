"""Finding the triggers in a card's text, so that each part is shown when it falls due."""

import re
from collections.abc import Iterator
from typing import Any

from games.duel.rules.effects import Ability, Trigger
from games.duel.rules.terms import ALIGNMENTS

_SENTENCE_END = re.compile(r"(?<=[.!;])\s+|\s*\n\s*")
_HEAD_END = re.compile(r"\s*(?:→|-+>|=>|[:,])\s*")
_COST = re.compile(r"(expend\b[^:.]{0,40}):\s*(.+)", re.IGNORECASE | re.DOTALL)
_KEYWORD_HEAD = re.compile(r"([\w ]{1,40}?)\s*(?:→|-+>|=>|:|\s[-–—]\s)")
_KEYWORDS: dict[Trigger, str] = {"tribute": "tribute", "loyalty": "loyalty", "ally": "ally"}
_ACTIONS: dict[Trigger, str] = {
    "tribute": "enters play|comes into play|is played",
    "attacks": "attacks",
    "blocks": "blocks",
    "broken": "is broken|breaks|dies",
}
_TIMES: dict[Trigger, str] = {
    "turn_start": r"at (the )?(start|beginning) of (each of )?your turn|as your turn (starts|begins)",
    "turn_end": r"at (the )?end of (each of )?your turn|as your turn ends",
}


def champion_abilities(name: str, text: str) -> tuple[Ability, ...]:
    """What comes before the first trigger is shown as the champion enters play."""
    return tuple(_ability(name, part, "tribute") for part in _parts(name, text))


def event_abilities(name: str, text: str) -> tuple[Ability, ...]:
    """An event is shown as it is played, but for an Ally ability, which waits in the discards."""
    parts = list(_parts(name, text))
    allies = [part for part in parts if _triggers(name, part) == ["ally"]]
    played = " ".join(part for part in parts if part not in allies) if allies else text
    abilities = [_ability(name, part, "ally") for part in allies]
    return (Ability(text=played), *abilities) if played else tuple(abilities)


def _parts(name: str, text: str) -> Iterator[str]:
    """A part runs from a sentence that names a trigger or a cost to the next such sentence."""
    part: list[str] = []
    for sentence in filter(None, _SENTENCE_END.split(text)):
        if part and (_triggers(name, sentence) or _COST.match(sentence)):
            yield " ".join(part)
            part = []
        part.append(sentence)
    if part:
        yield " ".join(part)


def _triggers(name: str, part: str) -> list[Trigger]:
    sentence = _SENTENCE_END.split(part)[0].casefold()
    head = match[1].split() if (match := _KEYWORD_HEAD.match(sentence)) else []
    found = [trigger for trigger, word in _KEYWORDS.items() if word in head]
    itself = rf"(?:this(?: card| champion)?|it|{re.escape(name.casefold())})"
    action = f"(?:{'|'.join(_ACTIONS.values())})"
    for clause in re.findall(
        rf"\bwhen(?:ever)? {itself} ({action}(?:(?:,|,? or) {action})*)", sentence
    ):
        found += [trigger for trigger, words in _ACTIONS.items() if re.search(words, clause)]
    found += [trigger for trigger, words in _TIMES.items() if re.search(words, sentence)]
    return list(dict.fromkeys(found))[:4]


def _ability(name: str, part: str, usual: Trigger) -> Ability:
    if power := _COST.match(part):
        cost = power[1].casefold()
        health = re.search(r"\b(\d\d?) health", cost)
        fields: dict[str, Any] = {"gold": "1 gold" in cost, "health": health[1] if health else 0}
        return Ability(when=("power",), expend=True, text=power[2], **fields)
    if not (triggers := _triggers(name, part)):
        return Ability(when=(usual,), text=part)
    head, *rest = _HEAD_END.split(part, maxsplit=1)
    body = rest[0] if rest and rest[0] and _triggers(name, f"{head}:") == triggers else part
    named = [one for one in ALIGNMENTS if f"{one} ally".casefold() in head.casefold()]
    return Ability(
        when=tuple(triggers), text=body[0].title()[0] + body[1:], ally=named[0] if named else None
    )
