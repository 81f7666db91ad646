"""How long a game at a table lasts at the usual pace, apart from the visitor's thinking.

    uv run python -m tests.benchmarks.pace URL [GAMES [SEATS]]

URL is a running `uv run durak`. The board's own script plays against the real amateur, under the usual rules,
on a clock that moves only by the pauses that the script asks for. So a busy machine changes nothing. The
visitor lays the first card that fits, and once out watches to the end.
"""

import statistics
import sys

from playwright.sync_api import sync_playwright

from tests.benchmarks.first_visit import CHROMIUM
from tests.browser.table import Table

ROUND_TRIP = 0.2  # seconds allowed for each request of the visitor's; a computer's move comes within its beat
LIMIT = 360  # seconds, for four seats
VIRTUAL_CLOCK = """
let now = 0;
window.beats = 0;
addEventListener("board:shown", ({ detail }) => beats += detail.previous.dataset.state === "computer", true);
const later = setTimeout;
performance.now = () => now;
window.setTimeout = (action, ms = 0, ...rest) => {
    const due = now + ms;
    return later(() => { now = Math.max(now, due); action(...rest); });
};
"""


def game(browser, site, seats):
    """Its seconds, the beats that the visitor waited through, and the presses that were sent."""
    # Cards that do not fly are cheaper to draw, and the script allows them the same time.
    with browser.new_context(viewport={"width": 390, "height": 844}, reduced_motion="reduce") as context:
        context.add_init_script(VIRTUAL_CLOCK)
        table = Table(context.new_page(), site)
        sent = table.presses()
        table.lay(seats).play(gesture=lambda control: control.dispatch_event("click"))
        assert (table.state, table.errors) == ("over", [])
        presses = len(sent) - sent.count("continue")
        beats = table.page.evaluate("window.beats")
        return table.page.evaluate("performance.now()") / 1000 + presses * ROUND_TRIP, beats, presses


def main(site, games="20", seats="4"):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        played = [game(browser, site.rstrip("/"), int(seats)) for _ in range(int(games))]
    print(f"| {games} games of {seats} | least | median | most |")
    for name, values in zip(("seconds", "beats", "presses"), zip(*played, strict=True), strict=True):
        print(f"| {name} | {min(values):.0f} | {statistics.median(values):.0f} | {max(values):.0f} |")
    if seats == "4" and max(played)[0] >= LIMIT:
        sys.exit(f"A game took {LIMIT} seconds or more.")


if __name__ == "__main__":
    main(*sys.argv[1:])
