"""The evidence as the judge takes it: numbers for each finding, and for each pair of findings."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Array
from vision.dice.findings import Finding, perspective_of
from vision.dice.kinds import Kind
from vision.dice.located import apart
from vision.dice.numerals import NOT_A_NUMERAL, PIPPED
from vision.dice.perspective import Leaning
from vision.dice.shapes import D4, D6, D20

CHANCES, MEASURES, PAIR_FEATURES = 21, 29, 11
"""A finding's row has the networks' chances as log odds, then the other measures."""
NETWORK_COLUMNS = (slice(0, 3), slice(3, 5), slice(8, 14))
"""What the finder, the close look and the look at kinds each say that it is."""


def _chances(one: Finding) -> list[float]:
    """A look that was not taken is stood in for by what the others made plain."""
    found, pips, kind, number = one.found, one.pips, one.kind, one.number
    by_pips = [0.0, 0.5, 0, 0, 0]
    if pips:
        face = float(pips.odds[pips.face]) / (pips.is_die + 1e-6)
        by_pips = [pips.is_die, face, pips.obstructed, pips.stacked, pips.steep]
    by_kind = [0.0, 1, 0, 0, 0, 0, 0]
    if kind:
        by_kind = [*kind.odds[: Kind.D4].tolist(), kind.polyhedral, kind.obstructed]
    by_number = [0.0] * 6
    if number and kind:
        marks = number.odds.mean(axis=0)
        fits, shape = number.support / (number.support + 1), float(kind.odds[Kind.D4 :].max())
        by_number = [number.chance, fits, marks[PIPPED], marks[NOT_A_NUMERAL], one.top_chance]
        by_number.append(1 - kind.polyhedral + shape)
    return [found.belief, found.pips, found.polyhedral, *by_pips, *by_kind, *by_number]


def _measures(one: Finding, lean: Array, width: int, height: int) -> list[float]:
    look, pips, kind, number = one.best, one.pips, one.kind, one.number
    face = pips.face if pips else 0
    fit = float(one.fits[face - 1])
    rival = max(fits for at, fits in enumerate(one.fits.tolist(), 1) if at != face)
    x, y = (look.x - width / 2) / max(width, height), (look.y - height / 2) / max(width, height)
    lean_x, lean_y = lean.tolist()
    return [
        one.found.inferred,
        kind is not None,
        face == 1,
        face == 2,
        3 * fit,
        5 * min(fit - rival, 0.2),
        4 * min(apart(look, one.found), 0.5),
        4 * min(apart(pips, kind), 0.5) if pips and kind else 0,
        3 * min(abs(math.log(pips.size / kind.size)), 0.7) if pips and kind else 0,
        3 * min(abs(math.log(look.size / one.found.size)), 0.7),
        bool(number and number.shape == D4),
        bool(number and number.shape == D6),
        bool(number and number.shape == D20),
        bool(number and number.face in (6, 9)),
        2 * math.log(min(max(look.size, 16), 48) / 48),
        4 * max(look.size / min(width, height) - 0.35, 0),
        3 * min(max(0.75 - min(look.x, look.y, width - look.x, height - look.y) / look.size, 0), 1),
        3 * math.hypot(lean_x, lean_y),
        3 * abs(lean_x),
        3 * lean_y,
        8 * (lean_x * x + lean_y * y),
    ]


def features(
    findings: Sequence[Finding], width: int, height: int, earlier: Sequence[Leaning] | None = None
) -> tuple[Array, Array]:
    """A row for each finding; and for each, a row on how every other lies to it. A photo has no
    `earlier` dice, not even an empty list of them."""
    flat = perspective_of(findings, max(width, height), earlier or ())
    leans = np.array([one.lean for one in findings])
    chances = np.array([_chances(one) for one in findings]).clip(0, 1)
    measures = np.array(
        [_measures(one, lean, width, height) for one, lean in zip(findings, leans, strict=True)]
    )
    count = len(findings)
    company = flat.company[:count]
    agreement, expected = flat.agreements(leans), flat.leans[:count]
    stray, known = np.hypot(*(leans - expected).T).clip(0, 1), company.clip(0, 1)
    settled = company.clip(0, 4) / 4
    by_company = [
        known,
        2 * settled,
        2 * agreement,
        3 * stray * known,
        3 * stray * settled,
        3 * np.hypot(*expected.T) * known,
        # With no company, only the kind of camera says whether it looks from above.
        2 * (1 - known) * (earlier is not None),
        3 * (1 - known) * np.hypot(*leans.T),
    ]
    log_odds = np.log((chances + 2e-3) / (1.002 - chances)) / 3
    own = np.column_stack([log_odds, measures, *by_company])
    return own.astype(np.float32), _pairs(findings, leans @ (1, 1j))


def _pairs(findings: Sequence[Finding], leans: Array) -> Array:
    looks = [one.best for one in findings]
    places, sizes = np.array([complex(k.x, k.y) for k in looks]), np.array([k.size for k in looks])
    to_other = places - places[:, None]
    away = np.abs(to_other) / np.maximum(sizes, sizes[:, None])
    larger = np.log(sizes / sizes[:, None]).clip(-1.5, 1.5)
    bodies = places - leans * sizes / 2
    colours = np.array([one.colour for one in findings])
    faces = np.array([one.pips.face if one.pips else 0 for one in findings])
    columns = [
        np.exp(-((away / 0.4) ** 2)),
        np.exp(-((away / 0.8) ** 2)),
        np.exp(-((away / 1.6) ** 2)),
        2 * larger,
        2 * np.abs(larger),
        np.exp(-((larger / 0.15) ** 2)),
        2 * np.abs(leans - leans[:, None]),
        np.exp(-((np.abs(bodies - places[:, None]) / sizes / 0.7) ** 2)),  # this is on the other
        np.exp(-((np.abs(bodies - bodies[:, None]) / sizes / 0.5) ** 2)),  # two faces of one die
        np.exp(-4 * np.abs(colours - colours[:, None]).max(axis=2)),
        (faces != faces[:, None]) * (away < 0.5),
    ]
    return np.stack(columns, axis=2).astype(np.float32)
