"""The default panel as the build guide wires it, worked and watched through its pins alone."""

from gpiozero.pins.mock import MockFactory, MockPin

from device.panel.controller import Panel
from device.panel.settings import PanelSettings
from overtable.panel import TablePanel
from tests.kits import settle

BUTTONS = {"seat1": 5, "seat2": 6, "seat3": 13, "seat4": 19, "seat5": 26, "seat6": 16, "next": 20, "back": 21}  # fmt: skip
TURN_LEDS = {1: 17, 2: 27, 3: 22, 4: 23, 5: 24, 6: 25, "gm": 12}
DATA, CLOCK, LATCH, ENABLE = 10, 11, 8, 4
LOOKS = {
    "dark": ".",
    "steady": "#",
    "dipping": "#####.",
    "blinking": "###...",
    "winking": "#.........",
    "waving": "##########..........",
    "heartbeat": "#.#.................",
    "flickering": "#.",
    "ready": "#" + "." * 49,
    "three winks": "#..#..#.............",
    "three dips": "#############.##.##.",
}


class Chips:
    """Three 74HC595s, as their datasheet has them. They wake with every output set."""

    def __init__(self):
        self.shifted, self.latched = [True] * 24, [True] * 24
        self.levels, self.shown = {}, []

    def changed(self, pin, level):
        self.levels[pin] = level
        if level and pin == CLOCK:
            self.shifted = [self.levels.get(DATA, False), *self.shifted[:-1]]
        if level and pin == LATCH:
            self.latched = self.shifted
        if self.shown[-1:] != [self.outputs]:
            self.shown.append(self.outputs)

    @property
    def outputs(self):
        return [bit and not self.levels.get(ENABLE, True) for bit in self.latched]

    def of_seat(self, seat):
        first = 8 * ((seat - 1) // 2) + (1 if seat % 2 else 4)
        return self.outputs[first : first + 3]


def wired_pins(chips):
    class Pin(MockPin):
        def _change_state(self, level):
            if chips and self._number == ENABLE and self.function == "input":
                level = True  # the 10 kΩ pull-up
            if (changed := super()._change_state(level)) and chips:
                chips.changed(self._number, level)
            return changed

    return MockFactory(pin_class=Pin)


class BenchTop:
    def __init__(self, table, clock, settings=None, with_chips=True):
        self.table, self.clock, self.shutdowns, self.refusal = table, clock, 0, None
        self.chips = Chips() if with_chips else None
        self.pins = wired_pins(self.chips)
        self.panel = Panel(settings or PanelSettings(), self.pins, clock)
        self.joined = TablePanel(table, self.panel, self._shut_down, "", True)
        self.wait(0)

    def _shut_down(self):
        self.shutdowns += 1
        return self.refusal

    def close(self):
        self.joined.close()
        self.panel.close()

    def wait(self, seconds):
        self.clock.now += seconds
        self.panel.step()
        game = settle(self.table)
        self.panel.step()
        return game

    def down(self, *buttons):
        for button in buttons:
            self.pins.pin(BUTTONS[button]).drive_low()
        self.wait(0)

    def up(self, *buttons):
        for button in buttons:
            self.pins.pin(BUTTONS[button]).drive_high()
        return self.wait(0)

    def tap(self, *buttons, after=1, held=0.1):
        self.wait(after)
        self.down(*buttons)
        self.wait(held)
        return self.up(*buttons)

    def hold(self, *buttons, seconds=1.5):
        return self.tap(*buttons, held=seconds)

    def levels(self):
        levels = {led: self.pins.pin(pin).state for led, pin in TURN_LEDS.items()}
        for seat in range(1, 7) if self.chips else ():
            levels |= {(seat, at): lit for at, lit in enumerate(self.chips.of_seat(seat), 1)}
        return levels

    def film(self, seconds):
        """Each LED's level in each tenth of a second from now."""
        self.wait(0)
        frames = []
        for _ in range(round(seconds * 10)):
            frames.append(self.levels())
            self.clock.now += 0.1
            self.panel.step()
        return {led: "".join(".#"[frame[led]] for frame in frames) for led in frames[0]}

    def looks(self):
        """Once any flash is over: the turn LEDs that are not dark, and each seat's three Heroics."""
        self.wait(0)
        self.wait(3)
        looks = {
            led: next((look for look, beats in LOOKS.items() if film in beats * 60), film)
            for led, film in self.film(5).items()
        }
        turns = {led: looks[led] for led in TURN_LEDS if looks[led] != "dark"}
        marks = {"steady": "#", "dark": ".", "blinking": "*"}
        heroics = [
            [marks[looks.get((seat, at), "dark")] for at in (1, 2, 3)] for seat in range(1, 7)
        ]
        return turns, " ".join(map("".join, heroics))
