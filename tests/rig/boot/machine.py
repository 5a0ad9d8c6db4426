"""The emulated machine. It is reached only through two ports that qemu forwards on loopback."""

import socket
import subprocess
import time
from contextlib import suppress

_SHELL_PORT = 2323


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(check, seconds=900):
    """Retries until `check` gives something true. A refused connection counts as not yet."""
    deadline = time.monotonic() + seconds
    while True:
        with suppress(OSError):
            if found := check():
                return found
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(2)


class Machine:
    """Runs on a fresh copy of the image in `folder`, with `package` on its second disk."""

    def __init__(self, folder, package):
        self._folder, self.console = folder, folder / "console.log"
        self.web_port, self.shell_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.web_port}"
        copy = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", "disk.img", "run.img"]
        subprocess.run(copy, cwd=folder, check=True)
        pack = ["tar", "-cf", folder / "package.tar", "-C", package.parent, package.name]
        subprocess.run(pack, check=True)

    def power_on(self):
        ports = {self.web_port: 80, self.shell_port: _SHELL_PORT}
        forwards = ",".join(f"hostfwd=tcp:127.0.0.1:{ours}-:{its}" for ours, its in ports.items())
        options = {
            "-machine": "virt",
            "-cpu": "cortex-a72",
            "-m": "2G",
            # The guest's clock counts instructions, so its timeouts hold on a slow or busy host.
            "-icount": "shift=0",
            "-dtb": "pi.dtb",
            "-kernel": "vmlinuz",
            "-initrd": "initrd.img",
            "-append": "console=ttyAMA0 quiet panic=1 mitigations=off net.ifnames=0",
            "-netdev": f"user,id=rig,restrict=on,{forwards}",
            "-device": "virtio-net-pci,netdev=rig,romfile=",
            "-display": "none",
            "-serial": f"file:{self.console}",
        }
        disks = ["file=run.img,if=virtio", "file=package.tar,if=virtio,format=raw,readonly=on"]
        arguments = [part for option in options.items() for part in option]
        arguments += [part for disk in disks for part in ("-drive", disk)]
        self.qemu = subprocess.Popen(
            ["qemu-system-aarch64", "-no-reboot", *arguments],
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
        )
        wait_for(lambda: self._send("echo up", 20))

    def pull_the_plug(self):
        self.qemu.kill()
        self.qemu.wait()

    def run(self, script):
        """Runs a bash script as root in the guest, and returns what it prints."""
        answer = self._send(f"(set -e\n{script}\n) </dev/null 2>&1; echo status $?", 1800)
        printed, _, status = answer.rpartition("status ")
        assert status == "0\n", f"{script}\n{answer}"
        return printed.strip()

    def _send(self, script, seconds):
        with socket.create_connection(("127.0.0.1", self.shell_port), seconds) as shell:
            shell.sendall(f"{script}\nexit\n".encode())
            return shell.makefile().read()
