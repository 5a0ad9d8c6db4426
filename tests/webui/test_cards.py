import pypdfium2

from tests.kits import BRANNOCH, FIXTURES, seat

DECK = (FIXTURES / "heroes-v1.csv").read_bytes()
ADA = {"marker": 200, "name": "Ada", "kind": "Legend", "STR": 2}


def save(gm, card, new=False):
    return gm.post("/api/cards", json={"deck": "heroes", "card": card, "new": new})


def test_a_new_card_never_takes_anothers_marker(gm, table):
    assert save(gm, ADA, new=True).json["kept"] == []
    refused = save(gm, ADA | {"name": "Bo"}, new=True)
    assert refused.json["error"] == "Marker 200 is on Ada, so Bo needs another."
    assert table.snapshot.deck.by_id["own-200"].name == "Ada"


def test_the_gm_is_told_when_the_open_game_keeps_the_old_card(gm, table):
    save(gm, ADA)
    seat(table, (*BRANNOCH[:2], "own-200"))
    assert save(gm, ADA | {"STR": 1}).json["kept"] == ["Ada"]
    assert gm.post("/api/cards/remove", json={"marker": 200}).json["kept"] == ["Ada"]
    assert gm.post("/api/cards/remove", json={"marker": 200}).status_code == 409


def test_import_asks_before_it_replaces_and_export_gives_the_cards_back(gm):
    save(gm, ADA)
    asked = gm.post("/api/cards/import?name=a.csv", data=DECK)
    assert asked.json["replaces"] == ["marker 200: Őrző of Brașov would replace Ada"]
    done = gm.post("/api/cards/import?name=a.csv&replace", data=DECK)
    assert done.json["summary"] == "2 cards added, 1 changed and 0 as before."
    again = gm.post("/api/cards/import?name=a.toml", data=gm.get("/api/cards/heroes.toml").data)
    assert again.json["summary"] == "0 cards added, 0 changed and 57 as before."
    assert gm.post("/api/cards/import", data=b" " * 2_000_001).status_code == 413


def test_printing_follows_the_order_or_says_what_is_wrong_with_it(gm):
    pdf = pypdfium2.PdfDocument(gm.get("/api/print/table.pdf?paper=letter").data)
    assert [round(side) for side in pdf[0].get_size()] == [612, 792]
    assert "http://192.0.2.1:8000/" in pdf[0].get_textpage().get_text_bounded()
    assert "such as 200-208" in gm.get("/api/print/heroes.pdf?markers=9-1").json["error"]
    assert "no cards of your own" in gm.get("/api/print/duel.pdf?own=true").json["error"]
