"""The deal of the day in a browser, and taking its result to a second one."""

from playwright.sync_api import expect

from tests.browser.table import Table, axe_findings


def test_the_accuracy_joins_the_results_and_they_are_carried_elsewhere(
    table, computer, deal_position, new_context
):
    deal_position("trump: c; hand 0: As 6h; hand 1: 7d 8h")
    page = table.open("/daily/", hurry=True).page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.tap(table.card("As")).settle().tap(table.card("6h")).settle()
    page.evaluate("document.querySelector('[data-action=accuracy]')?.click()")
    expect(page.locator("#results .shared")).to_contain_text("победа, точность 100%")
    page.click("[data-copy]")
    assert page.evaluate("navigator.clipboard.readText()") == page.inner_text(".shared")
    assert axe_findings(page) == []

    page.goto(table.address + "/carry/")
    page.click('[data-action="link"]')
    assert axe_findings(page) == []
    other = Table(new_context(java_script_enabled=False).new_page(), table.address)
    other.page.goto(page.inner_text("#carry-link"))
    other.page.click('[data-action="carry"]')
    expect(other.open("/daily/").page.locator(".streak")).to_have_text("1 день подряд")
    assert table.errors == []
