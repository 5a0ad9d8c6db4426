"""Checks that each name in an adventure stands for something.

It reads the file's plain data, not the model, so that these problems are told together with those
that keep the model from being built."""

from collections.abc import Collection, Iterator
from typing import Any

from gamekit.toml_files.places import Path, hint, quoted
from games.tiny_epic.adventures.model import PARTY_SIZES
from games.tiny_epic.adventures.pictures import drawings, is_picture
from games.tiny_epic.deck.starter import starter_deck
from games.tiny_epic.rules.glossary import glossary
from games.tiny_epic.rules.ready_feats import FOES_WOUND, REWARDS
from games.tiny_epic.rules.state import MAX_FOES
from games.tiny_epic.rules.terms import SPECIALTIES

Table = dict[str, Any]
Problems = Iterator[tuple[Path, str]]
_MAX_ENTRIES = 100
"""Longer lists are past the limits, which the model says."""


def _tables(parent: Table, key: str, path: Path) -> list[tuple[Path, Table]]:
    entries = parent[key][:_MAX_ENTRIES] if isinstance(parent.get(key), list) else []
    return [((*path, key, n), entry) for n, entry in enumerate(entries) if isinstance(entry, dict)]


def _words(table: Table, key: str) -> list[str]:
    values = table[key][:_MAX_ENTRIES] if isinstance(table.get(key), list) else [table.get(key)]
    return [value.strip() for value in values if isinstance(value, str) and value.strip()]


def _names(tables: list[tuple[Path, Table]], key: str) -> list[str]:
    return list(dict.fromkeys(word for _, table in tables for word in _words(table, key)))


def _known(path: Path, table: Table, key: str, right: Collection[str], what: str) -> Problems:
    for word in _words(table, key):
        if word not in right:
            yield (*path, key), f"{quoted(word)} is not {what}.{hint(word, right)}"


def _distinct(tables: list[tuple[Path, Table]], key: str) -> Problems:
    seen = set()
    for path, table in tables:
        for word in _words(table, key):
            if word in seen:
                yield (*path, key), f"{quoted(word)} is used twice. Give each its own."
            seen.add(word)


def broken_references(data: Table) -> Problems:
    scenes, own_foes = _tables(data, "scenes", ()), _tables(data, "foes", ())
    uploads = data["pictures"] if isinstance(data.get("pictures"), dict) else {}
    titles, deeds = _names(scenes, "title"), _names(scenes, "deeds")
    kinds = [*_names(own_foes, "name"), *(foe.name for foe in starter_deck().foes)]
    yield from _distinct(scenes, "title")
    yield from _distinct(own_foes, "name")
    for path, foe in own_foes:
        yield from _distinct(_tables(foe, "powers", path), "name")
    for name, url in list(uploads.items())[:_MAX_ENTRIES]:
        if isinstance(url, str) and not is_picture(url):
            yield ("pictures", name), "It is not a JPEG, PNG or WebP picture as a data: URL."
    for path, table in [((), data), *scenes]:
        yield from _known(path, table, "picture", [*uploads, *drawings()], "a picture")
    for path, scene in scenes:
        for deed in _words(scene, "deeds"):
            if deed in REWARDS or deed.startswith(FOES_WOUND):
                yield (
                    (*path, "deeds"),
                    f"{quoted(deed)} is a rule word. Give the deed another name.",
                )
        yield from _ground(path, scene, kinds)
        yield from _feats(path, scene, deeds)
        yield from _parts(path, scene, titles, deeds)


def _ground(path: Path, scene: Table, kinds: list[str]) -> Problems:
    areas, foes = _tables(scene, "areas", path), _tables(scene, "foes", path)
    names = _names(areas, "name")
    yield from _distinct(areas, "name")
    for place, area in areas:
        yield from _known(place, area, "links", names, "an Area of this scene")
    for place, foe in foes:
        yield from _known(place, foe, "kind", kinds, "one of this file's foes, or in the bestiary")
        yield from _known(place, foe, "area", names, "an Area of this scene")
    for size in range(len(PARTY_SIZES)):
        counts = [foe.get("count", 1) for _, foe in foes]
        numbers = [n[size] if isinstance(n, list) and len(n) > size else n for n in counts]
        if (total := sum(n for n in numbers if isinstance(n, int))) > MAX_FOES:
            yield (*path, "foes"), f"There are {total}, and the limit is {MAX_FOES}. Use Squads."
            return


def _feats(path: Path, scene: Table, deeds: list[str]) -> Problems:
    feats = _tables(scene, "feats", path)
    foes = [FOES_WOUND + kind for kind in _names(_tables(scene, "foes", path), "kind")]
    yield from _distinct(feats, "name")
    for place, feat in feats:
        for stat, specialties in SPECIALTIES.items():
            if feat.get("stat") == stat:
                yield from _known(place, feat, "specialty", specialties, f"a Specialty of {stat}")
        yield from _known(place, feat, "helped_by", deeds, "among any scene's deeds")
        for outcome in list(brings)[:8] if isinstance(brings := feat.get("brings"), dict) else ():
            known, what = [*REWARDS, *foes, *deeds], "a deed, or something that a Feat can bring"
            yield from _known((*place, "brings"), feat["brings"], outcome, known, what)


def _parts(path: Path, scene: Table, titles: list[str], deeds: list[str]) -> Problems:
    passages, exits = _tables(scene, "passages", path), _tables(scene, "exits", path)
    feats, foes = _tables(scene, "feats", path), _tables(scene, "foes", path)
    yield from _distinct(passages, "title")
    yield from _distinct(exits, "label")
    for place, part in [(path, scene), *passages, *feats]:
        if "teaches" in part:
            yield from _known(place, part, "teaches", glossary(), "a word of the glossary")
    for place, part in [*foes, *passages, *feats, *exits]:
        for key in ("only_if", "unless", "deed"):
            yield from _known(place, part, key, deeds, "among any scene's deeds")
    for place, way in exits:
        yield from _known(place, way, "to", titles, "the title of a scene")
