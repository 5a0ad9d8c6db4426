"""An evening on the emulated machine, from install to shutdown. boot.sh runs it."""

import io
import itertools
import json
import sys
import threading
import traceback
import zipfile
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from tests.released.client import FIXTURES, Device
from tests.released.commands import BRANNOCH, WREN
from tests.released.routes import corrected_roll
from tests.rig.boot.machine import Machine, wait_for

PINS = "/sys/devices/platform/gpio-sim/gpiochip*"
SEAT_1_BUTTON, SEAT_1_LED, SEAT_2_LED, SPARE_PIN = 5, 17, 27, 18
KIT_PID = "$(systemctl show --value -p MainPID overtable)"
FREEZE_THREAD = """
import ctypes, os, sys
thread, ptrace = int(sys.argv[1]), ctypes.CDLL(None).ptrace
SEIZE, INTERRUPT, ALL_THREADS = 0x4206, 0x4207, 0x40000000
assert ptrace(SEIZE, thread, 0, 0) == ptrace(INTERRUPT, thread, 0, 0) == 0
while os.WIFSTOPPED(os.waitpid(thread, ALL_THREADS)[1]): pass
"""
IDLE_COST = """
import os, pathlib, sys, time
def read():
    threads = pathlib.Path(f"/proc/{sys.argv[1]}/task").iterdir()
    return {one.name: [int(n) for n in (one / "schedstat").read_text().split()] for one in threads}
time.sleep(3)
# An idle guest's timers fire late, by the host's clock. A busy one's are exact.
os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
before, end = read(), time.monotonic() + 2
while time.monotonic() < end: pass
after = read()
ns, _, wakes = (sum(after[t][i] - before[t][i] for t in before.keys() & after.keys()) for i in range(3))
print(f"{wakes / 2:.0f} wake-ups and {ns / 2e6:.1f} million instructions a second")
"""


def idle_cost(machine):
    """Of the game's process. The guest's clock runs a nanosecond for each instruction."""
    return machine.run(f"python3 - {KIT_PID} <<'END'{IDLE_COST}END")


def press(machine, pin):
    pull = f"{PINS}/sim_gpio{pin}/pull"
    machine.run(f"sleep 1; echo pull-down > {pull}; sleep 0.2; echo pull-up > {pull}")


def restart_in_process(machine, gm, path, body):
    pid, run = machine.run(f"echo {KIT_PID}"), gm.view()["run"]
    gm.ask(path, body)

    def restarted():
        with gm.open("/api/state") as answer:
            return answer.status == 200 and json.load(answer)["run"] != run

    wait_for(restarted)
    assert machine.run(f"echo {KIT_PID}") == pid


def save_settings(machine, gm, text):
    revision = gm.ask("/api/settings")["revision"]
    restart_in_process(machine, gm, "/api/settings", {"revision": revision, "text": text})


def apt_installs_and_starts_the_kit(machine, gm):
    said = machine.run("cd /tmp && tar -xf /dev/vdb && apt install -y ./overtable_*.deb")
    assert "Overtable is running" in said, said
    assert gm.ask("/api/pair", {})["role"] == "gm"
    for seat, cards in enumerate((BRANNOCH, WREN), start=1):
        gm.send("sit", seat=seat, player=f"Player {seat}", cards=cards)


def setup_keeps_the_game(machine, gm):
    machine.run("overtable-setup --camera none --hotspot-password kitchen-lamp")
    assert len(gm.view()["heroes"]) == 2


def the_sandbox_lets_the_kit_work(machine, gm):
    photo, label = corrected_roll()
    roll = gm.ask("/api/photo", photo)["rolls"][0]
    assert roll["faces"] == label["read"]
    assert gm.download(f"/api/photos/{roll['photo']}.jpg", "image/jpeg")
    gm.ask("/api/cards/import?name=own.csv", (FIXTURES / "heroes-v1.csv").read_bytes())
    assert gm.download("/api/print/heroes.pdf?markers=100", "application/pdf")
    assert gm.view()["troubles"] == []
    in_sandbox = f"nsenter --mount --target {KIT_PID}"
    machine.run(f"if {in_sandbox} touch /usr/lib/overtable/x; then exit 1; fi")


def a_press_through_lgpio_passes_the_turn(machine, gm):
    def lit(pin):
        return machine.run(f"cat {PINS}/sim_gpio{pin}/value") == "1"

    assert gm.send("take_turns", on=True)["turn"]["name"] == "Player 1"
    wait_for(lambda: lit(SEAT_1_LED), 60)
    press(machine, SEAT_1_BUTTON)
    wait_for(lambda: gm.view()["turn"]["name"] == "Player 2", 60)
    wait_for(lambda: lit(SEAT_2_LED) and not lit(SEAT_1_LED), 60)
    print("  idle, with buttons:", idle_cost(machine))


def the_tablet_changes_settings(machine, gm):
    save_settings(machine, gm, "[panel]\nbuttons = {}")
    print("  idle, with none:", idle_cost(machine))
    save_settings(machine, gm, f"[panel]\nbuttons = {{ next = {SPARE_PIN} }}")
    turn = gm.view()["turn"]
    press(machine, SPARE_PIN)
    wait_for(lambda: gm.view()["turn"] != turn, 120)
    assert gm.view()["troubles"] == []


def a_backup_is_restored_on_an_empty_kit(machine, gm):
    before, backup = gm.view(), gm.download("/api/backup.zip", "application/zip")
    machine.run("systemctl stop overtable; rm -r /var/lib/overtable; systemctl start overtable")
    assert gm.ask("/api/pair", {})["heroes"] == []
    restart_in_process(machine, gm, "/api/restore", backup)
    after = gm.view()
    assert (after["heroes"], after["history"]) == (before["heroes"], before["history"])
    assert gm.download(f"/api/photos/{before['rolls'][0]['photo']}.jpg", "image/jpeg")
    press(machine, SPARE_PIN)
    wait_for(lambda: gm.view()["turn"] != before["turn"], 120)


def the_watchdog_restarts_a_stuck_game(machine, gm):
    """Only the game's thread is frozen: it is the one that writes most while moves are made."""
    written = f"grep ^syscw /proc/{KIT_PID}/task/*/io"
    before = dict(line.rsplit(":", 1) for line in machine.run(written).splitlines())
    for number in range(10):
        view = gm.send("describe", who=gm.view()["heroes"][0]["id"], name=f"Hero {number}")
    after = dict(line.rsplit(":", 1) for line in machine.run(written).splitlines())
    thread = max(after, key=lambda path: int(after[path]) - int(before.get(path, 0))).split("/")[4]
    machine.run(f"cat >/tmp/freeze.py <<'END'{FREEZE_THREAD}END")
    machine.run(f"systemd-run python3 /tmp/freeze.py {thread}; sleep 3")
    assert gm.view()["run"] == view["run"], "the web server should still answer"
    wait_for(lambda: "Watchdog timeout" in machine.run("sleep 5; journalctl -u overtable"), 300)
    machine.run("until systemctl -q is-active overtable; do sleep 2; done")
    assert gm.view()["run"] != view["run"]
    assert gm.view()["history"] == view["history"]


def a_power_cut_loses_no_acknowledged_move(machine, gm):
    hero, acknowledged = gm.view()["heroes"][0]["id"], []

    def play():
        with suppress(OSError, HTTPException):
            for number in itertools.count():
                gm.send("describe", who=hero, name=f"Move {number}")
                acknowledged.append(f"Move {number}")

    machine.run("sync")  # for the log: journalctl --sync may return before it is written
    (player := threading.Thread(target=play)).start()
    wait_for(lambda: len(acknowledged) >= 20)
    machine.pull_the_plug()
    player.join()
    machine.power_on()
    machine.run("until systemctl -q is-active overtable; do sleep 2; done")
    print("  port 80 answers", machine.run("cut -d. -f1 /proc/uptime"), "guest seconds after boot")
    view = gm.view()
    assert view["recovery"] is None
    if view["heroes"][0]["name"] == f"Move {len(acknowledged)}":  # saved, but never answered
        view = gm.send("undo", entry=view["undo"]["entry"])
    for name in reversed(acknowledged):
        assert view["heroes"][0]["name"] == name
        view = gm.send("undo", entry=view["undo"]["entry"])
    print(f"  {len(acknowledged)} acknowledged moves kept")


def the_log_outlives_a_restart(machine, gm):
    as_the_kit = f"nsenter --mount --target {KIT_PID} setpriv --reuid overtable --init-groups"
    assert "Watchdog timeout" in machine.run(f"{as_the_kit} journalctl --boot=-1 -u overtable")


def the_doctors_report_has_the_log(machine, gm):
    packed = io.BytesIO(gm.download("/api/doctor/report.zip", "application/zip"))
    with zipfile.ZipFile(packed) as report:
        assert any(b"Started overtable" in report.read(name) for name in report.namelist())


def a_radio_joins_the_hotspot_without_power_saving(machine, gm):
    wait_for(lambda: "overtable-hotspot" in machine.run("sleep 5; nmcli connection show -a"), 300)
    said = machine.run("""
        phone=$(nmcli -t -f DEVICE,TYPE,STATE device | sed -n 's/:wifi:disconnected//p')
        nmcli connection add type wifi ifname $phone con-name phone ssid Overtable autoconnect no \
            wifi-sec.key-mgmt wpa-psk wifi-sec.psk kitchen-lamp ipv4.method disabled ipv6.method link-local
        iw dev $phone set power_save on # as a Pi's radio starts
        for own_setting in ignore default; do
            nmcli connection modify phone wifi.powersave $own_setting
            nmcli connection up phone >/dev/null
            iw dev $phone get power_save
        done
        python3 -c 'import urllib.request as u; print(u.urlopen("http://10.42.0.1/healthz").status)'
    """)
    assert said.endswith("Power save: on\nPower save: off\n200"), said


def shut_down_powers_off(machine, gm):
    with suppress(OSError, HTTPException):  # the kit may be stopped before it has answered
        gm.ask("/api/shutdown", {})
    assert machine.qemu.wait(900) == 0
    assert "reboot: Power down" in machine.console.read_text()


STEPS = [
    apt_installs_and_starts_the_kit,
    setup_keeps_the_game,
    the_sandbox_lets_the_kit_work,
    a_press_through_lgpio_passes_the_turn,
    the_tablet_changes_settings,
    a_backup_is_restored_on_an_empty_kit,
    the_watchdog_restarts_a_stuck_game,
    a_power_cut_loses_no_acknowledged_move,
    the_log_outlives_a_restart,
    the_doctors_report_has_the_log,
    a_radio_joins_the_hotspot_without_power_saving,
    shut_down_powers_off,
]


def main(folder, package):
    machine, failed = Machine(Path(folder), Path(package)), 0
    gm = Device(machine, "gm")
    gm.timeout_s = 900
    try:
        machine.power_on()
        for step in STEPS:
            try:
                step(machine, gm)
                print("ok:", step.__name__.replace("_", " "))
            except Exception:
                failed += 1
                print("FAILED:", step.__name__.replace("_", " "), traceback.format_exc())
                if step is STEPS[0]:
                    break
    finally:
        machine.pull_the_plug()
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
