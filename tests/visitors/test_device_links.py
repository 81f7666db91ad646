"""Carrying on in another browser."""

from copy import deepcopy
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from game.progress.models import Game
from game.visitors import device_links
from game.visitors.models import DeviceLink
from tests.client import Visitor, drop_cookie, session_key, visitor_of
from tests.release_1 import old_browser, sample, with_old_cookie


def link_from(client):
    return client.post("/carry/")["Location"]


def take(client, link, **fields):
    """As a browser does: the page first, then its form."""
    token = BeautifulSoup(client.get(link).content, "html.parser").select_one("[name=csrfmiddlewaretoken]")
    return client.post(link, fields | {"csrfmiddlewaretoken": token["value"] if token else ""}, follow=True)


def holdings(client):
    """The visitor, with the rows that every table holds of them."""
    visitor = visitor_of(client)
    return {"id": visitor.pk, "theme": visitor.theme} | {
        relation.related_model.__name__: set(
            relation.related_model.objects.filter(visitor=visitor).values_list("pk")
        )
        for relation in visitor._meta.related_objects
        if relation.related_model is not DeviceLink
    }


def pages(client):
    responses = (client.get(path, follow=True) for path in ("/stats/", "/puzzles/", "/puzzles/mine/"))
    return [BeautifulSoup(response.content, "html.parser").main.text for response in responses]


@pytest.fixture
def old(visitor):
    first = visitor().wait().press("resign", "resign", "again").choose(theme="dark")
    visitor("/daily/", first.client).wait().press("resign", "resign")
    first.row.puzzle_results.create(number=1, solved=True, flawed=False)
    first.row.mistakes.create(link=sample("mistakes-v1")["mistakes"][0]["link"], due=timezone.localdate())
    return first.client


def test_everything_comes_along_and_both_browsers_play_on(old):
    new, before = Client(enforce_csrf_checks=True), holdings(old)
    assert all(before[name] for name in ("Player", "RatingPoint", "Streak", "Tally", "SavedGame"))
    assert all(one != other for one, other in zip(pages(new), pages(old), strict=True))
    assert "Готово" in take(new, link_from(old)).text
    assert holdings(new) == holdings(old) == before
    assert pages(new) == pages(old)
    Visitor("/", new).wait().press("resign", "resign")
    assert Visitor("/", old).state == "over"


def test_its_maker_sees_the_link_with_its_code_and_later_that_it_was_taken(old, settings):
    settings.PUBLIC_URL = "http://durak.example"
    link = link_from(old)
    page = BeautifulSoup(old.get(link).content, "html.parser")
    assert page.select_one("#carry-link").text == f"http://durak.example{link}"
    assert page.select(".qr svg path")
    assert "10 минут" in page.text
    assert link.split("/")[2] not in str(DeviceLink.objects.values().get())
    take(Client(), link)
    assert "Готово" in old.get(link, follow=True).text


def test_opening_it_changes_nothing(old, django_assert_max_num_queries):
    link, crawler = link_from(old), Client()
    with django_assert_max_num_queries(9) as queries:
        response = crawler.get(link)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert (session_key(crawler), "noindex" in response.text) == ("", True)
    assert "no-store" in response["Cache-Control"]
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert "Готово" in take(Client(), link).text


def test_it_asks_before_replacing_and_then_leaves_nothing_behind(old, visitor):
    link, new = link_from(old), visitor("/prostoy/").wait().press("resign", "resign").client
    own = holdings(new)
    assert "Пока ничего не изменилось" in take(new, link).text
    assert holdings(new) == own
    take(new, link, replace="on")
    assert holdings(new) == holdings(old)
    assert (Session.objects.count(), Game.objects.count()) == (2, 2)


def test_replacing_spares_what_a_third_browser_shares(old, visitor):
    before, second = holdings(old), Client()
    take(second, link_from(old))
    take(second, link_from(visitor("/prostoy/").client), replace="on")
    assert holdings(old) == before != holdings(second)


@pytest.mark.parametrize("fate", ["taken", "replaced", "erased", "expired", "mistyped"])
def test_a_spent_link_lets_nobody_in(old, fate, monkeypatch):
    link, late = link_from(old), Client()
    assert late.get(link).status_code == 200
    if fate == "taken":
        take(Client(), link)
    elif fate == "replaced":
        link_from(old)
    elif fate == "erased":
        old.post("/erase/")
    elif fate == "expired":
        then = timezone.now() + timedelta(minutes=10)
        monkeypatch.setattr(timezone, "now", lambda: then)
    else:
        link = link[:-2] + "/"
    response = late.post(link)
    assert (response.status_code, "больше не действует" in response.text) == (404, True)
    assert not session_key(late)


def test_a_lost_answer_can_be_asked_for_again(old):
    link, new = link_from(old), Client()
    take(new, link)
    drop_cookie(new)
    take(new, link)
    assert Session.objects.count() == 2
    assert holdings(new) == holdings(old)


def test_a_browser_with_nothing_stored_gets_no_link(client, db):
    assert "Nothing is stored" in client.post("/en/carry/").text
    assert not Session.objects.exists()


def test_the_others_can_be_disconnected_at_no_loss(old):
    link, other, before = link_from(old), Client(), holdings(old)
    take(other, link)
    assert "только в этом браузере" in old.post("/carry/", {"do": "disconnect"}, follow=True).text
    assert holdings(old) == before
    assert (Visitor("/", other).state, other.post(link).status_code) == ("dealing", 404)


def disconnect(client, lose_the_answer=False):
    client.get("/")  # as any page with a form, it brings the CSRF cookie
    cookies = deepcopy(client.cookies)
    client.post("/carry/", {"do": "disconnect"})
    if lose_the_answer:
        client.cookies = cookies


@pytest.fixture(params=["linked now", "linked by release 1"])
def pair(request, db, plain_computer):
    if request.param == "linked by release 1":
        return old_browser(sample("session-v1") | {"shared": True}), with_old_cookie()
    first, second = request.getfixturevalue("old"), Client()
    take(second, link_from(first))
    return first, second


@pytest.mark.parametrize("other_has_moved", [False, True])
def test_disconnecting_twice_with_its_answers_lost_keeps_this_browser_in(pair, other_has_moved):
    own, other = pair
    if other_has_moved:
        Visitor("/", other).post("hint")
    hand = Visitor("/", own).cards("#hand")
    assert hand == Visitor("/", other).cards("#hand")
    assert "Отключить остальные" in own.get("/carry/").text
    for _ in range(2):
        disconnect(own, lose_the_answer=True)
    assert (Visitor("/", own).cards("#hand"), Visitor("/", other).state) == (hand, "dealing")
    assert Session.objects.count() == 1
    assert "Отключить остальные" not in own.get("/carry/").text


def test_of_two_browsers_that_disconnect_each_other_at_once_one_stays(pair, monkeypatch):
    first, second = pair
    real = device_links.disconnect_others

    def overtaken(request):
        monkeypatch.setattr(device_links, "disconnect_others", real)
        disconnect(second)
        real(request)

    monkeypatch.setattr(device_links, "disconnect_others", overtaken)
    disconnect(first)
    assert [Visitor("/", client).state == "dealing" for client in pair] == [True, False]


def test_erasing_in_one_browser_erases_for_both(pair):
    for _ in range(2):
        pair[0].post("/erase/")
    assert [Visitor("/", client).state for client in pair] == ["dealing"] * 2
    assert not Session.objects.exists()
