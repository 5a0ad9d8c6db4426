"""What can be checked without root. tests/rig/ runs the installer."""

import configparser
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from overtable.signals import GRACE_S
from tests.kits import ROOT

UNITS = sorted((ROOT / "systemd").glob("*.service"))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(scope="module")
def service():
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(ROOT / "systemd/overtable.service")
    return unit["Service"]


def verify(text, path):
    # The program must exist. Without the option, a misspelt key is only a warning.
    path.write_text(text.replace("/opt/overtable/venv/bin/overtable", sys.executable))
    command = ["systemd-analyze", "verify", "--recursive-errors=no", "--man=no", path]
    return subprocess.run(command, capture_output=True, text=True)


@linux_only
@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: unit.name)
def test_systemd_accepts_the_unit_and_would_not_accept_a_slip(unit, tmp_path):
    done = verify(unit.read_text(), tmp_path / unit.name)
    assert done.returncode == 0, done.stderr
    assert verify(unit.read_text().replace("Restart=", "Restrat="), tmp_path / unit.name).returncode


def test_the_kit_is_watched_and_restarted(service):
    assert (service["Type"], service["Restart"], service["User"]) == (
        "notify",
        "always",
        "overtable",
    )
    assert int(service["WatchdogSec"]) > 0
    assert GRACE_S < 3 < int(service["TimeoutStopSec"])


def test_lgpio_has_a_working_directory_that_it_can_write(service):
    assert service["WorkingDirectory"] == f"/run/{service['RuntimeDirectory']}"
    assert (
        f"data=/var/lib/{service['StateDirectory']} " in (ROOT / "systemd/install.sh").read_text()
    )


def test_the_sandbox_leaves_the_camera_and_the_pins_within_reach(service):
    hiding = ["PrivateDevices", "DeviceAllow", "DevicePolicy", "ProtectClock", "ProcSubset"]
    assert [key for key in [*hiding, "PrivateUsers", "SupplementaryGroups"] if key in service] == []
    assert {"AF_NETLINK", "AF_UNIX"} <= set(service["RestrictAddressFamilies"].split())
    assert (service["ProtectSystem"], service["NoNewPrivileges"]) == ("strict", "yes")


@pytest.mark.parametrize(
    ("devices", "comes_up"),
    [
        ("wifi:connected ethernet:unavailable", False),
        ("wifi:disconnected ethernet:connected", False),
        ("wifi:disconnected ethernet:unavailable loopback:connected bridge:connected", True),
        ("wifi:connecting", True),
    ],
)
def test_the_hotspot_comes_up_only_where_there_is_no_network(devices, comes_up):
    unit = (ROOT / "systemd/overtable-hotspot.service").read_text()
    script = re.search(r"^ExecStart=/bin/sh -c '(.*)'$", unit, re.M)[1]
    stand_ins = f"""
    sleep() {{ :; }}
    nmcli() {{ if [ $1 = connection ]; then echo "$@"; else printf '%s\\n' {devices}; fi; }}
    """
    said = subprocess.check_output(["sh", "-c", stand_ins + script], text=True)
    assert said == "connection up id overtable-hotspot\n" * comes_up


def test_pip_is_asked_for_nothing_that_breaks_apts_picamera2():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = {need.name: need.specifier for need in map(Requirement, project["dependencies"])}
    assert [name for name in needs if re.search("opencv|picamera|lgpio", name)] == [
        "opencv-python-headless"
    ]
    versions = ["4.6.0.66", "4.10.0.84", "4.11.0.86", "4.12.0.88", "5.1.0.95"]
    assert list(needs["opencv-python-headless"].filter(versions)) == versions[1:3]
    assert all(version in needs["numpy"] for version in ("1.24.2", "2.2.4"))
    assert "2.0.1" not in needs["gpiozero"]
