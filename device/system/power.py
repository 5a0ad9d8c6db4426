"""Shuts the Pi down, so that its SD card is safe when the plug is pulled."""

import os
import subprocess

_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


def may_shut_down() -> bool:
    """Only the installed service does: a kit tried out on a laptop must not switch that off."""
    return os.environ.get("OVERTABLE_APPLIANCE") == "1"


def shut_down() -> str | None:
    """Asks logind, which then stops the kit as usual. Returns the reason if that fails."""
    if not may_shut_down():
        return "only the installed kit shuts its machine down"
    try:
        result = subprocess.run(
            ["busctl", "--allow-interactive-authorization=no", "call", *_LOGIND, "PowerOff", "b", "false"],
            capture_output=True,
            text=True,
            timeout=10,
        )  # fmt: skip
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"the system could not be asked ({error})"
    if result.returncode:
        return f"the system refused ({result.stderr.strip()}); install the package again"
    return None
