"""Each promised route leads to what it promises, in both languages."""

import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from game.engine.link import link_of
from game.engine.record import record_from_json
from tests.compatibility.conftest import SESSIONS

pytestmark = pytest.mark.django_db
RECORD = json.loads(SESSIONS["resigned"]["finished"][0]["record"])
LINK = link_of(record_from_json(RECORD))
# An element that marks the page, and the words in its English title.
PAGES = {
    "/": ("#board[data-state=over]", "durak"),
    "/perevodnoy/": ("#board[data-state=dealing]", "transfer"),
    "/prostoy/": ("#board[data-state=dealing]", "simple"),
    "/table/": ("form#setup [data-action=create]", "durak"),
    "/review/": ("input[type=file]", "review"),
    "/review/LINK/": ("#hand [data-card]", "review"),
    "/fair/": ("main h1", "deal"),
    "/fair/LINK/": (f"main :-soup-contains('{RECORD['secret']}')", "deal"),
    "/puzzles/": ("a[href$='/puzzles/1/']", "puzzles"),
    "/puzzles/NUMBER/": ("#board[data-state=visitor]", "puzzle"),
    "/rules/": ("main a[href$='/rules/durak/']", "rules"),
    "/rules/durak/": ("main [data-card]", "durak"),
    "/rules/perevodnoy/": ("main [data-card]", "perevodnoy"),
    "/rules/proezdnoy/": ("main [data-card]", "proezdnoy"),
    "/rules/yaponsky/": ("main [data-card]", "japanese"),
    "/rules/varieties/": ("main h1", "varieties"),
    "/rules/prostoy/": ("main h1", "prostoy"),
    "/rules/table/": ("main [data-card]", "durak"),
    "/rules/lessons/": ("main [data-card]", "tactics"),
    "/search/": ("form[role=search] input[name=q]", "search"),
    "/rules/this-game/": ("main #disputes", "rules of this game"),
    "/offline/": ("main .text a[href$='/rules/']", "connection"),
    "/faq/": ("main h1", "question"),
    "/games/": ("main a[href$='/prostoy/']", "games"),
    "/privacy/": ("main h1", "privacy"),
    "/friends/": ("form#setup [data-action=create]", "friends"),
    "/daily/": ("#board[data-state=dealing]", "deal of the day"),
    "/learn/": ("#board [data-action=continue]", "learn"),
    "/learn/transfers/": ("#board[data-state=visitor]", "transfers"),
    "/learn/table/": ("#board[data-state=visitor]", "three"),
    "/carry/": ("[data-action=link]", "another browser"),
    "/settings/": ("input[name=level]", "settings"),
    "/stats/": (f"a[href*='/review/{LINK}/']", "statistics"),
}
RECORDS = ["/game/VARIANT/record/", "/review/LINK/record/"]
FOR_MACHINES = {
    "/health/": "ok",
    "/sitemap.xml": "<urlset",
    "/robots.txt": "Sitemap: ",
    "/service-worker.js": "addEventListener",
}
in_both_languages = pytest.mark.parametrize(("prefix", "language"), [("", "ru"), ("/en", "en")])


def address(route):
    return route.replace("LINK", LINK).replace("NUMBER", "1").replace("VARIANT", "podkidnoy")


@in_both_languages
@pytest.mark.parametrize("route", PAGES)
def test_a_page_is_the_one_promised(returning, client, route, prefix, language):
    returning("resigned")
    response = client.get(prefix + address(route))
    page, (mark, title) = BeautifulSoup(response.text, "html.parser"), PAGES[route]
    assert (response.status_code, page.html["lang"]) == (200, language)
    assert page.select_one(mark)
    assert language == "ru" or title in page.title.text.lower()


@in_both_languages
def test_the_puzzle_of_the_day_leads_to_a_puzzle(client, prefix, language):
    response = client.get(f"{prefix}/puzzles/today/", follow=True)
    [(target, status)] = response.redirect_chain
    assert re.fullmatch(rf"{prefix}/puzzles/\d+/", target)
    assert (status, 'data-state="visitor"' in response.text) == (302, True)


@in_both_languages
@pytest.mark.parametrize("route", RECORDS)
def test_a_download_is_the_record(returning, client, route, prefix, language):
    returning("resigned")
    assert client.get(prefix + address(route)).json() == RECORD


@pytest.mark.parametrize(("query", "cards"), [("", slice(6)), ("?at=0&seat=1&cards=hidden", slice(6, 12))])
def test_a_reviews_query_chooses_the_seat_and_hides_the_other_hand(client, query, cards):
    page = BeautifulSoup(client.get(f"/review/{LINK}/{query}").text, "html.parser")
    assert {card["data-card"] for card in page.select("#hand [data-card]")} == set(RECORD["deck"][cards])
    assert len(page.select("#opponent [data-card]")) == (0 if query else 6)


@pytest.mark.parametrize("route", FOR_MACHINES)
def test_a_route_for_machines_answers(client, route):
    response = client.get(route)
    assert (response.status_code, FOR_MACHINES[route] in response.text) == (200, True)


def test_the_manual_promises_every_released_route():
    manual = (Path(__file__).parents[2] / "docs/compatibility.md").read_text(encoding="utf-8")
    assert {*PAGES, *RECORDS, *FOR_MACHINES, "/puzzles/today/"} <= set(re.findall(r"`(/[^`]*)`", manual))
