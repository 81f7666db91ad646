from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client

from game.engine.deal import opening, seal
from game.engine.variants import VARIANTS, Rules
from game.visitors import models
from game.visitors.models import Arrival
from tests.client import Visitor
from tests.games import secret_where

PATHS = {"podkidnoy": "/", "perevodnoy": "/perevodnoy/", "prostoy": "/prostoy/"}


@pytest.mark.parametrize("path", PATHS.values())
def test_a_get_stores_nothing(db, path):
    new = Visitor(path)
    assert (new.state, new.text("#status")) == ("dealing", "Раздаём карты…")
    assert "no-store" in new.response["Cache-Control"]
    assert set(new.response.cookies) == {"csrftoken"}
    assert (Session.objects.exists(), models.Visitor.objects.exists()) == (False, False)


def test_each_variant_keeps_its_own_game(visitor):
    client = Client()
    hands = {variant: visitor(path, client).cards("#hand") for variant, path in PATHS.items()}
    for variant, path in PATHS.items():
        back = Visitor(path, client)
        assert (back.cards("#hand"), back.stored.record.rules) == (hands[variant], VARIANTS[variant])


def test_a_second_deal_changes_no_card(visitor):
    dealt = visitor()
    assert dealt.cards("#hand") == dealt.post("deal").cards("#hand")


def test_two_tabs_that_deal_before_either_has_a_session_share_one(db, plain_computer):
    first, second = Visitor(), Visitor()
    second.client.cookies["csrftoken"] = first.client.cookies["csrftoken"].value
    assert first.press("deal").cards("#hand") == second.press("deal").cards("#hand")
    assert Session.objects.count() == 1


def test_the_csrf_cookie_does_not_open_an_older_session(db, plain_computer):
    first, second = Visitor().press("deal"), Visitor()
    second.client.cookies["csrftoken"] = first.client.cookies["csrftoken"].value
    Arrival.objects.update(expires_at=F("expires_at") - timedelta(seconds=31))
    assert second.press("deal").row != first.row


def test_the_seal_is_shown_and_the_secret_is_not(visitor):
    dealt = visitor()
    assert dealt.page.select_one("[data-seal]")["data-seal"] == seal(dealt.stored.record.secret)
    assert dealt.stored.record.secret not in dealt.response.text
    assert dealt.client.get("/game/podkidnoy/record/").status_code == 404


def test_with_no_trump_dealt_nobody_is_said_to_hold_the_lowest(visitor, deal_secret, monkeypatch):
    monkeypatch.setattr("game.solo.solo_game.may_redeal", lambda hand: False)
    deal_secret(secret_where(lambda deck, _: opening(deck, None, Rules()).lead == "lowest_card"))
    remark = visitor().text("#remarks")
    assert remark.startswith("Козырей нет ни у кого.")
    assert "младший козырь" not in remark
