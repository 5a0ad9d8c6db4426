"""The Wi-Fi network that the kit makes where it finds none, if `overtable-setup` added one."""

import logging
from pathlib import Path

from pydantic import BaseModel

INSTALLED = Path("/etc/overtable/hotspot.json")
_log = logging.getLogger(__name__)


class Hotspot(BaseModel):
    name: str
    password: str
    address: str
    """Where phones on the hotspot find the kit."""


def installed_hotspot(path: Path = INSTALLED) -> Hotspot | None:
    try:
        return Hotspot.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        _log.warning("%s can't be read, so the join sheet has no Wi-Fi code: %s", path, error)
        return None
