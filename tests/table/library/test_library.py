"""Own cards on disk, and in the open game."""

import json
import os
import shutil

import pytest

from gamekit.errors import Refused
from games.tiny_epic.deck.starter import starter_deck
from table.library.problems import BadDeck
from table.library.store import WouldReplace
from tests.kits import BRANNOCH, FIXTURES, seat, send, settle
from tests.table.library.decks import DUEL, FORMATS, HEROES, add, open_library, read_deck

JAB = {"name": "Jab", "timing": "Heroic", "source": "Skill", "role": "attack"}


def legend(name="Ada", **more):
    return {"name": name, "kind": "Legend", "STR": 2, "powers": [JAB], **more}


@pytest.mark.parametrize("form", ["csv", "toml"])
def test_the_first_releases_decks_and_library_still_open(tmp_path, form):
    shutil.copy(FIXTURES / "cards-v1.json", tmp_path / "cards.json")
    stored, imported = open_library(tmp_path), open_library(tmp_path / "other")
    for deck in FORMATS:
        file = FIXTURES / f"{deck}-v1.{form}"
        imported.add(read_deck(file.name, file.read_bytes()))
    assert list(stored.own) == [200, 201, 499, 600, 601, 999]
    assert imported.own == stored.own
    as_stored = json.loads((FIXTURES / "cards-v1.json").read_text("utf-8"))
    assert [
        card.model_dump(mode="json", exclude_defaults=True) for card in stored.own.values()
    ] == [
        *as_stored["heroes"],
        *as_stored["duel"],
    ]
    keeper, kestrel = stored.deck(HEROES).by_id["own-200"], stored.deck(DUEL).by_marker[600]
    assert keeper.motto == "=1+1, said Dvořák; “Ωμέγα”, said Жанна."
    assert keeper.traits == ("Keeping Watch", "Stairs, Mostly")
    assert keeper.powers[0].effects[0].when == "above, and dry"
    assert kestrel.abilities[1].effects[0].defense == -1


def test_starter_cards_keep_the_markers_that_are_on_paper():
    cards = starter_deck().cards
    assert [card.marker for card in cards] == list(range(100, 154))
    assert [cards[at].id for at in (0, 18, 36, 53)] == [
        "hearthfolk", "stormcaller", "bell-fist", "map-maker"
    ]  # fmt: skip


def test_rows_with_no_marker_find_their_cards_again(tmp_path):
    library = open_library(tmp_path)
    add(library, legend("Ada"), legend("Bo"))
    change = add(library, legend("Cy"), legend("Bo", STR=1), legend("Ada"))
    assert change.summary == "1 card added, 1 changed and 1 as before."
    assert {n: card.name for n, card in library.own.items()} == {200: "Ada", 201: "Bo", 202: "Cy"}


def test_a_deleted_cards_marker_is_the_last_to_be_given_out(tmp_path):
    library = open_library(tmp_path)
    add(library, legend("Ada"), legend("Bo"))
    library.remove(200)
    assert add(library, legend("Cy")).added[0].marker == 202


def test_nothing_is_half_imported_or_silently_replaced(tmp_path):
    library = open_library(tmp_path)
    add(library, legend("Ada"))
    with pytest.raises(BadDeck):
        add(library, legend("Bo"), legend("Cy", STR="lots"))
    with pytest.raises(WouldReplace) as clash:
        add(library, legend("Bo"), legend("Cy", marker=200))
    assert clash.value.lines == ["marker 200: Cy would replace Ada"]
    assert [card.name for card in open_library(tmp_path).own.values()] == ["Ada"]


def test_a_starter_card_can_be_changed_and_put_back(tmp_path):
    library, game = open_library(tmp_path), FORMATS["heroes"]
    plains = [game.plain(card) for card in game.starters.values()]
    add(library, plains[0] | {"CHA": 9}, *plains[1:])
    assert list(library.own) == [100]
    assert library.deck(HEROES).by_id["hearthfolk"].stats["CHA"] == 9
    library.remove(100)
    assert library.deck(HEROES).cards == starter_deck().cards


def test_a_token_that_a_card_needs_is_not_deleted(tmp_path):
    shutil.copy(FIXTURES / "cards-v1.json", tmp_path / "cards.json")
    with pytest.raises(Refused, match="Señor Kestrel needs a token card named “Chick”"):
        open_library(tmp_path).remove(601)


@pytest.mark.parametrize(("text", "cause"), [("{", "JSON"), ('{"version": 2}', "newer Overtable")])
def test_a_file_that_cannot_be_read_is_never_written_over(tmp_path, text, cause):
    (tmp_path / "cards.json").write_text(text)
    library = open_library(tmp_path)
    assert library.card(100).name == "Hearthfolk"
    with pytest.raises(Refused, match=cause):
        add(library, legend())
    assert (tmp_path / "cards.json").read_text() == text


def test_a_full_disk_leaves_the_cards_as_they_were(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    library = open_library(tmp_path)
    add(library, legend("Ada"))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        add(library, legend("Bo"))
    assert list(library.own) == [200]
    assert os.listdir(tmp_path) == ["cards.json"]


def in_game(table, marker=200):
    settle(table)
    return next((card for card in table.snapshot.deck.cards if card.marker == marker), None)


def test_the_open_game_follows_another_process(table):
    elsewhere = open_library(table.folder)
    add(elsewhere, legend())
    assert in_game(table).stats == {"STR": 2}
    add(elsewhere, legend(STR=1, powers=[]))
    assert in_game(table).stats == {"STR": 1}
    elsewhere.remove(200)
    assert in_game(table) is None


def test_a_card_that_undo_can_bring_back_loses_nothing(table):
    add(table.library, legend())
    settle(table)
    seat(table, (*BRANNOCH[:2], "own-200"))
    add(table.library, legend(STR=3, motto="Better."))
    assert (held := in_game(table)).motto == "Better."
    send(table, "leave", seat=1)
    for change in ({"STR": 1}, {"STR": 3, "powers": []}, {"STR": 3, "kind": "Profession"}):
        add(table.library, legend(marker=200, **change))
        assert in_game(table) == held
    table.library.remove(200)
    assert in_game(table) == held
    game = send(table, "undo", entry=table.snapshot.undo.entry)
    assert table.games["tiny-epic"].validate(game, table.snapshot.deck) is None


def test_a_closed_game_gains_new_cards_but_keeps_its_own(table):
    add(table.library, legend("Ada"))
    settle(table)
    first = table.snapshot.games[0].id
    send(table, "new_game", name="Second")
    add(table.library, legend("Ada", STR=5), legend("Bo"))
    assert in_game(table).stats == {"STR": 5}
    send(table, "open_game", game=first)
    assert (in_game(table).stats, in_game(table, 201).name) == ({"STR": 2}, "Bo")


def test_a_duel_keeps_a_card_that_has_been_played(table):
    yak = {"name": "Yak", "kind": "champion", "alignment": "Wild", "defense": 3}
    table.queue(lambda: table.commands.new_game("Duel", "duel")).result()
    add(table.library, yak, yak | {"name": "Ox"}, deck="duel")
    settle(table)
    for kind, fields in (("sit", {"player": "P"}), ("mulligan", {})):
        for side in (1, 2):
            game = send(table, kind, seat=side, **fields)
    send(table, "play_card", seat=game.active, card=600)
    add(table.library, yak | {"offense": 4}, deck="duel")
    settle(table)
    for marker in (600, 601):
        table.library.remove(marker)
    assert (in_game(table, 600).offense, in_game(table, 601)) == (4, None)
