"""Cuts the cards' typefaces down for screens, into `printing/art/fonts`. Needs `fonttools[woff]`.

Their licence reserves the name Source, so the subsets go by another.
"""

from importlib.resources import files

from fontTools import subset
from fontTools.ttLib import TTFont

from printing.drawings import FOLDER

FACES = {
    "plain": ("font_source_sans_pro", "SourceSansPro-Regular.ttf", "Overtable Sans", 400),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf", "Overtable Sans", 700),
    "title": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf", "Overtable Serif", 700),
}
RANGES = {
    "": "U+20-7E, U+A0-FF, U+2013-2014, U+2018-201E, U+2022, U+2026, U+2190-2193, U+2212, U+2713",
    "-extended": "U+100-24F, U+1E00-1EFF",
    "-greek-cyrillic": "U+370-3FF, U+400-4FF",
}
"""A browser fetches only the parts whose letters a page uses."""
_NAMING = (1, 3, 4, 6)


def main() -> None:
    out, rules, licences = FOLDER / "fonts", [], {}
    out.mkdir(exist_ok=True)
    for name, (package, file, family, weight) in FACES.items():
        licences[package] = (files(package) / "files" / "LICENSE.txt").read_text("utf-8")
        for part, letters in RANGES.items():
            font = TTFont(str(files(package) / "files" / file), recalcTimestamp=False)
            cutter = subset.Subsetter(subset.Options(hinting=False, layout_features=["kern"]))
            cutter.populate(unicodes=subset.parse_unicodes(letters))
            cutter.subset(font)
            if len(font.getBestCmap() or ()) < 20:
                continue  # this face lacks that script
            for record in font["name"].names:
                if record.nameID in _NAMING:
                    record.string = f"{family.replace(' ', '')}-{weight}"
            font.flavor = "woff2"
            font.save(out / f"{name}{part}.woff2")
            rules.append(
                f'@font-face {{ font-family: "{family}"; font-weight: {weight}; font-display: swap;'
                f' src: url("{name}{part}.woff2") format("woff2"); unicode-range: {letters}; }}\n'
            )
    (out / "fonts.css").write_text("".join(rules))
    (out / "LICENSE.txt").write_text("\n\n".join(licences.values()), "utf-8")


if __name__ == "__main__":
    main()
