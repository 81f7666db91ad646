import pytest
from django.core.cache import caches


@pytest.fixture(autouse=True)
def _nothing_analysed_yet():
    caches["reviews"].clear()
