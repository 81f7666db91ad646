import pytest

from tests.rooms.house import House


@pytest.fixture
def house(db, monkeypatch, plain_computer):
    monkeypatch.setattr("game.engine.record.may_redeal", lambda hand: False)
    return House(monkeypatch)


@pytest.fixture
def sat(house, deal_position):
    """People in the first seats of a position written as text: by default, in all of them."""

    def sit(text, people=None, **fields):
        seats = deal_position(text).rules.seats
        return house.deal(people or seats, **house.fields_for(text), **fields)

    return sit
