"""How long after a tap the card starts to move, on a line with a round trip of 400 ms.

    uv run python -m tests.benchmarks.tap CHECKOUT [TAPS]

CHECKOUT is another checkout, after `uv sync`. The two sites take turns, tap by tap, at a phone's size. The
time runs from the finger's release to the first frame with the card on the table, or raised to ask for more.
"""

import statistics
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.first_visit import CHROMIUM
from tests.browser.table import Table
from tests.site.servers import ROOT, Server

ROUND_TRIP = 400  # ms
LIMIT = 100  # ms
# A card that only lights up or rises in the hand, to show that it was pressed, has not moved.
WATCH = """card => {
    const name = card.dataset.card;
    window.moved = new Promise(resolve => addEventListener("pointerup", ({ timeStamp }) => {
        (function look() {
            if (document.querySelector(`:is(#table *, .raised)[data-card="${name}"]`))
                requestAnimationFrame(() => resolve(performance.now() - timeStamp));
            else setTimeout(look);
        })();
    }, { once: true }));
}"""


def open_table(stack, browser, checkout):
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="durak-tap-"))) / "data"
    command = [str(checkout / ".venv" / "bin" / "durak")]
    server = stack.enter_context(Server(folder, "--workers", "1", command=command, PYTHONPATH=str(checkout)))
    page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
    table, network = Table(page, server.url).open(), page.context.new_cdp_session(page)
    network.send("Network.enable")
    line = {"offline": False, "latency": ROUND_TRIP, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", line)
    return table


def tap(table):
    """Plays on to the next tap on a card in the hand, and returns its milliseconds."""
    while True:
        over = table.settle().come_to_rest().state == "over"
        control = table.button("again") if over else table.next_control()
        table.page.wait_for_timeout(300)  # or it would be a double tap
        timed = control.get_attribute("data-action") == "card"
        if timed:
            control.evaluate(WATCH)
        table.answered(control.tap)
        if timed:
            return table.page.evaluate("moved")


def main(checkout, taps="20"):
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        tables = [open_table(stack, browser, path) for path in (ROOT, Path(checkout).resolve())]
        ours, theirs = zip(*([tap(table) for table in tables] for _ in range(int(taps))), strict=True)
    print(f"| {taps} taps, ms | least | median | most |")
    for name, times in (("this checkout", ours), ("the other", theirs)):
        print(f"| {name} | {min(times):.0f} | {statistics.median(times):.0f} | {max(times):.0f} |")
    if max(ours) > LIMIT:
        sys.exit(f"A card took more than {LIMIT} ms to start.")


if __name__ == "__main__":
    main(*sys.argv[1:])
