"""How the pages are served: caching, weight, addresses, faults and erasing."""

import gzip
import json
import re
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urljoin
from urllib.robotparser import RobotFileParser

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.db import OperationalError
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from durak_site.urls import urlpatterns
from game.engine import link
from game.engine.cards import DECK
from game.engine.link import link_of
from game.engine.record import Record
from game.engine.variants import VARIANTS
from rules.offline import cache_version
from rules.seo import json_ld
from tests.client import Visitor

PAGES = [
    "/rules/",
    "/rules/durak/",
    "/rules/perevodnoy/",
    "/rules/proezdnoy/",
    "/rules/yaponsky/",
    "/rules/varieties/",
    "/rules/prostoy/",
    "/rules/table/",
    "/rules/this-game/?seats=3",
    "/search/?q=6",
    "/offline/",
    "/faq/",
    "/games/",
]
PAGES += [f"/en{path}" for path in PAGES]


@pytest.fixture(autouse=True)
def _russian_afterwards():
    """A request for /en/ leaves English active."""
    with translation.override("ru"):
        yield


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def gzipped_size(static_name):
    return len(gzip.compress(Path(finders.find(static_name)).read_bytes()))


@pytest.mark.parametrize("path", PAGES)
def test_a_page_needs_no_database_or_cookie_and_has_no_inline_code(client, path):
    response = client.get(path)  # any query would fail: this test has no database
    assert response.status_code == 200
    assert not response.cookies
    assert not soup(response).select('script:not([src], [type="application/ld+json"]), style, [style]')


@pytest.mark.parametrize("path", [*PAGES, "/sitemap.xml", "/robots.txt", "/service-worker.js"])
@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_an_unchanged_page_is_not_sent_again(client, path, encoding):
    tag = client.get(path, headers={"Accept-Encoding": encoding})["ETag"]
    again = client.get(path, headers={"Accept-Encoding": encoding, "If-None-Match": tag})
    assert (again.status_code, again.content) == (304, b"")
    assert client.get(path, headers={"If-None-Match": '"older"'}).status_code == 200


@pytest.mark.parametrize("path", PAGES)
def test_a_first_visit_is_within_100_kb(client, path):
    page = client.get(path, headers={"Accept-Encoding": "gzip"}).content
    html = gzip.decompress(page).decode()
    files = set(re.findall(r'(?:href|src)="/static/([^"#]+)', html))
    files |= {f"board/pictures/{name}.svg" for name in re.findall(r'class="picture-([\w-]+)', html)}
    assert "rules/reference.css" in files
    assert len(page) + sum(map(gzipped_size, files)) <= 100_000


def test_the_hundreds_of_small_cards_in_diagrams_have_plain_faces(client):
    page = client.get("/rules/durak/").text
    assert page.count("data-card=") > 300
    assert "#face-" not in page


@pytest.mark.parametrize("variant", [*VARIANTS, "table"])
def test_the_prose_under_a_board_is_within_8_kb(variant):
    html = Template("{% load rules_tags %}{% game_prose variant %}").render(Context({"variant": variant}))
    assert [heading.text for heading in BeautifulSoup(html, "html.parser").select("h2")] == [
        "Как играть",
        "Частые вопросы",
        "Ещё сыграть",
    ]
    assert len(gzip.compress(html.encode())) + gzipped_size("rules/prose.css") <= 8_000


def test_an_address_without_a_prefix_is_russian_in_any_browser(client):
    assert soup(client.get("/rules/", headers={"Accept-Language": "en"})).h1.text == "Справочник правил"


def test_the_public_address_is_used_wherever_an_absolute_one_is_needed(client, settings):
    settings.PUBLIC_URL = "https://durak.example"
    page = soup(client.get("/en/faq/?from=a-friend"))
    assert page.select_one("link[rel=canonical]")["href"] == "https://durak.example/en/faq/"
    preview = page.select_one('meta[property="og:image"]')["content"]
    assert preview == "https://durak.example/static/site/preview-en.png"
    assert "Sitemap: https://durak.example/sitemap.xml" in client.get("/robots.txt").text
    assert "<loc>https://durak.example/en/faq/</loc>" in client.get("/sitemap.xml").text
    assert "testserver" not in str(page) + client.get("/sitemap.xml").text


def test_crawlers_are_kept_from_every_version_of_a_games_link_and_from_carrying_on(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    private = [f"/{page}/{version}AbC/" for page in ("review", "fair") for version in link._RULE_DIGITS]
    for prefix in ("", "/en"):
        assert not any(robots.can_fetch("*", prefix + path) for path in (*private, "/carry/token/"))
        assert all(robots.can_fetch("*", prefix + path) for path in ("/review/", "/fair/", "/daily/"))


def test_a_changed_file_changes_the_service_worker(client, settings, tmp_path):
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]
    workers = []
    for text in ("old", "old", "new"):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        cache_version.cache_clear()
        workers.append(client.get("/service-worker.js").text)
    assert workers[0] == workers[1] != workers[2]


def test_text_cannot_break_out_of_json_ld():
    name = "</script><b>«да»"
    parsed = BeautifulSoup(json_ld("Thing", name=name), "html.parser")
    assert json.loads(parsed.script.string)["name"] == name
    assert parsed.b is None


def test_a_game_is_marked_from_the_visitors_first_move_to_its_end(seated):
    visitor = seated("hand 0: 6s 9h Kd; hand 1: 7s Td Qh", "/perevodnoy/")

    def marked():
        return [mark.parent.a["href"] for mark in soup(visitor.client.get("/games/")).select(".begun")]

    assert marked() == []
    visitor.press("card 6s").wait()
    assert marked() == ["/perevodnoy/"]
    visitor.press("resign", "resign")
    assert marked() == []


def test_a_game_at_a_table_is_marked_too_and_has_the_prose_under_it(db, plain_computer, deal_position):
    deal_position("hand 0: 6s 9h Kd; hand 1: 7s Td Qh; hand 2: 8d Ah")
    visitor = Visitor("/table/").create(seats=3)
    assert visitor.page.select('.game-prose a[href="/rules/table/"]')
    visitor.press("card 6s").wait()
    assert [mark.parent.a["href"] for mark in soup(visitor.client.get("/games/")).select(".begun")] == [
        "/table/"
    ]


@pytest.mark.django_db
def test_the_privacy_page_erases_what_is_stored(plain_computer):
    client = Client(enforce_csrf_checks=True)
    form = soup(client.get("/en/privacy/")).select_one(".erase form")
    token = {form.input["name"]: form.input["value"]}
    client.post("/", {"do": "deal", **token})
    named = {code.text for code in soup(client.get("/en/privacy/")).select(".text code")}
    assert {re.sub("(?<=^durak_).*", "", name) for name in client.cookies} == named - {"sessionid"}
    assert Session.objects.count() == 1

    erased = soup(client.post(form["action"], token, follow=True))
    assert "has been erased" in erased.select_one("[role=status]").text
    assert Session.objects.count() == 0


def test_the_news_of_erasing_lasts_only_until_something_is_stored(visitor):
    client = visitor().client
    address = client.post("/erase/").url
    erased = client.get(address)
    assert soup(erased).select("#erased")
    assert "no-store" in erased["Cache-Control"]
    visitor(client=client)
    assert not soup(client.get(address)).select("#erased")


def test_trying_a_failed_erase_again_leads_to_its_button(visitor, monkeypatch):
    client = visitor().client
    client.raise_request_exception = False
    with monkeypatch.context() as outage:
        outage.setattr("game.visitors.sessions.erase", Mock(side_effect=OperationalError))
        failed = client.post("/en/erase/")
    assert failed.status_code == 503
    retry = urljoin("/en/erase/", soup(failed).find("a", string="Try again")["href"])
    form = soup(client.get(retry, follow=True)).select_one(".erase[open] form")
    assert Session.objects.count() == 1
    client.post(form["action"])
    assert Session.objects.count() == 0


def routes(patterns, prefix="/"):
    for route in patterns:
        path = prefix + str(route.pattern)
        yield from routes(route.url_patterns, path) if hasattr(route, "url_patterns") else [path]


@pytest.mark.django_db
def test_every_route_answers_the_get_of_an_error_pages_retry(client):
    link = link_of(Record(DECK))
    samples = {
        "link": link,
        "code": "a" * 16,
        "board": "podkidnoy",
        "kind": "podkidnoy",
        "number": "1",
        "token": "a",
    }
    paths = [re.sub(r"<\w+:(\w+)>", lambda part: samples[part[1]], path) for path in routes(urlpatterns)]
    assert {"/erase/", f"/review/{link}/replay/"} <= set(paths)
    assert [path for path in paths if client.get(path).status_code == 405] == []


@pytest.mark.parametrize(
    ("prefix", "suits", "letters"),
    [
        ("", ["пики", "червы", "бубны", "трефы"], ["В", "Д", "К", "Т"]),
        ("/en", ["spades", "hearts", "diamonds", "clubs"], ["J", "Q", "K", "A"]),
    ],
)
@pytest.mark.parametrize("name", ["durak", "prostoy"])
def test_the_suits_and_letters_are_named_before_the_first_diagram(client, name, prefix, suits, letters):
    page = soup(client.get(f"{prefix}/rules/{name}/"))
    legend = page.select_one(".example").find_previous(class_="named-suit").parent
    named = {sign.svg["aria-label"]: sign.text.strip() for sign in legend.select(".named-suit")}
    assert named == dict(zip(suits, suits, strict=True))
    drawn = [page.select_one(f'[data-card^="{rank}"]')["data-index"] for rank in "JQKA"]
    assert [letter.text for letter in legend.select("strong")] == drawn == letters


@pytest.mark.parametrize(
    ("path", "heading", "way_on"),
    [("/rules/poker/", "Такой страницы нет", "/rules/"), ("/en/<b>/", "Page not found", "/en/rules/")],
)
def test_an_unknown_address_offers_a_way_on(client, path, heading, way_on):
    response = client.get(path)
    page = soup(response)
    assert (response.status_code, page.h1.text) == (404, heading)
    assert page.select(f'.tiles a[href="{way_on}"]')
    assert not page.select("link[rel=canonical]")


def test_a_server_error_says_that_the_game_is_safe(monkeypatch):
    monkeypatch.setattr("rules.views.games", lambda: 1 / 0)
    response = Client(raise_request_exception=False).get("/en/games/")
    assert response.status_code == 500
    assert "nothing is lost" in soup(response).main.text
