import pytest

from tests.game.visitor import Visitor


@pytest.fixture
def visitor(db, plain_computer):
    """Opens a page and deals."""
    return lambda *arguments, **options: Visitor(*arguments, **options).press("deal")


@pytest.fixture
def seated(visitor, deal_position):
    """A visitor in seat 0 of a position written as text."""

    def seat(text, *arguments, **options):
        deal_position(text)
        return visitor(*arguments, **options)

    return seat
