"""`settings.toml` in the data folder. It is optional, and so is everything in it."""

import tomllib
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from device.camera.settings import CameraSettings
from device.panel.settings import PanelSettings
from gamekit.errors import Malformed
from gamekit.validation import what_is_wrong
from overtable.errors import CliError
from table.webhooks import WebhookSettings
from webui.services import WebSettings

FILE_NAME = "settings.toml"
MAX_BYTES = 16_000


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")
    version: Literal[1] = 1
    web: WebSettings = WebSettings()
    camera: CameraSettings = CameraSettings()
    panel: PanelSettings = PanelSettings()
    webhooks: list[WebhookSettings] = Field(default=[], max_length=8)


def load_settings(folder: Path) -> Settings:
    path = folder / FILE_NAME
    try:
        with path.open("rb") as file:
            return settings_from(file.read(MAX_BYTES + 1))
    except FileNotFoundError:
        return Settings()
    except OSError as error:
        raise CliError(f"{path}: can't be read: {error.strerror}") from error
    except Malformed as error:
        raise CliError(f"{path}: {error}") from error


def settings_from(given: bytes | dict[str, Any]) -> Settings:
    """From a file's bytes, or from values."""
    try:
        return _parsed(given) if isinstance(given, bytes) else Settings.model_validate(given)
    except (ValueError, RecursionError) as error:
        raise Malformed(" ".join(_cause(error).split())) from error


def _parsed(data: bytes) -> Settings:
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is larger than {MAX_BYTES // 1000} kB")
    tables = _lower_case(tomllib.loads(data.decode("utf-8-sig")))
    if isinstance(version := tables.get("version"), int) and version > Settings().version:
        raise ValueError(f"version {version} is from a newer release of Overtable")
    return Settings.model_validate(tables)


def _lower_case(table: Any) -> Any:
    if isinstance(table, list):
        return [_lower_case(one) for one in table]
    if not isinstance(table, dict):
        return table
    lowered = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise ValueError(f"{key} is given twice")
        lowered[key.lower()] = _lower_case(value)
    return lowered


def _cause(error: Exception) -> str:
    match error:
        case ValidationError():
            fault = error.errors(include_url=False, include_input=False)[0]
            key = ".".join(
                str(part + 1 if isinstance(part, int) else part) for part in fault["loc"]
            )
            wrong = (
                "no such setting" if fault["type"] == "extra_forbidden" else what_is_wrong(fault)
            )
            return f"{key[:100]}: {wrong}"
        case UnicodeDecodeError():
            return "the file is not UTF-8 text: save it as that"
        case RecursionError():
            return "the file is nested too deeply"
    return str(error)
