import pytest

from tests.matchmaking.club import Club


@pytest.fixture
def club(db, monkeypatch, plain_computer):
    monkeypatch.setattr("game.engine.record.may_redeal", lambda hand: False)
    return Club(monkeypatch)
