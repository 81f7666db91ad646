"""The whole site, as a crawler without cookies meets it."""

import json
import re
from collections import Counter
from itertools import takewhile
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client

from game.engine.variants import NAMED_GAMES, VARIANTS

ORIGIN = "http://testserver"
MOST_PAGES = 240
PUZZLE = re.compile(r"/puzzles/(\d+)/")

pytestmark = pytest.mark.django_db


def in_sample(address):
    """The hundreds of puzzles share one template, so a few stand for them all. robots.txt shuts out games."""
    puzzle = PUZZLE.search(address)
    return int(puzzle[1]) % 100 == 1 if puzzle else "/review/1" not in address


def words(text):
    return " ".join(text.split())


def linked_data(soup, kind):
    found = [json.loads(script.string) for script in soup.select('script[type="application/ld+json"]')]
    assert all(data["@context"] == "https://schema.org" for data in found)
    return [data for data in found if data["@type"] == kind]


def visible_questions(soup):
    for heading in soup.select(".text h3"):
        answer = takewhile(lambda block: block.name in ("p", "ul"), heading.find_next_siblings())
        yield words(heading.text), words(" ".join(block.text for block in answer))


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    """Every page that links lead to from the front page, by its address."""
    pages, queue = {}, [(f"{ORIGIN}/", "the start")]
    with django_db_blocker.unblock():
        sessions = Session.objects.count()
        while queue:
            address, referrer = queue.pop(0)
            if address in pages or not in_sample(address):
                continue
            assert address.startswith(ORIGIN), f"{referrer} leads off the site, to {address}"
            response = Client().get(address, follow=True)
            assert response.status_code == 200, f"{referrer} links to {address}"
            pages[address] = soup = BeautifulSoup(response.content, "html.parser")
            queue += [
                (urldefrag(urljoin(address, link["href"])).url, address) for link in soup.select("a[href]")
            ]
            assert len(pages) <= MOST_PAGES
        assert Session.objects.count() == sessions
    return pages


@pytest.fixture(scope="module")
def mapped(site):
    """The pages that the sitemap lists."""
    sitemap = ElementTree.fromstring(Client().get("/sitemap.xml").content)
    return {location.text: site[location.text] for location in sitemap.findall("{*}url/{*}loc")}


def test_the_sitemap_lists_every_page_in_both_languages(mapped):
    paths = """
        / /perevodnoy/ /prostoy/ /table/ /daily/ /people/ /friends/
        /faq/ /games/ /privacy/ /puzzles/ /fair/ /review/
        /learn/ /learn/transfers/ /learn/table/
        /rules/ /rules/durak/ /rules/perevodnoy/ /rules/prostoy/ /rules/table/ /rules/lessons/
        /rules/proezdnoy/ /rules/yaponsky/ /rules/varieties/
    """
    assert set(mapped) == {ORIGIN + prefix + path for prefix in ("", "/en") for path in paths.split()}


def test_no_link_leads_to_a_missing_anchor(site):
    anchors = {address: Counter(tag["id"] for tag in soup.select("[id]")) for address, soup in site.items()}
    for address, soup in site.items():
        for link in soup.select('a[href*="#"]'):
            page, anchor = urldefrag(urljoin(address, link["href"]))
            assert anchors[page][anchor] == 1, f"{address} links to {link['href']}"


def test_only_the_switch_changes_the_language(site):
    for address, soup in site.items():
        english = address.startswith(f"{ORIGIN}/en/")
        assert soup.html["lang"] == ("en" if english else "ru")
        for link in soup.select("a[href]:not([hreflang])"):
            assert urljoin(address, link["href"]).startswith(f"{ORIGIN}/en/") == english, (address, link)


def test_every_file_that_a_page_names_exists(site):
    tags = [tag for soup in site.values() for tag in soup.select("link, script, img, use, meta")]
    paths = {urlsplit(tag.get("href") or tag.get("src") or tag.get("content", "")).path for tag in tags}
    files = {path.removeprefix("/static/") for path in paths if path.startswith("/static/")}
    assert {"rules/prose.css", "board/deck.svg", "site/preview-ru.png", "site/preview-en.png"} <= files
    assert [name for name in files if not finders.find(name)] == []


def test_each_page_has_its_own_title_and_description(mapped):
    titles = {soup.title.text for soup in mapped.values()}
    descriptions = {soup.select_one("meta[name=description]")["content"] for soup in mapped.values()}
    assert len(titles) == len(descriptions) == len(mapped)
    assert all(len(soup.select("h1")) == 1 for soup in mapped.values())


def test_each_page_names_itself_and_its_translation(mapped):
    for address, soup in mapped.items():
        russian = address.replace("/en/", "/")
        assert soup.select_one("link[rel=canonical]")["href"] == address
        assert {link["hreflang"]: link["href"] for link in soup.select("link[hreflang]")} == {
            "ru": russian,
            "en": russian.replace(ORIGIN, f"{ORIGIN}/en"),
            "x-default": russian,
        }


def test_only_the_faq_marks_up_questions_and_they_are_the_visible_ones(site):
    marked = {address: data for address, soup in site.items() for data in linked_data(soup, "FAQPage")}
    assert set(marked) == {f"{ORIGIN}/faq/", f"{ORIGIN}/en/faq/"}
    for address, data in marked.items():
        stated = [(words(one["name"]), words(one["acceptedAnswer"]["text"])) for one in data["mainEntity"]]
        assert stated == list(visible_questions(site[address]))
        assert len(dict(stated)) == len(stated) > 40


def test_json_ld_matches_the_visible_breadcrumbs(site):
    soup = site[f"{ORIGIN}/rules/perevodnoy/"]
    (trail,) = linked_data(soup, "BreadcrumbList")
    assert [(crumb["position"], crumb["name"], crumb["item"]) for crumb in trail["itemListElement"]] == [
        (1, "Дурак онлайн", f"{ORIGIN}/"),
        (2, "Справочник правил", f"{ORIGIN}/rules/"),
        (3, "Переводной дурак", f"{ORIGIN}/rules/perevodnoy/"),
    ]
    assert [crumb.text for crumb in soup.select(".trail li")] == [
        crumb["name"] for crumb in trail["itemListElement"]
    ]


@pytest.mark.parametrize("prefix", ["", "/en"])
@pytest.mark.parametrize("path", ["/", "/games/"])
def test_the_lists_of_games_have_the_named_ones_and_the_other_varieties(site, prefix, path):
    *boards, others = (link["href"] for link in site[ORIGIN + prefix + path].select(".tiles .customs a"))
    assert [board.partition("&")[0] for board in boards] == [
        f"{prefix}/table/?variant={name}" for name in NAMED_GAMES if name not in VARIANTS
    ]
    assert others == f"{prefix}/rules/varieties/"


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        ("/", "/rules/durak/"),
        ("/perevodnoy/", "/rules/perevodnoy/"),
        ("/en/prostoy/", "/en/rules/prostoy/"),
        ("/table/", "/rules/table/"),
    ],
)
def test_a_board_and_its_rules_link_both_ways(site, board, rules):
    assert site[ORIGIN + board].select(f'.game-prose a[href="{rules}"]')
    assert site[ORIGIN + rules].select(f'.play a[href="{board}"]')
