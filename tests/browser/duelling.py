"""Starting a duel in the browser, and playing it by touch."""

from tests.browser.screens import TABLET


def side(screen, seat):
    return screen.top.locator(f'[data-seat="{seat}"]')


def tap(screen, seat, *names):
    """On one player's side of the screen."""
    for name in names:
        side(screen, seat).get_by_role("button", name=name).first.click()


def play(screen, card, seat=None):
    tap(screen, seat, "Play a card") if seat else screen.tap("Play a card")
    screen.tap(card)
    screen.no_dialog()


def host(kit, screen, size=TABLET, **options):
    """The device that runs the kit, with a new duel open."""
    device = screen(kit, "/", size, **options)
    device.page.evaluate(
        """async () => (await import("/webui/static/core/commands.js")).enter("/api/pair")"""
    )
    device.send("new_game", name="Friday", kind="duel")
    return device


def sit(phone, seat, player):
    phone.tap(f"Seat {seat}")
    phone.page.get_by_label("Your name").fill(player)
    phone.tap("Sit down")
    phone.no_dialog()


def start(kit, tablet, first, *players):
    """Seats those who have no phone, keeps both hands, and gives `first` the turn."""
    for seat, player in enumerate(players, start=1):
        tablet.send("sit", seat=seat, player=player)
    for seat in (1, 2):
        tablet.send("mulligan", seat=seat)
    if kit.ask("/api/state")["active"] != first:
        end_turn(kit, tablet)


def end_turn(kit, tablet):
    for _ in range(2):
        state = kit.ask("/api/state")
        tablet.send("pass", seat=state["acting"][0], moment=state["moment"])


def champions(kit, seat):
    return [one["id"] for one in kit.ask("/api/state")["seats"][seat - 1]["champions"]]
