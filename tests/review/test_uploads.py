import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from game.engine.record import record_to_json
from tests.review.helpers import address, short_game, soup, text_of, words

pytestmark = pytest.mark.django_db
GAME = short_game()
DATA = record_to_json(GAME)


def send(content):
    file = SimpleUploadedFile("game.json", content if isinstance(content, bytes) else content.encode())
    return Client(enforce_csrf_checks=True).post("/en/review/", {"file": file})


def test_a_pasted_record_opens_its_review(client):
    assert client.post("/review/", {"text": text_of(GAME)}).url == address(GAME)


def test_a_file_saved_on_windows_reads_like_a_clean_one():
    text = json.dumps(DATA, indent=2).replace("\n", "\r\n") + "\r\n\r\n"
    assert send(text.encode("utf-8-sig")).url == "/en" + address(GAME)


def test_a_file_of_several_records_lists_them():
    other = short_game(3)
    page = soup(send(f"{text_of(GAME)}\nnonsense\n{text_of(other)}\n"))
    assert [link["href"] for link in page.select(".game-list a")] == [
        "/en" + address(one) for one in (GAME, other)
    ]
    assert words(page, ".game-list p").startswith("2. The record cannot be read: not JSON")
    page = soup(send(f"{text_of(GAME)}\n" * 31))
    assert len(page.select(".game-list a")) == 30
    assert "only its first 30" in words(page, ".note")


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (json.dumps(DATA | {"moves": [*DATA["moves"][:2], "dance"]}), 400, "move 3: 'dance' is not a move"),
        (json.dumps(DATA | {"moves": ["take"]}), 400, "move 1: 'take' is not legal here"),
        (json.dumps(DATA | {"moves": ["<img src=x>"]}), 400, "'<img src=x>' is not a move"),
        (text_of(GAME)[:-20], 400, "not JSON"),
        (b"\x89PNG\0\0", 400, "not UTF-8 text"),
        (b"", 400, "there is no record in the file"),
        (text_of(replace(GAME, cut="x" * 65)), 413, "'cut' may be at most 64 characters long"),
        (json.dumps(DATA | {"moves": ["take"] * 501}), 413, "at most 500 moves"),
        (" " * 300_000 + text_of(GAME), 413, "at most 256 KB"),
    ],
    ids=range(9),
)
def test_a_file_that_is_no_legal_record_names_the_cause(content, status, cause):
    response = send(content)
    assert response.status_code == status
    assert cause in words(soup(response), "#cause")


def test_refused_text_is_not_lost(client):
    text = '{"deck": "</textarea>"'
    assert soup(client.post("/review/", {"text": text})).textarea.string == text


def test_an_empty_form_says_what_to_do(client):
    assert (
        words(soup(client.post("/en/review/", {"text": " "})), "#cause")
        == "Choose a file, or paste a record."
    )


def test_past_the_rate_limit_an_upload_is_refused(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reviews": (0, 60)}
    assert send(text_of(GAME)).status_code == 429
