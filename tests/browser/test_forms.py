"""Every form keeps what is typed, and every editor treats drafts and stale saves alike."""

import itertools
import json
import re
from collections.abc import Callable
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import TABLET, Screen
from tests.kits import BRANNOCH, ROOT, RunningKit, eventually

TOKEN = "the-script-that-is-the-other-screen"
RULES, ADVENTURES = "/api/documents/rules", "/api/documents/adventures"
WATCHED = ("game", "name", "rolls", "encounters")
SLOW = re.compile(r"/api/(?!events|state|reference)")


class Bench:
    """The GM's tablet, and a script that plays every other screen. The tests of this file share it."""

    def __init__(self, folder, browser):
        self.kit, self._ids = RunningKit(folder, "serve", "--camera", "none"), itertools.count()
        self.ask("/api/pair", {})
        code = self.ask("/api/invitation", {})["link"].partition("#")[2]
        self.gm = Screen(browser, f"http://kit.local:{self.kit.port}/#{code}", TABLET)
        self.page, self.held = self.gm.page, []
        self.page.wait_for_selector(".welcome")

    def ask(self, path, body=None):
        return self.kit.ask(path, body, TOKEN)

    @property
    def state(self):
        return self.ask("/api/state")

    def send(self, command, **fields):
        """Returns once the tablet has heard of it."""
        view = self.ask("/api/commands", {"id": f"n{next(self._ids)}", "type": command, **fields})

        def has_heard():
            seen = self.gm.view()
            return all(seen[name] == view[name] for name in WATCHED if name in seen.keys() & view)

        eventually(has_heard)

    def new_game(self, kind):
        self.send("new_game", name="Friday", kind=kind)

    def live_event(self):
        view, number = self.gm.view(), next(self._ids)
        if view["kind"] == "dice-table":
            self.send("throw", dice=[{"face": 1 + number % 6}, {"face": 3}])
        else:
            self.send("rename_game", game=view["game"], name=f"Night {number}")

    @contextmanager
    def slow_answers(self, pattern=SLOW):
        """The tablet's requests wait for `answer`."""
        self.page.route(pattern, lambda route: self.held.append(route))
        try:
            yield
        finally:
            self.answer()
            self.page.unroute(pattern)

    def answer(self):
        while self.held:
            self.held.pop(0).continue_()

    def await_request(self):
        eventually(lambda: self.page.evaluate("true") and self.held)

    def field(self, label):
        pattern = re.compile(rf"^{re.escape(label)}($|,)")
        return self.gm.top.get_by_label(pattern).and_(self.page.locator("input, textarea")).first

    def type(self, label, text):
        """Key by key, over what is there. After each key the view changes and late answers come."""
        node = self.field(label).element_handle()
        node.select_text()
        node.focus()
        for end, key in enumerate(text, start=1):
            self.page.keyboard.type(key)
            self.answer()
            self.live_event()
            seen = node.evaluate("(node) => [node.value, node === document.activeElement]")
            assert seen == [text[:end], True]

    def document(self, folder, title):
        listed = next((one for one in self.ask(folder)["documents"] if one["title"] == title), None)
        return listed and self.ask(f"{folder}/{listed['key']}")["document"]

    def cards(self):
        decks = self.ask("/api/cards")["decks"].values()
        return [one for deck in decks for one in deck["cards"] if one["own"]]

    def settings(self):
        """Waits for a kit that is starting again."""

        def read():
            try:
                return self.ask("/api/settings")
            except OSError:
                return None

        return eventually(read)


@pytest.fixture(scope="module")
def shared_bench(tmp_path_factory, browser):
    bench = Bench(tmp_path_factory.mktemp("kit"), browser)
    yield bench
    bench.page.context.close()
    bench.kit.stop()


@pytest.fixture
def bench(shared_bench):
    yield shared_bench
    errors, shared_bench.gm.errors[:] = list(shared_bench.gm.errors), []
    shared_bench.page.evaluate("""() => {
      dispatchEvent(new StorageEvent("storage", { key: "drafts", newValue: "{}", storageArea: localStorage }));
    }""")
    assert errors == []


@dataclass
class Form:
    """`steps` are buttons to tap, a dict of texts to type by label, or something to call."""

    game: str
    steps: list
    saved: Callable
    expected: object
    restarts: bool = False


def hero(bench):
    bench.send("sit", seat=1, player="Barry", cards=BRANNOCH)
    bench.page.locator(".who").click()


def squad(bench):
    kind = {"name": "Rat", "pool": 2, "dp": 2, "wp": 2, "squad": 20}
    bench.send("add_foe", foe={"kind": kind, "heads": 20})
    bench.page.locator(".who").click()


def unfold(words):
    return lambda bench: bench.gm.top.get_by_text(words).first.click()


def enter(label):
    return lambda bench: bench.field(label).press("Enter")


def picked(found, *names):
    return found and [found[name] for name in names]


def own_card(bench, name):
    return next((one["card"] for one in bench.cards() if one["card"]["name"] == name), None)


def saved_rule(bench):
    rule = bench.document(RULES, "Od d")
    return rule and [rule["worth"], *picked(rule["outcomes"][0], "min_score", "alike")]


def saved_scene(bench):
    if not (adventure := bench.document(ADVENTURES, "Go")):
        return None
    scene = adventure["scenes"][-1]
    return [*picked(scene, "minutes", "read_aloud", "deeds"), scene["foes"][0]["count"]]


def saved_foe(bench):
    kinds = [foe["kind"]["kind"] for foe in bench.state["foes"]]
    return [(one["name"], one["dp"], [power["name"] for power in one["powers"]]) for one in kinds]


WORTH = {
    f"Worth of a {face}": text for face, text in enumerate(["-1", "0", "0", "1", "1", "2"], start=1)
}
FORMS = {
    "rule": Form(
        "dice-table",
        [
            *("Change rule", "Copy Two dice", unfold("Dice that it needs")),
            {"Name": "Od d", **WORTH, "Lowest score": "-2", "Groups alike": "1, 1"},
            "Save",
        ],
        saved_rule,
        [[-1, 0, 0, 1, 1, 2], -2, [1, 1]],
    ),
    "pool": Form(
        "dice-table",
        ["Set a pool", {"Dice": "12"}, "Ready"],
        lambda bench: [call["dice"] for call in bench.state["calls"]],
        [12],
    ),
    "formula": Form(
        "dice-table",
        [lambda bench: bench.send("choose_rule", key="any-dice"), {"Formula": "d4!"}, "Roll"],
        lambda bench: [call["title"] for call in bench.state["calls"]],
        ["1d4!"],
    ),
    "saved pool": Form(
        "dice-table",
        ["Set a pool", "Save", {"Its name": "Ax"}, "Save"],
        lambda bench: [saved["name"] for saved in bench.state["saved_calls"]],
        ["Ax"],
    ),
    "total": Form(
        "dice-table",
        ["Key in dice", "Just the total", {"What do the dice come to?": "11"}, "Score it"],
        lambda bench: bench.state["rolls"][0]["total"],
        11,
    ),
    "counter": Form(
        "dice-table",
        ["Counter", "Tokens", {"They are called": "Ki"}, "Rename"],
        lambda bench: bench.state["counter"]["name"],
        "Ki",
    ),
    "card": Form(
        "tiny-epic",
        [
            *("Menu", "Kit and settings", "Own cards", "New card"),
            lambda bench: bench.gm.top.get_by_label("Kind").select_option("Profession"),
            *({"Name": "Ő z", "STR": "2", "Gear": "A\nB"}, "Save"),
        ],
        lambda bench: picked(own_card(bench, "Ő z"), "STR", "gear"),
        [2, ["A", "B"]],
    ),
    "adventure": Form(
        "tiny-epic",
        [
            *("Menu", "Adventures", "Write a new one", {"Adventure's title": "Go"}, "Add scene"),
            {"Minutes": "10", "Read aloud": "A\nb", "Something they may do here": "Hi"},
            *("Add deed", "Add foe", "Ogre"),
            *({"How many, for 5 heroes": "2"}, {"How many, for 3 heroes": "20"}, "Save"),
        ],
        saved_scene,
        [10, "A\nb", ["Hi"], [20, 20, 2, 2]],
    ),
    "encounter": Form(
        "tiny-epic",
        [
            *("Encounters", "Prepare a new one"),
            *({"Name": "Den", "New Area": "Up", "Notes": "a b"}, "Add Area", "Save"),
        ],
        lambda bench: [
            (one["name"], one["notes"], one["areas"][0]["name"])
            for one in bench.state["encounters"]
        ],
        [("Den", "a b", "Up")],
    ),
    "foe and its Power": Form(
        "tiny-epic",
        [
            *("Add foe", unfold("One of your own"), {"Name": "Imp", "DP": "12"}, "Write a Power"),
            *({"Name of the Power": "Nip", "Extra dice": "2"}, "Add the Power", enter("DP")),
        ],
        saved_foe,
        [("Imp", 12, ["Nip"])],
    ),
    "foe's numbers": Form(
        "tiny-epic",
        [squad, "Numbers", {"DP": "11"}, "Change"],
        saved_foe,
        [("Rat", 11, [])],
    ),
    "split": Form(
        "tiny-epic",
        [squad, "Split", {"How many become Singles": "12"}, "Split"],
        lambda bench: [foe["heads"] for foe in bench.state["foes"]].count(1),
        12,
    ),
    "overruling": Form(
        "tiny-epic",
        [squad, unfold("Overrule"), {"Name": "Bo"}, "Rename"],
        lambda bench: bench.state["foes"][0]["name"],
        "Bo",
    ),
    "hero's name": Form(
        "tiny-epic",
        [hero, unfold("Overrule"), {"Hero's name": "Al"}, enter("Hero's name")],
        lambda bench: bench.state["heroes"][0]["name"],
        "Al",
    ),
    "keepsake and note": Form(
        "tiny-epic",
        [
            *(hero, unfold("Keepsakes and notes"), {"A note on Barry": "Hi"}, "Keep"),
            *("Give a keepsake", {"Keepsake's name": "Ax", "A Trait that it gives": "A b"}, "Give"),
        ],
        lambda bench: [
            (one["name"], one["trait"], hero["notes"])
            for hero in bench.state["heroes"]
            for one in hero["keepsakes"]
        ],
        [("Ax", "A b", ["Hi"])],
    ),
    "areas": Form(
        "tiny-epic",
        ["Areas", {"New Area": "Up"}, "Add Area"],
        lambda bench: [area["name"] for area in bench.state["areas"]],
        ["Up"],
    ),
    "seat": Form(
        "tiny-epic",
        ["Seats", {"Seat 2": "Jo"}, enter("Seat 2")],
        lambda bench: bench.state["players"],
        {"2": "Jo"},
    ),
    "game's name": Form(
        "tiny-epic",
        ["Menu", "Games", {"This game": "Ab", "New game": "C"}, "Rename"],
        lambda bench: bench.state["name"],
        "Ab",
    ),
    "new game": Form(
        "tiny-epic",
        ["Menu", "Games", {"New game": "Cd"}, "Start"],
        lambda bench: bench.state["name"],
        "Cd",
    ),
    "finding a card": Form(
        "tiny-epic",
        ["Menu", "Kit and settings", "Own cards", {"Find": "Birch"}],
        lambda bench: bench.page.locator(".card-list b").all_inner_texts(),
        ["Birchkin"],
    ),
    "looking up a word": Form(
        "tiny-epic",
        ["Menu", "Rules", {"Look up": "Daz"}],
        lambda bench: bench.page.locator("dt").first.inner_text(),
        "Dazed",
    ),
    "printing": Form(
        "tiny-epic",
        [
            "Menu",
            "Kit and settings",
            "Own cards",
            {"Find": "B"},
            "Print",
            {"Only these markers": "1, 2"},
            "Save ink",
        ],
        lambda bench: bench.field("Only these markers").input_value(),
        "1, 2",
    ),
    "network camera": Form(
        "dice-table",
        ["Menu", "Camera", "Add a network camera", {"Address": "r:/", "Password": "a b"}],
        lambda bench: [bench.field(label).input_value() for label in ("Address", "Password")],
        ["r:/", "a b"],
    ),
    "duelist": Form(
        "duel",
        [{"Who is in seat 1?": "Jo"}, enter("Who is in seat 1?")],
        lambda bench: bench.state["players"],
        {"1": "Jo"},
    ),
    "settings": Form(
        "tiny-epic",
        [
            *("Menu", "Kit and settings", "Settings and backup"),
            *({"Other names that this kit answers to": "a, b"}, "Save and restart"),
        ],
        lambda bench: bench.settings()["values"]["web"]["hosts"],
        ["a", "b"],
        restarts=True,
    ),
    "settings file": Form(
        "tiny-epic",
        [
            *("Menu", "Kit and settings", "Settings and backup", "The whole file"),
            *({"settings.toml": "# a\n"}, "Save and restart"),
        ],
        lambda bench: bench.settings()["text"],
        "# a\n",
        restarts=True,
    ),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_what_is_typed_is_what_is_saved(bench, form):
    bench.new_game(form.game)
    run = bench.state["run"]
    for step in form.steps:
        if isinstance(step, dict):
            bench.field(next(iter(step))).wait_for()
            with bench.slow_answers():
                for label, text in step.items():
                    bench.type(label, text)
        elif callable(step):
            step(bench)
        else:
            bench.gm.tap(step)
    if form.restarts:
        eventually(lambda: bench.gm.view()["run"] != run)
    eventually(lambda: form.saved(bench) == form.expected)


def test_a_name_typed_on_a_phone_is_the_name_at_the_table(bench, screen):
    bench.new_game("tiny-epic")
    tablet, bench.gm = bench.gm, screen(bench.kit)
    try:
        bench.page = bench.gm.page
        bench.gm.tap("Seat 1")
        bench.type("Your name", "Al")
        bench.gm.tap("Sit down")
        eventually(lambda: bench.state["players"] == {"1": "Al"})
    finally:
        bench.gm, bench.page = tablet, tablet.page


def test_a_note_outlasts_a_late_answer_and_a_closed_menu(bench):
    bench.new_game("tiny-epic")
    bench.gm.tap("Menu")
    bench.type("A note for next time", "Ab")
    with bench.slow_answers():
        bench.gm.tap("Keep")
        bench.await_request()
        bench.field("A note for next time").fill("Cd")
    note = bench.gm.top.get_by_label("Another note")
    expect(note).to_have_value("Cd")
    bench.gm.tap("Close", "Menu")
    bench.field("A note for next time").press("Enter")
    expect(note).to_have_value("")
    past = json.dumps(bench.ask("/api/query", {"type": "previously"}))
    assert '"Ab"' in past
    assert '"Cd"' in past


def test_text_that_is_no_value_is_kept_and_not_saved(bench):
    bench.new_game("dice-table")
    before = bench.ask(RULES)
    bench.gm.tap("Change rule", "Copy Two dice")
    for label, text in [
        *(("Worth of a 1", text) for text in ("-", "", "1,5", "1.5", "1e3", "1001")),
        ("Dice", "two"),
        ("Name", "n" * 41),
    ]:
        good = bench.field(label).input_value()
        bench.field(label).fill(text)
        bench.gm.tap("Save")
        bench.gm.shows(".failure", f"{label}: ")
        expect(bench.field(label)).to_have_value(text)
        bench.field(label).fill(good)
    assert bench.ask(RULES) == before

    # On a page that is not showing, it is the kit that refuses it.
    bench.new_game("tiny-epic")
    bench.gm.tap("Menu", "Adventures", "Write a new one", "1. The Trouble")
    bench.field("Minutes").fill("1,5")
    bench.gm.tap("Title and notes", "Save")
    bench.gm.shows(".failure", "minutes")
    bench.gm.tap("1. The Trouble")
    expect(bench.field("Minutes")).to_have_value("1,5")
    bench.field("Minutes").fill("15")
    bench.field("New Area").fill("Cellar")
    bench.gm.tap("Save")
    bench.gm.shows(".failure", "New Area: Add it")


def test_a_form_shows_its_value_again_once_it_is_sent(bench):
    bench.new_game("tiny-epic")
    bench.gm.tap("Menu", "Games")
    for text in (None, " Night "):
        if text:
            bench.field("This game").fill(text)
        with bench.page.expect_response("**/api/commands"):
            bench.field("This game").press("Enter")
        expect(bench.field("This game")).to_have_value("Night" if text else "Friday")
    bench.send("rename_game", game=bench.state["game"], name="Elsewhere")
    expect(bench.field("This game")).to_have_value("Elsewhere")


def test_a_field_in_use_moves_with_its_part(bench):
    """A tap on an iPad leaves the focus in the field, as a dispatched click does."""
    bench.new_game("dice-table")
    bench.gm.tap("Change rule", "Copy Two dice")
    names = bench.gm.top.get_by_role("textbox", name="Outcome", exact=True)
    names.nth(1).fill("Near")
    bench.gm.top.get_by_role("button", name="Remove outcome 1").dispatch_event("click")
    bench.page.keyboard.type("ly")
    bench.gm.tap("Save")
    rule = eventually(lambda: bench.document(RULES, "Two dice (copy)"))
    assert [outcome["name"] for outcome in rule["outcomes"]] == ["Nearly", "miss"]


def test_a_foe_that_is_not_added_yet_outlasts_back_and_can_be_discarded(bench):
    bench.new_game("tiny-epic")
    bench.gm.tap("Encounters", "Prepare a new one", "Add foe")
    unfold("One of your own")(bench)
    bench.field("DP").fill("7")
    for left in (2, 1):
        bench.page.go_back()
        expect(bench.page.locator("dialog")).to_have_count(left)
    bench.gm.tap("Close", "Add foe")
    unfold("One of your own")(bench)
    expect(bench.field("DP")).to_have_value("7")
    bench.gm.tap("Discard", "Discard")
    expect(bench.field("DP")).to_have_value("3")


def test_a_picture_that_comes_late_undoes_no_typing(bench, tmp_path):
    Image.new("RGB", (600, 600), "teal").save(tmp_path / "teal.png")
    bench.new_game("tiny-epic")
    bench.gm.tap("Menu", "Kit and settings", "Own cards", "New card", "Picture")
    with bench.slow_answers(re.compile("/api/pictures")):
        bench.gm.top.locator("input[type=file]").set_input_files(tmp_path / "teal.png")
        eventually(
            lambda: bench.page.title() and any(r.request.method == "POST" for r in bench.held)
        )
        bench.gm.tap("Close")
        bench.field("Name").fill("Teal")
    expect(bench.page.locator(".picture-chooser .upload")).to_be_visible()
    bench.gm.tap("Save")
    assert eventually(lambda: own_card(bench, "Teal"))["emblem"].startswith("own-")


class Editor:
    """One document, of which the tests edit one text."""

    game, other_tab, has_copies = "tiny-epic", (), True

    def __init__(self, bench):
        self.bench = bench


class FileEditor(Editor):
    def _own(self):
        listed = self.bench.ask(self.folder)["documents"]
        return [one for one in listed if one["title"].startswith("Shared")]

    def texts(self):
        documents = (self.bench.ask(f"{self.folder}/{one['key']}") for one in self._own())
        return {one["document"][self.key] for one in documents}

    def write(self, text):
        old = next((one for one in self._own() if one["title"] == "Shared"), None)
        place = f"/{old['key']}?revision={old['revision']}" if old else ""
        self.bench.ask(
            self.folder + place, f'version = 1\n{self.key} = "{text}"\n{self.rest}'.encode()
        )


class RuleEditor(FileEditor):
    game, folder, key, label = "dice-table", RULES, "about", "About"
    rest, taps = 'name = "Shared"', ("Change rule", "Edit Shared")


class AdventureEditor(FileEditor):
    folder, key, label = ADVENTURES, "blurb", "What the players are told first"
    rest = 'title = "Shared"\n[[scenes]]\ntitle = "Inn"'
    taps, other_tab = ("Menu", "Adventures", "Edit Shared"), ("1. Inn", "Title and notes")


class EncounterEditor(Editor):
    label, taps = "Notes", ("Encounters", "Edit Shared")

    def texts(self):
        return {one["notes"] for one in self.bench.state["encounters"]}

    def write(self, text):
        old = [
            {"replaces": "Shared", "revision": one["revision"]}
            for one in self.bench.state["encounters"]
        ]
        encounter = {"name": "Shared", "notes": text, "foes": []}
        self.bench.send("save_encounter", encounter=encounter, **(old[0] if old else {}))


class CardEditor(Editor):
    label, taps = "Gear", ("Menu", "Kit and settings", "Own cards", "Shared")

    def _own(self):
        return [one for one in self.bench.cards() if one["card"]["name"] == "Shared"]

    def texts(self):
        return {one["card"]["gear"][0] for one in self._own()}

    def write(self, text):
        card = {"marker": 290, "name": "Shared", "kind": "Profession", "gear": [text]}
        old = [{"revision": one["revision"]} for one in self._own()]
        self.bench.ask("/api/cards", {"deck": "heroes", "card": card, **(old[0] if old else {})})


class SettingsEditor(Editor):
    label, taps = (
        "Other names that this kit answers to",
        ("Menu", "Kit and settings", "Settings and backup"),
    )
    other_tab, has_copies = ("The whole file", "Common settings"), False

    def texts(self):
        return set(self.bench.settings()["values"]["web"]["hosts"])

    def write(self, text):
        (self.bench.kit.folder / "settings.toml").write_text(f'[web]\nhosts = ["{text}"]\n')


@pytest.mark.parametrize(
    "kind", [RuleEditor, AdventureEditor, EncounterEditor, CardEditor, SettingsEditor]
)
def test_drafts_and_stale_saves(bench, kind):
    gm, page, editor = bench.gm, bench.page, kind(bench)
    field, bar = bench.field(editor.label), page.locator(".editor-bar")

    def reopen():
        page.evaluate("import('/webui/static/core/dialogs.js').then((all) => all.closeAll())")
        gm.tap(*editor.taps)

    def save_after(mine, theirs):
        field.fill(mine)
        editor.write(theirs)
        gm.tap("Save")
        expect(bar).to_contain_text("changed on another screen")
        expect(field).to_have_value(mine)
        assert editor.texts() == {theirs}

    def saving():
        return gm.restarting() if kind is SettingsEditor else nullcontext()

    bench.new_game(editor.game)
    editor.write("first")
    reopen()
    field.fill("dropped")
    gm.tap("Discard", "Discard")
    reopen()
    expect(field).to_have_value("first")

    field.fill("mine")
    for leave in (lambda: gm.tap("Close"), lambda: page.keyboard.press("Escape"), page.go_back):
        leave()
        expect(bar).to_have_count(0)
        reopen()
        expect(field).to_have_value("mine")
    for tab in editor.other_tab:
        gm.tap(tab)
        expect(gm.top.get_by_role("button", name=tab)).to_have_attribute("aria-pressed", "true")
    expect(field).to_have_value("mine")
    editor.write("theirs")
    page.reload()
    expect(field).to_have_value("mine")
    gm.tap("Save")
    expect(bar).to_contain_text("changed on another screen")
    assert editor.texts() == {"theirs"}
    for size in ((390, 844), TABLET):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        gm.is_usable(f"stale-{kind.__name__}-{size[0]}")

    # What is typed while the kit answers is a draft of the revision that it answers with.
    with saving(), bench.slow_answers():
        gm.tap("Keep mine")
        bench.await_request()
        field.fill("newer")
    gm.was_told("not what you typed since")
    expect(field).to_have_value("newer")
    assert editor.texts() == {"mine"}
    with saving():
        gm.tap("Save")
    eventually(lambda: editor.texts() == {"newer"})
    expect(bar.get_by_role("button", name="Discard")).to_have_count(0)

    reopen()
    save_after("unwanted", "better")
    gm.tap("Load theirs")
    expect(field).to_have_value("better")
    expect(bar).to_contain_text("Saved on the kit")
    if editor.has_copies:
        save_after("one", "another")
        gm.tap("Save as new")
        eventually(lambda: editor.texts() == {"one", "another"})


def test_what_was_deleted_meanwhile_is_saved_as_new(bench):
    editor = EncounterEditor(bench)
    bench.new_game(editor.game)
    editor.write("first")
    bench.gm.tap(*editor.taps)
    bench.field(editor.label).fill("mine")
    bench.send("delete_encounter", name="Shared", revision=bench.state["encounters"][0]["revision"])
    bench.gm.tap("Close", "Go on with Shared")
    expect(bench.field(editor.label)).to_have_value("mine")
    bench.gm.tap("Save")
    bench.gm.shows(".editor-bar", "deleted on another screen")
    bench.gm.tap("Save as new")
    bench.gm.was_told("Shared is saved")
    assert editor.texts() == {"mine"}


def test_the_drafts_of_the_last_release_open(bench):
    """In the shapes that its editors stored."""
    bench.new_game("tiny-epic")
    bench.send("save_encounter", encounter={"name": "Old cave", "foes": []})
    game, rule = bench.state["game"], bench.ask(f"{RULES}/sum")["document"]
    scene = {"id": "a1", "title": "Inn", "picture": None, "read_aloud": "", "notes": ""}
    scene |= {name: [] for name in ("deeds", "areas", "foes", "passages", "feats", "exits")}
    plan = {"version": 1, "title": "Old tale", "blurb": "", "scenes": [scene], "foes": []}
    card = {"marker": "280", "name": "Old card", "kind": "Profession", "STR": "2", "AGI": ""}
    encounter = {"notes": "Kept.", "foes": [], "areas": []}
    old = {
        "rule draft": {"rule": rule | {"name": "Old rule"}},
        "adventure-drafts": {"New x1": {"plan": plan, "revision": None}},
        "unsaved cards": [{"id": "new 1", "deck": "heroes", "card": card, "isNew": True}],
        "encounter-drafts": {
            f"{game} ": encounter | {"name": "Old inn"},
            f"{game} Old cave": encounter | {"name": "Old cave"},
        },
    }
    for key, value in old.items():
        bench.page.evaluate("([key, text]) => localStorage[key] = text", [key, json.dumps(value)])
    bench.page.reload()

    def go_on(title, *taps):
        bench.gm.tap(*taps, f"Go on with {title}", "Save")
        if title == "Old cave":  # that release did not note which revision it was made from
            bench.gm.tap("Keep mine")
        bench.gm.was_told(f"{title} is saved")

    go_on("Old inn", "Encounters")
    go_on("Old cave")
    assert [one["notes"] for one in bench.state["encounters"]] == ["Kept.", "Kept."]
    go_on("Old card", "Close", "Menu", "Kit and settings", "Own cards")
    assert picked(own_card(bench, "Old card"), "marker", "STR") == [280, 2]
    bench.new_game("tiny-epic")
    go_on("Old tale", "Menu", "Adventures")
    bench.new_game("dice-table")
    go_on("Old rule", "Change rule")
    assert bench.document(ADVENTURES, "Old tale")
    assert bench.document(RULES, "Old rule")


def test_only_the_form_kit_makes_inputs():
    raw = re.compile(
        r"""<(input|textarea|select)\b|["'](input|textarea)["']|contenteditable""", re.I
    )
    folders = [ROOT / "webui", *ROOT.glob("games/*/static")]
    found = {
        path.relative_to(ROOT).as_posix()
        for folder in folders
        for path in [*folder.rglob("*.js"), *folder.rglob("*.html")]
        if "vendor" not in path.parts and raw.search(path.read_text(encoding="utf-8"))
    }
    assert found == {"webui/static/ui/fields.js"}


def test_another_tab_of_the_same_browser_changes_no_open_editor(bench):
    editor = EncounterEditor(bench)
    bench.new_game(editor.game)
    editor.write("first")
    bench.gm.tap(*editor.taps)
    bench.field(editor.label).fill("mine")
    other = bench.page.context.new_page()
    other.goto(f"http://kit.local:{bench.kit.port}/healthz")
    bench.page.evaluate("addEventListener('storage', () => { window.heard = true; })")
    other.evaluate("localStorage.setItem('drafts', '{}')")  # as when it saves or deletes
    bench.page.wait_for_function("() => window.heard")
    other.close()
    bench.gm.shows(".editor-bar", "Not saved yet")
    bench.gm.tap("Save")
    eventually(lambda: editor.texts() == {"mine"})
