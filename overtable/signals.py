"""SIGTERM and Ctrl-C, which end the kit in time whatever its parts are doing."""

import atexit
import os
import signal
import socket
import threading
import time

GRACE_S = 2.0


def stop_signal() -> threading.Event:
    """Set when the kit is told to stop. If it is still here `GRACE_S` later, it is cut short.

    That loses nothing, since every move is on disk before it is shown. The wait may be for a
    camera process that is wedged in the kernel, and that not even SIGKILL ends.
    """
    stop = threading.Event()
    heard, told = socket.socketpair()

    def listen() -> None:
        with heard, told:
            heard.recv(1)
            stop.set()
            time.sleep(GRACE_S)
            os._exit(0)

    @atexit.register
    def leave() -> None:
        """Python's own tidying up takes seconds on a busy machine, and no thread can cut it short."""
        if stop.is_set():
            os._exit(0)

    # A handler would have to wait for the main thread. The wake-up descriptor does not.
    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    threading.Thread(target=listen, name="stop", daemon=True).start()
    return stop
