"""What a first visit transfers, and what Lighthouse makes of it.

    uv run python -m tests.benchmarks.first_visit URL [--weight] [PATH ...]

URL is a running `uv run durak`. Lighthouse comes through `npx`, and needs an otherwise idle machine;
`--weight` leaves it out. The weight of `/table/` is that of its form and then of a table of six.
That of `/friends/` is a guest's, from the room's link through the lobby to a game of six.
That of `/people/` runs up to the cards in hand.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys

from playwright.sync_api import sync_playwright

PAGES = ["/", "/en/perevodnoy/", "/table/", "/friends/", "/people/", "/rules/", "/rules/durak/", "/faq/"]
CATEGORIES = ["performance", "accessibility", "best-practices", "seo"]
RUNS = 3
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")


def kilobytes(browser, address):
    """Headers and bodies on the wire, with an empty cache, until the network falls silent."""
    page, sizes = browser.new_page(viewport={"width": 390, "height": 844}), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    if address.endswith("/friends/"):
        join_a_game(page, browser.new_page(), address)
    elif address.endswith("/people/"):
        meet_a_stranger(page, browser.new_page(), address)
    else:
        page.goto(address, wait_until="networkidle")
    if page.locator("#setup").count():
        page.check('[name="seats"][value="6"]')
        with page.expect_navigation(wait_until="networkidle"):
            page.click('[data-action="create"]')
    page.context.close()
    return sum(sizes) / 1000


def join_a_game(guest, host, address):
    host.goto(address)
    host.locator('[name="seats"][value="6"]').evaluate("input => input.click()")
    for page, action in (host, "create"), (guest, "join"):
        if page is guest:
            guest.goto(host.url)
        page.fill('[name="name"]', action)
        page.click(f'[data-action="{action}"]')
        page.wait_for_selector("#room-link")
    host.click('[data-action="start"]')
    guest.wait_for_selector("#hand [data-card]")
    guest.wait_for_timeout(5000)  # the stream keeps the network from ever falling silent


def meet_a_stranger(visitor, opponent, address):
    for page in opponent, visitor:
        page.goto(address, wait_until="networkidle")
        page.click('[data-action="seek"]')
    visitor.wait_for_selector("#hand [data-card]")
    visitor.wait_for_timeout(5000)


def lighthouse(address):
    flags = "--headless --disable-background-networking" + " --no-sandbox" * (os.geteuid() == 0)
    command = [
        "npx",
        "--yes",
        "lighthouse@12",
        address,
        "--output=json",
        "--quiet",
        f"--chrome-flags={flags}",
    ]
    done = subprocess.run(
        command, env=os.environ | {"CHROME_PATH": CHROMIUM}, capture_output=True, check=True
    )
    report = json.loads(done.stdout)
    scores = [100 * report["categories"][category]["score"] for category in CATEGORIES]
    return [*scores, report["audits"]["cumulative-layout-shift"]["numericValue"]]


def main(site, *arguments):
    pages = [argument for argument in arguments if argument != "--weight"]
    runs = 0 if "--weight" in arguments else RUNS
    print("| page | KB |", *([" | ".join(CATEGORIES), "| layout shift |"] if runs else []))
    for path in pages or PAGES:
        address = site.rstrip("/") + path
        with sync_playwright() as playwright:
            size = kilobytes(playwright.chromium.launch(executable_path=CHROMIUM), address)
        print(f"| `{path}` | {size:.0f} |", end=" " if runs else "\n")
        if runs:
            *scores, shift = map(
                statistics.median, zip(*(lighthouse(address) for _ in range(runs)), strict=True)
            )
            print(" | ".join(f"{score:.0f}" for score in scores), f"| {shift:.3f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
