"""Forcing and forbidding an attack, transforming, and the triggers in a card's text."""

import pytest

from games.duel.rules.cards import DuelCard
from games.duel.rules.wording import rules_text
from tests.games.duel.rules.duelling import ANN, BO

pytestmark = pytest.mark.duel


def test_a_forced_champion_must_attack_once_in_its_next_turn(duel):
    duel.put(BO, "Ox", 2, 2)
    duel.play(ANN, duel.event("Taunt", {"do": "force_attack", "lasts": "next_turn"}))
    assert "Ox must attack through its next turn." in duel.lines
    duel.end_turn()
    duel.refuses("Ox must attack before the turn ends", duel.passes, BO)
    duel.fight(["Ox"])
    duel.tool(BO, "Ox", do="prepare")
    for _ in range(3):
        duel.end_turn()
    assert (duel.game.turn, duel["Ox"].gifts) == (5, [])


@pytest.mark.parametrize("excuse", ["expend", "forbid_attack"])
def test_a_forced_champion_that_is_unable_is_excused(duel, excuse):
    duel.put(ANN, "Ox", 2, 2)
    duel.tool(ANN, "Ox", do="force_attack")
    duel.tool(ANN, "Ox", do=excuse)
    duel.end_turn()
    assert duel.game.active == BO


def test_a_forbidden_champion_names_the_card_and_can_still_block(duel):
    duel.put(ANN, "Ox", 2, 2)
    duel.put(BO, "Mule", 1, 5)
    duel.play(ANN, duel.event("Fetters", {"do": "forbid_attack", "lasts": "in_play"}), "Mule")
    duel.fight(["Ox"], ["Mule"])
    duel.end_turn()
    duel.refuses("Mule can't attack, because of Fetters", duel.attack, "Mule")


def test_an_attack_is_forbidden_only_while_its_cause_is_in_play(duel):
    always = {
        "when": ["always"],
        "effects": [{"do": "forbid_attack", "to": "all", "side": "theirs"}],
    }
    duel.put(BO, duel.invent("Warden", defense=1, abilities=[always]))
    duel.put(ANN, "Ox", 2, 2)
    duel.refuses("because of Warden", duel.attack, "Ox")
    duel.tool(ANN, "Warden", do="break")
    duel.attack("Ox")


def test_a_transformed_champion_is_neither_broken_nor_banished(duel):
    broken = {"when": ["broken"], "effects": [{"do": "gain_health"}]}
    fields = {"offense": 9, "defense": 9, "keywords": ["Unbanishable", "Unbreakable"]}
    duel.put(ANN, duel.invent("Giant", abilities=[broken], **fields))
    duel.attack("Giant")
    duel.play(BO, duel.event("Hex", {"do": "transform", "token": "Wolf"}))
    assert ("Giant" in duel, duel["Wolf"].seat, duel.game.battle.attackers) == (False, ANN, [])
    assert (duel.ann.deck, duel.ann.health) == (25, 30)
    assert "Put Giant under your deck" in duel.chores(ANN)


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        ({"do": "force_attack"}, "Target champion must attack if able, this turn."),
        (
            {"do": "forbid_attack", "to": "all", "side": "theirs", "lasts": "next_turn"},
            "Each enemy champion can't attack, through its next turn.",
        ),
        ({"do": "transform", "token": "Wolf"}, "Transform target champion into a Wolf token."),
    ],
)
def test_the_verbs_are_worded(effect, text):
    card = {"marker": 600, "name": "Odd", "kind": "event", "alignment": "Sage"}
    assert rules_text(DuelCard(**card, abilities=[{"effects": [effect]}])) == [text]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Juggle. Then bow.", [("tribute", "Juggle. Then bow.")]),
        ("Tribute → Juggle.", [("tribute", "Juggle.")]),
        ("Loyalty 2 -> juggle. Bow.", [("loyalty", "Juggle. Bow.")]),
        ("Tribute or Wild Ally: juggle", [("tribute ally", "Juggle")]),
        ("Juggle.\nWhen this card attacks, bow.", [("tribute", "Juggle."), ("attacks", "Bow.")]),
        ("Whenever Odd attacks or blocks: bow.", [("attacks blocks", "Bow.")]),
        ("When this is broken, bow. Expend: Juggle.", [("broken", "Bow."), ("power", "Juggle.")]),
        ("Bow at the start of your turn.", [("turn_start", "Bow at the start of your turn.")]),
        ("At the end of your turn, bow.", [("turn_end", "Bow.")]),
        ("Juggle until the end of your turn.", [("tribute", "Juggle until the end of your turn.")]),
        ("When another attacks, bow.", [("tribute", "When another attacks, bow.")]),
        ("Finally: bow.", [("tribute", "Finally: bow.")]),
        ("Tribute:", [("tribute", "Tribute:")]),
    ],
)
def test_the_triggers_in_a_text_are_found(text, parts):
    card = DuelCard(marker=600, name="Odd", kind="champion", alignment="Sage", defense=1, text=text)
    assert [(" ".join(one.when), one.text) for one in card.script] == parts


def test_each_part_of_a_text_is_prompted_when_it_falls_due(duel):
    text = "When this attacks, bow. At the end of your turn, wave. Expend: Juggle."
    duel.play(ANN, duel.invent("Clown", offense=1, defense=1, keywords=["Blitz"], text=text))
    assert duel.game.question is None
    duel.attack("Clown")
    assert duel.game.question.text == "Clown: When this attacks → Bow."
    duel.choose("done")
    duel.to_damage()
    duel.tool(ANN, duel["Clown"].id, do="prepare")
    duel.use(ANN, "Clown", 2)
    assert duel.game.question.text == "Clown: Expend: Juggle."
    duel.choose("done")
    duel.end_turn()
    assert duel.game.question.text == "Clown: As your turn ends → Wave."


def test_an_events_ally_text_waits_in_the_discard_pile(duel):
    duel.play(ANN, duel.invent("Echo", kind="event", text="Bow. Wild Ally → Recall this."))
    assert duel.game.question.text == "Echo: Bow."
    duel.choose("done")
    duel.play(ANN, duel.invent("Bear", alignment="Wild", cost=1, defense=1))
    assert duel.game.question.text == "Echo: Wild Ally → Recall this."
