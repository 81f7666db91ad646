"""The board as a browser test plays it: through the markup that is promised to outside tools."""

from contextlib import contextmanager
from urllib.parse import parse_qs

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SETTLED = '#board:is([data-state="visitor"], [data-state="redeal"], [data-state="over"])'
# What a hurried player presses, first choice first.
PLAYING = [
    'button[data-action="keep"]',
    'button[data-action="show"]',
    "#hand button[data-shows]:enabled",
    'button[data-action="target"]',
    'button[data-action="confirm"]:enabled',
    '#hand button[data-action="card"]:enabled',
    'button[data-action="take"]:enabled',
    'button[data-action="pass"]:enabled',
]
# Shortens the board's pauses and its guard against double taps, for tests that play whole games.
# Its patience with the server stays, or a busy machine would look like a lost connection.
HURRY = """
const later = setTimeout;
window.setTimeout = (action, ms, ...rest) => later(action, ms >= 10000 ? ms : ms / 40, ...rest);
const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) * 40; } });
"""
# Marks the hand, which a half move replaces. Returns the position.
MARK = """() => {
    for (const card of document.querySelectorAll("#hand > *"))
        card.dataset.marked = card.closest("#board").dataset.marked = "";
    return document.querySelector('[name="position"]').value;
}"""
# Plays to the end from inside the page, far quicker than with a gesture for each press. Stops at a notice.
PLAY_THROUGH = """async (controls) => {
    const find = (selector) => document.querySelector(selector);
    const deadline = Date.now() + 180000;
    while (!find('#board[data-state="over"]')) {
        if (Date.now() > deadline) return "The game has not ended in three minutes.";
        const awaited = find('#board:is([data-state="visitor"], [data-state="redeal"])');
        if (awaited && !find(".pressed, .sent")) controls.map(find).find(Boolean).click();
        if (find("#notice, #fault:not([hidden])")) return find("#notice, #fault:not([hidden])").textContent;
        await new Promise(requestAnimationFrame);
    }
    return "";
}"""


class Table:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.errors = []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, path="/", hurry=False):
        if hurry:
            self.page.add_init_script(HURRY)
        self.page.goto(self.address + path)
        return self.settle()

    def lay(self, seats, deck=36, teams=False, path="/table/", hurry=False):
        """Chooses a table in the form, and deals."""
        if hurry:
            self.page.add_init_script(HURRY)
        self.page.goto(self.address + path)
        self.page.check(f'[name="seats"][value="{seats}"]')
        self.page.check(f'[name="deck"][value="{deck}"]')
        self.page.set_checked('[name="teams"]', teams)
        with self.page.expect_navigation():
            self.page.click('[data-action="create"]')
        return self.settle()

    def follow(self, link):
        """Deals the table that a link names, in a hurry."""
        self.page.add_init_script(HURRY)
        self.page.goto(self.address + link)
        self.page.click('[data-action="deal"]')
        return self.settle()

    def settle(self):
        self.page.locator(SETTLED).wait_for()
        # A board is drawn before its scripts have run, and a press until then would load a new page.
        self.page.wait_for_load_state()
        return self

    @property
    def state(self):
        return self.page.get_attribute("#board", "data-state")

    @property
    def position(self):
        return self.page.get_attribute('input[name="position"]', "value")

    def cards(self, zone):
        return self.page.eval_on_selector_all(
            f"{zone} [data-card]", "all => all.map(card => card.dataset.card)"
        )

    def pairs(self):
        return [
            self.cards(f"#table > :nth-child({n + 1})") for n in range(self.page.locator(".pair").count())
        ]

    def presses(self):
        """A list that fills with the presses sent from now on."""
        sent = []
        self.page.on("request", lambda request: sent.extend(parse_qs(request.post_data).get("do", [])))
        return sent

    def card(self, name):
        return self.page.locator(f'#board [data-card="{name}"]')

    def button(self, action):
        return self.page.locator(f'#board button[data-action="{action}"]').last

    def answered(self, gesture):
        """Makes the gesture, and waits for the board that answers it, or for the page's own half move."""
        before = self.page.evaluate(MARK)
        gesture()
        half_move = "#board[data-marked]:not(:has(#hand > [data-marked], .sent))"
        expect(self.page.locator(f'[name="position"]:not([value="{before}"]), {half_move}')).to_have_count(1)
        return self

    def tap(self, control):
        return self.answered(control.click)

    @contextmanager
    def answer_held(self):
        """The first press inside gets its answer only at the end, as on a slow connection."""
        held = []
        self.page.route("**/", lambda route: held.append(route), times=1)
        with self.page.expect_request("**/"):
            yield
        self.page.wait_for_timeout(50)  # Playwright calls the route's handler only while it waits
        held[0].continue_()

    def refuse(self, press, times, status=503, retry_after="1"):
        """Answers so many of these presses as a busy server does. Returns the list that they are put in."""
        refused = []

        def answer(route):
            if len(refused) == times or press not in (route.request.post_data or ""):
                return route.fallback()
            refused.append(route.request)
            return route.fulfill(status=status, headers={"Retry-After": retry_after}, body="")

        self.page.route(f"{self.address}/**", answer)
        return refused

    def next_control(self):
        selector = self.page.evaluate("all => all.find(one => document.querySelector(one))", PLAYING)
        return self.page.locator(selector).first

    def play(self, presses=1000, gesture=None):
        """Plays until the game is over, or for so many presses."""
        for _ in range(presses):
            if self.settle().state == "over":
                break
            control = self.next_control()
            self.answered(lambda control=control: gesture(control) if gesture else control.click())
        return self.settle()

    def play_through(self):
        self.page.wait_for_load_state()
        assert self.page.evaluate(PLAY_THROUGH, PLAYING) == ""
        return self

    def resign(self):
        self.tap(self.button("resign"))
        return self.tap(self.button("resign"))

    def choose(self, **settings):
        """Changes settings in the dialog, as a visitor would."""
        self.page.click('[data-action="settings"]')
        for name, value in settings.items():
            which = "" if value is True else f'[value="{value}"]'
            self.page.check(f'#dialog input[name="{name}"]{which}')
        with self.page.expect_navigation():
            self.page.click("#dialog .save button")
        return self.settle()

    def come_to_rest(self):
        self.page.evaluate(
            "Promise.allSettled(document.getAnimations()"
            ".filter(one => !one.animationName).map(one => one.finished))"
        )
        return self


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def axe_findings(page):
    page.wait_for_load_state()  # or it may be judged without its styles
    # Text that is not drawn yet has a guessed height, and to axe it would lie over the footer.
    page.evaluate("""() => {
        for (const one of document.querySelectorAll("main *"))
            if (getComputedStyle(one).contentVisibility === "auto") one.style.contentVisibility = "visible";
    }""")
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    violations = Axe().run(page, options=options).response["violations"]
    return [(found["id"], [node["html"][:120] for node in found["nodes"]]) for found in violations]
