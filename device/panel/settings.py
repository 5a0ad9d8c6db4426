"""The panel's part of the settings."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

Seat = Literal["seat1", "seat2", "seat3", "seat4", "seat5", "seat6"]
Pin = Annotated[int, Field(ge=2, le=27)]
"""BCM numbers. 0 and 1 belong to the HAT EEPROM."""

SEATS: tuple[Seat, ...] = get_args(Seat)
HEROICS = 3


def heroic_leds(seat: str) -> list[str]:
    """The names of a seat's Heroic LEDs. Its turn LED has the seat's own name."""
    return [f"{seat}-heroic{number}" for number in range(1, HEROICS + 1)]


def in_words(name: str) -> str:
    """A button's or an LED's name as people say it."""
    if name.startswith("seat"):
        return name.replace("seat", "Seat ").replace("-heroic", " Heroic ")
    return "GM" if name == "gm" else f"GM {name.capitalize()}"


class ShiftRegisterSettings(BaseModel):
    """A chain of 74HC595s, each with the Heroic LEDs of two seats."""

    model_config = ConfigDict(extra="forbid")
    data: Pin = 10
    clock: Pin = 11
    latch: Pin = 8
    enable: Pin | Literal[False] = 4
    """False where /OE is tied to ground."""
    chips: Annotated[int, Field(ge=1, le=3)] = 3

    @property
    def pins(self) -> dict[str, int]:
        pins = {"data": self.data, "clock": self.clock, "latch": self.latch}
        return pins | {"enable": self.enable} if self.enable else pins

    @property
    def outputs(self) -> list[str | None]:
        """The LED on each output, from the first chip's QA on. QB to QG are a chip's legs 1 to 6."""
        pairs = list(zip(SEATS[::2], SEATS[1::2], strict=True))[: self.chips]
        return [
            led
            for odd, even in pairs
            for led in (None, *heroic_leds(odd), *heroic_leds(even), None)
        ]


class PanelSettings(BaseModel):
    """A table given in the settings replaces the default one; what it leaves out is unwired."""

    model_config = ConfigDict(extra="forbid")
    gpiochip: Annotated[int, Field(ge=0)] | None = None
    buttons: dict[Seat | Literal["next", "back"], Pin] = {
        "seat1": 5, "seat2": 6, "seat3": 13, "seat4": 19, "seat5": 26, "seat6": 16, "next": 20, "back": 21,
    }  # fmt: skip
    leds: dict[Seat | Literal["gm"], Pin] = {
        "seat1": 17, "seat2": 27, "seat3": 22, "seat4": 23, "seat5": 24, "seat6": 25, "gm": 12,
    }  # fmt: skip
    heroics: dict[Seat, Annotated[list[Pin], Field(max_length=HEROICS)]] = {}
    """Heroic LEDs on plain pins."""
    shift_register: ShiftRegisterSettings | None = None
    sense_shift_register: bool = True

    @property
    def plain_leds(self) -> dict[str, int]:
        """Every LED that has a pin to itself."""
        leds = {str(name): pin for name, pin in self.leds.items()}
        for seat, pins in self.heroics.items():
            leds.update(zip(heroic_leds(seat), pins, strict=False))
        return leds

    @property
    def may_sense_shift_register(self) -> bool:
        """Whether to probe for a shift register that the settings leave out. Its pins must be free."""
        free = not {pin for _, pin in self._pin_uses()} & set(ShiftRegisterSettings().pins.values())
        return self.sense_shift_register and free and not self.shift_register and not self.heroics

    def _pin_uses(self) -> Iterator[tuple[str, int]]:
        yield from ((f"the {name} button", pin) for name, pin in self.buttons.items())
        yield from ((f"the {name} LED", pin) for name, pin in self.plain_leds.items())
        for name, pin in self.shift_register.pins.items() if self.shift_register else ():
            yield f"the shift register's {name}", pin

    @model_validator(mode="after")
    def _check_no_clashes(self) -> Self:
        users: dict[int, str] = {}
        for user, pin in self._pin_uses():
            if pin in users:
                raise ValueError(f"pin {pin} is given to both {users[pin]} and {user}")
            users[pin] = user
        for led in self.shift_register.outputs if self.shift_register else ():
            if led in self.plain_leds:
                raise ValueError(f"the {led} LED is both on a pin and on the shift register")
        return self
