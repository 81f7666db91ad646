"""Carrying on in another browser."""

import json
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from game.models import Arrival, FinishedGame, Handover

from tests.client import Visitor
from tests.games import SAVED


def link_from(client):
    return client.post("/carry/")["Location"]


def take(client, link, **fields):
    """As a browser does: the page first, then its form."""
    token = BeautifulSoup(client.get(link).content, "html.parser").select_one("[name=csrfmiddlewaretoken]")
    return client.post(link, fields | {"csrfmiddlewaretoken": token["value"] if token else ""}, follow=True)


def holdings(client):
    """All that is in the session, and all that any table files under it."""
    session = client.session
    rows = {
        relation.name: sorted(
            relation.related_model.objects.filter(session=session.session_key).values_list("pk")
        )
        for relation in Session._meta.related_objects
        if relation.related_model not in (Arrival, Handover)
    }
    return {key: value for key, value in session.items() if key != "shared"} | rows


def pages(client):
    responses = (client.get(path, follow=True) for path in ("/stats/", "/puzzles/", "/puzzles/mine/"))
    return [BeautifulSoup(response.content, "html.parser").main.text for response in responses]


@pytest.fixture
def old(visitor):
    first = visitor().wait().press("resign", "resign", "again").choose(theme="dark")
    visitor("/daily/", first.client).wait().press("resign", "resign")
    session = first.client.session
    for key, sample in (("puzzles", "puzzle-progress-v2"), ("mistakes", "mistakes-v1")):
        session[key] = json.loads((SAVED / f"{sample}.json").read_text())
    session["a feature of next year"] = 1
    session.save()
    return first.client


def test_everything_comes_along_and_both_browsers_play_on(old):
    new, before = Client(enforce_csrf_checks=True), holdings(old)
    assert all(
        before[name] for name in ("finishedgame", "ratingpoint", "dailyresult", "streak", "preferences")
    )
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
    assert link.split("/")[2] not in str(Handover.objects.values().get())
    take(Client(), link)
    assert "Готово" in old.get(link, follow=True).text


def test_opening_it_changes_nothing(old, django_assert_max_num_queries):
    link, crawler = link_from(old), Client()
    with django_assert_max_num_queries(9) as queries:
        response = crawler.get(link)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert ("sessionid" in response.cookies, "noindex" in response.text) == (False, True)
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
    assert (Session.objects.count(), FinishedGame.objects.count()) == (1, 2)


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
    assert "sessionid" not in late.cookies


def test_a_lost_answer_can_be_asked_for_again(old):
    link, new = link_from(old), Client()
    take(new, link)
    del new.cookies["sessionid"]
    take(new, link)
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
