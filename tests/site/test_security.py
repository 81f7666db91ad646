"""Headers, CSRF, caching, the limit on bodies, and what the log may say."""

import json
import logging
import re
import socket
from contextlib import closing
from urllib.parse import urlencode, urljoin

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from durak_site.logs import DiscreetFormatter
from game.engine.record import record_to_json
from game.engine.record_file import RECORD_LIMIT
from game.engine.variants import Rules
from game.throttling import queues
from tests.games import random_game
from tests.site.player import Player

WITH_A_GAME = [
    "/",
    "/en/prostoy/",
    "/game/podkidnoy/log/",
    "/game/podkidnoy/discard/",
    "/daily/",
    "/carry/",
    "/stats/",
    "/settings/",
]


def views(patterns):
    for pattern in patterns:
        yield from views(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.callback]


def test_only_the_upload_which_stores_nothing_is_exempt_from_the_csrf_check():
    exempt = {view for view in views(get_resolver().url_patterns) if getattr(view, "csrf_exempt", False)}
    assert exempt == {resolve("/review/").func}


@pytest.mark.parametrize(
    "path", ["/", "/carry/", "/settings/", "/erase/", "/stats/podkidnoy/reset/", "/puzzles/1/"]
)
def test_a_change_needs_the_token_and_the_right_origin(on_sqlite, path):
    player = Player(on_sqlite.nodes[0]).deal()
    before, form = player.sight(), player.form(player.choose())
    assert player.request(path, form | {"csrfmiddlewaretoken": "x" * 32}).status == 403
    assert (
        Player(player.server, path, player.cookies, Origin="http://other.example").request(path, form).status
        == 403
    )
    assert player.reload().sight() == before


@pytest.mark.parametrize(
    "path", [*WITH_A_GAME, "/rules/", "/robots.txt", "/nowhere/", "/health/", "/static/board/deck.svg"]
)
def test_every_answer_has_the_usual_headers(on_sqlite, path):
    headers = Player(on_sqlite.nodes[0]).request(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")
    assert headers["Referrer-Policy"] == headers["Cross-Origin-Opener-Policy"] == "same-origin"


def test_a_stylesheet_does_without_the_headers_of_a_document_and_cannot_pass_for_one(on_sqlite):
    headers = Player(on_sqlite.nodes[0]).request("/static/site/site.css").headers
    assert (headers["X-Content-Type-Options"], headers["Content-Security-Policy"]) == ("nosniff", None)


def test_nothing_with_a_game_in_it_may_be_cached(on_sqlite):
    player = Player(on_sqlite.nodes[0]).deal().finish()
    for response in [*map(player.request, [*WITH_A_GAME, "/game/podkidnoy/record/"]), player.send("again")]:
        assert response.status == 200
        assert {"no-store", "private"} <= set(response.headers["Cache-Control"].split(", "))


def test_static_files_and_the_modules_they_import_are_compressed_and_cached_for_ever(on_sqlite):
    player = Player(on_sqlite.nodes[0]).reload()
    script = player.find(r'type="module" src="([^"]+)"')
    imported = re.search(r'from "([^"]+)"', player.request(script).text)[1]
    for path in (script, urljoin(script, imported)):
        headers = player.request(path).headers
        assert "immutable" in headers["Cache-Control"]
        assert headers["Content-Encoding"] == "gzip"


@pytest.mark.parametrize(
    ("path", "length"), [("/", 64 * 1024 + 1), ("/review/", 4 * 1024**2 + 1), ("/", 10**15)]
)
def test_a_body_past_the_limit_is_refused_before_it_is_sent(on_sqlite, path, length):
    with socket.create_connection(("127.0.0.1", on_sqlite.nodes[0].port), timeout=10) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_refused_with_the_cause(on_sqlite):
    player = Player(on_sqlite.nodes[0]).deal()
    body = urlencode(player.form(player.choose())).encode()
    with closing(player.connect()) as connection:
        headers = player.headers(posting=True) | {"Transfer-Encoding": "chunked"}
        connection.request("POST", "/", b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body), headers)
        response = connection.getresponse()
        assert (response.status, b"Content-Length" in response.read()) == (411, True)
    player.assert_goes_on()


@pytest.mark.parametrize("path", ["/review/", "/en/review/"])
def test_the_limit_admits_the_largest_record(on_sqlite, path):
    text = json.dumps(record_to_json(random_game(0, Rules()))).rjust(RECORD_LIMIT)
    assert Player(on_sqlite.nodes[0]).request(path, {"text": text}).status == 302


@pytest.mark.django_db
def test_a_full_queue_for_thinking_answers_503_and_the_game_goes_on(seated, monkeypatch):
    monkeypatch.setattr(queues, "ANALYSIS", queues.FairQueue(places=1, timeout=60))
    visitor = seated("hand 0: Ac 7d; hand 1: Kc")
    hint = {"do": "hint", "position": visitor.stored.step}
    with queues.ANALYSIS.turn_of("192.0.2.1", "another visitor"):
        response = visitor.client.post("/", hint)
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert visitor.reload().press("hint").stored.hints == 1


@pytest.mark.django_db
def test_a_crash_is_logged_by_route_and_place_alone(monkeypatch, caplog):
    def crash(middleware, request, view, args, kwargs):
        raise ValueError(f"attack {request.path}")

    monkeypatch.setattr("django.middleware.csrf.CsrfViewMiddleware.process_view", crash)
    caplog.handler.setFormatter(DiscreetFormatter())
    with caplog.at_level(logging.WARNING):
        assert Client(raise_request_exception=False).get("/game/6s7s/log/?cut=6s7s").status_code == 500
        monkeypatch.undo()
        assert Client().get("/6s7s/").status_code == 404
    assert "500 GET /game/<slug:board>/log/" in caplog.text
    assert "in crash\n" in caplog.text
    assert "\nValueError\n" in caplog.text
    assert "6s7s" not in caplog.text


def test_a_real_log_holds_no_cookie_secret_or_card(on_sqlite):
    player = Player(on_sqlite.nodes[0]).deal().finish()
    secret = re.search(r'"secret": "(\w+)"', player.request("/game/podkidnoy/record/").text)[1]
    assert player.request(f"/{secret}/").status == 404
    assert player.request("/", {"do": "card 6s"}).status == 403
    log = player.server.log
    assert "403 POST /" in log
    assert not re.search("|".join([secret, *player.cookies.values(), r"\b[6-9TJQKA][shdc]\b"]), log)
