"""Adobe's Source fonts, which cover Latin, Greek and Cyrillic."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

Font = Literal["plain", "slanted", "bold", "title"]

_FILES = {
    "plain": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "slanted": ("font_source_sans_pro", "SourceSansPro-It.ttf"),
    "bold": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "title": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}
_WITH_MORE_LETTERS: dict[Font, Font] = {"title": "bold", "slanted": "plain"}


@cache
def _face(name: str) -> TTFont:
    package, file = _FILES[name]
    face = TTFont(name, str(files(package) / "files" / file))
    pdfmetrics.registerFont(face)
    pdfmetrics.registerFontFamily(name)  # paragraphs look a font up by its family
    return face


def load(font: Font) -> str:
    """The name by which ReportLab knows it."""
    _face(font)
    return font


def _composed(words: str) -> str:
    """Macs write an accent after its letter, and a PDF would not put the two together."""
    return unicodedata.normalize("NFC", words)


def lacking(words: str, font: Font = "plain") -> list[str]:
    known = _face(load(font)).face.charToGlyph
    return [letter for letter in _composed(words) if not known.get(ord(letter))]


def printable(words: str, font: Font) -> tuple[str, str]:
    """The words as they will be printed, and the face for them."""
    if font in _WITH_MORE_LETTERS and lacking(words, font):
        font = _WITH_MORE_LETTERS[font]
    missing = {ord(letter): "?" for letter in lacking(words, font)}
    return _composed(words).translate(missing), load(font)


@lru_cache(maxsize=4096)
def width(words: str, font: Font) -> float:
    """At size 1."""
    return float(pdfmetrics.stringWidth(*printable(words, font), 1))
