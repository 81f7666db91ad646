from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.throttling import limits
from game.throttling.models import RateCounter

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(settings, monkeypatch):
    settings.RATE_LIMITS = dict.fromkeys(("sessions", "hints", "reviews"), (2, 60))
    clock = SimpleNamespace(now=6000)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def allow(rf):
    return lambda address, bucket="hints": limits.allow(rf.get("/", REMOTE_ADDR=address), bucket)


def test_each_address_and_bucket_has_its_own_allowance_for_each_period(allow, clock):
    assert [allow("192.0.2.1") for _ in range(4)] == [True, True, False, False]
    assert allow("192.0.2.2")
    assert allow("192.0.2.1", "reviews")
    clock.now += 60
    assert allow("192.0.2.1")


@pytest.mark.parametrize(
    ("one", "same"),
    [("2001:db8::1", "2001:db8::ffff:2"), ("192.0.2.1", "::ffff:192.0.2.1"), ("", "nonsense")],
)
def test_other_spellings_of_one_client_share_its_allowance(allow, one, same):
    assert [allow(one), allow(same), allow(one)] == [True, True, False]
    assert allow("2001:db8:0:1::1")


def test_only_a_keyed_hash_is_stored(allow, settings):
    allow("192.0.2.1")
    settings.SECRET_KEY = "another"
    allow("192.0.2.1")
    assert RateCounter.objects.count() == 2
    assert "192.0" not in str(list(RateCounter.objects.values_list()))


def deal(client=None, path="/", **headers):
    client = client or Client()
    client.get(path)
    return client.post(path, {"do": "deal"}, headers={"HX-Request": "true", **headers})


def test_new_sessions_are_limited_and_old_ones_play_on(client):
    assert [deal(client).status_code, deal().status_code] == [200, 200]
    refused = deal(**{"X-Forwarded-For": "192.0.2.7"})  # from no trusted proxy
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    assert Session.objects.count() == 2
    assert deal(client, "/prostoy/").status_code == 200


def test_behind_proxies_the_client_is_the_first_address_that_they_did_not_write(settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]
    forged = [
        deal(**{"X-Forwarded-For": f"198.51.100.{n}, 192.0.2.1, 10.1.2.3"}).status_code for n in range(3)
    ]
    assert forged == [200, 200, 429]
    assert deal(**{"X-Forwarded-For": "192.0.2.2"}).status_code == 200
