"""Red, green and blue, each from 0 to 1."""

Colour = tuple[float, float, float]


def colour(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue


def tint(base: Colour, share: float) -> Colour:
    return mix(base, WHITE, share)


def is_ink(paint: Colour) -> bool:
    return max(paint) < 0.2


def is_dark(paint: Colour) -> bool:
    return sum(paint) < 1.5


BLACK, WHITE = colour("000000"), colour("ffffff")
INK, GREY, GOLD = colour("1d1a22"), colour("5c5864"), colour("f2c14e")
NAVY = colour("27405f")
