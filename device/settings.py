"""The camera's and the panel's part of the settings."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Seat = Literal["seat1", "seat2", "seat3", "seat4", "seat5", "seat6"]
Pin = Annotated[int, Field(ge=2, le=27)]
"""BCM numbers. 0 and 1 belong to the HAT EEPROM."""


class CameraSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")
    mains_hz: Literal[50, 60] = 50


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

    @model_validator(mode="after")
    def _no_pin_twice(self) -> Self:
        users: dict[int, str] = {}
        for part, pins in (("button", self.buttons.items()), ("LED", self.leds.items())):
            for name, pin in pins:
                if pin in users:
                    raise ValueError(
                        f"pin {pin} is given to both {users[pin]} and the {name} {part}"
                    )
                users[pin] = f"the {name} {part}"
        return self
