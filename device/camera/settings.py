"""The camera's part of the settings. Free of OpenCV."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field


class CameraSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    source: Annotated[str, Field(pattern=r"^(pi|none|usb:[0-9]{1,3})$")] | None = None
    """It takes the place of `OVERTABLE_CAMERA`, but not of `--camera`."""
    mains_hz: Literal[50, 60] = 50
    full_size: bool = False
    """Every pixel of the sensor, for a big table. Half its width shows the same view."""

    @property
    def flicker_us(self) -> int:
        """A lamp flickers twice in each cycle of the mains."""
        return 500_000 // self.mains_hz
