"""Whatever charset a request names, a real server reads it or answers 400."""

from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.site.player import Player

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=edge"
CODECS = ["koi8-r", "utf-16", "utf-7", "hex", "rot13", "idna", "undefined", "unicode_escape", "no-such"]
# The last three are RFC 2231's forms, with which a parameter names a charset of its own.
PARAMETERS = [*(f"charset={codec}" for codec in CODECS), "a*=no-such''b", "a*=idna''%ff", "a*=b; a*0=c"]


@pytest.fixture
def player(on_sqlite):
    return Player(on_sqlite.nodes[0], "/en/").deal()


def send(player, method, path, content_type, body):
    with closing(player.connect()) as connection:
        connection.request(method, path, body.encode(), player.headers(True) | {"Content-Type": content_type})
        response = connection.getresponse()
        return response.status, player.receive(response.getheaders(), response.read())


def multipart(form, more_headers=""):
    parts = (
        f'--edge\r\nContent-Disposition: form-data; name="{name}"{more_headers}\r\n\r\n{value}\r\n'
        for name, value in form.items()
    )
    return "".join(parts) + "--edge--\r\n"


@pytest.mark.parametrize("parameter", PARAMETERS)
def test_a_request_in_another_charset_is_refused_with_the_reason(player, parameter):
    form = player.form(player.choose())
    bodies = {FORM: urlencode(form), MULTIPART: multipart(form), "text/plain": "text"}
    for method, path in [("POST", "/en/"), ("POST", "/en/review/"), ("GET", "/en/settings/?from=%ff")]:
        for content_type, body in bodies.items():
            status, text = send(player, method, path, f"{content_type}; {parameter}", body)
            assert status == 400
            assert "must be sent in UTF-8" in text
    assert player.sight() == player.reload().sight()


@pytest.mark.parametrize("parameter", PARAMETERS)
def test_the_charset_of_one_part_breaks_nothing(player, parameter):
    for file in ("", '; filename="game.json"'):
        for header in (f"; {parameter}", f"\r\nContent-Type: text/plain; {parameter}"):
            body = multipart({"file" if file else "text": "ё"}, file + header)
            assert send(player, "POST", "/review/", MULTIPART, body)[0] == 400  # it is no record either


def test_too_long_a_query_is_refused_with_a_charset_or_without(player):
    for content_type in ("text/plain", "text/plain; charset=utf-8"):
        assert send(player, "GET", "/en/?" + "a&" * 1001, content_type, "")[0] == 400


@pytest.mark.parametrize(
    "content_type",
    [f"{FORM}; charset=UTF-8", f"{MULTIPART}; charset=utf-8", f"{MULTIPART}; charset=ISO-8859-1"],
)
def test_the_labels_that_browsers_and_libraries_send_are_read(player, content_type):
    before, form = int(player.position), player.form(player.choose())
    body = urlencode(form) if content_type.startswith(FORM) else multipart(form)
    assert send(player, "POST", "/en/", content_type, body)[0] == 200
    assert int(player.position) == before + 1
