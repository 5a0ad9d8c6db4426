import threading
from contextlib import closing

from device.panel.controller import Panel
from device.panel.pins import mock_pins
from device.panel.settings import PanelSettings


def test_leds_are_shown_and_the_panel_closes_while_a_handler_waits_for_a_lock():
    lock, waiting = threading.Lock(), threading.Event()

    def on_gesture(gesture):
        waiting.set()
        with lock:
            pass

    def use_panel():
        panel.show({"gm": "#"})
        seen.append(panel.levels_after(set(), 30)["gm"])
        panel.close()

    seen = []
    with closing(Panel(PanelSettings(), mock_pins())) as panel, lock:
        panel.start(on_gesture, lambda troubles: None)
        panel.wiring.buttons["next"].pin.drive_low()
        assert waiting.wait(30)
        (user := threading.Thread(target=use_panel, daemon=True)).start()
        user.join(30)
        assert (user.is_alive(), seen) == (False, [True])
