"""The reference with no network."""

import pytest
from playwright.sync_api import expect

CACHED = """async () => {
  const cached = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    cached[name] = {};
    for (const request of await cache.keys())
      cached[name][new URL(request.url).pathname] = await (await cache.match(request)).text();
  }
  return cached;
}"""
TAKEN_OVER = """() => new Promise((resolve) => {
  if (navigator.serviceWorker.controller) resolve();
  navigator.serviceWorker.oncontrollerchange = () => resolve();
})"""


@pytest.fixture
def visit_reference(page, live_server):
    def visit():
        page.goto(live_server.url + "/rules/prostoy/")
        page.evaluate(TAKEN_OVER)

    return visit


def test_one_visit_saves_the_whole_reference(page, live_server, visit_reference):
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("requestfailed", lambda request: problems.append(request.url))
    visit_reference()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    for path, heading in [
        ("/rules/?from=chat", "Справочник правил"),
        ("/en/faq/", "Common questions"),
        ("/rules/yaponsky/", "Японский дурак и «пики пиками»"),
        ("/rules/table/", "Дурак на троих, четверых и больше"),
        ("/rules/durak/#first-bout", "Правила игры в дурака"),
    ]:
        page.goto(live_server.url + path, wait_until="networkidle")
        expect(page.locator("h1")).to_have_text(heading)
    expect(page.locator("#first-bout")).to_be_in_viewport()
    assert problems == []

    page.get_by_role("searchbox").fill("ничья")
    expect(page.locator("#search-status")).to_contain_text("Нет связи")


def test_any_other_address_gets_the_offline_page(page, live_server, visit_reference):
    visit_reference()
    page.context.set_offline(True)
    for path in ("/", "/games/", "/rules/this-game/?transfer=true", "/room/abc/"):
        page.goto(live_server.url + path)
        expect(page.locator("h1")).to_have_text("Нет связи")
    page.get_by_role("link", name="Спорные случаи").click()
    expect(page.locator("#disputes")).to_be_in_viewport()

    page.goto(live_server.url + "/en/games/")
    expect(page.locator("h1")).to_have_text("No connection")
    page.context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("h1")).to_contain_text("All games")


def test_nothing_of_the_visitors_is_cached(table, live_server, visit_reference, plain_computer):
    page = table.open().page
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
    page.goto(live_server.url + "/settings/")
    page.locator("[name=theme][value=dark]").evaluate("(box) => { box.checked = true; box.form.submit(); }")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    visit_reference()
    before = page.evaluate(CACHED)

    table.open()
    for path in ("/games/", "/stats/", "/search/?q=козырь", "/rules/"):
        page.goto(live_server.url + path)
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.evaluate(CACHED) == before
    (cached,) = before.values()
    pages = {path.removeprefix("/en"): text for path, text in cached.items() if "/static/" not in path}
    assert {path.split("/")[1] for path in pages} == {"rules", "faq", "offline"}
    assert all('data-theme="system"' in text and "csrf" not in text for text in pages.values())


def test_an_upgrade_replaces_the_cache(page, visit_reference, monkeypatch):
    visit_reference()
    assert len(page.evaluate(CACHED)) == 1
    monkeypatch.setattr("rules.offline.cache_version", lambda: "next")
    page.reload()
    page.evaluate("""async () => {
      while ((await caches.keys()).join() !== "reference-next")
        await new Promise((resolve, reject) => setTimeout(performance.now() < 30000 ? resolve : reject, 50));
    }""")
    assert "/rules/durak/" in page.evaluate(CACHED)["reference-next"]
