from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from durak_site.turnstile import Turnstile


def pass_through(turnstile):
    with turnstile.turn():
        return "through"


def test_a_request_waits_for_the_one_before_it():
    turnstile = Turnstile(patience=60)
    with ThreadPoolExecutor(1) as pool:
        with turnstile.turn():
            second = pool.submit(pass_through, turnstile)
            assert not wait([second], timeout=0.1).done
        assert second.result(timeout=30) == "through"


def test_a_slow_request_is_overtaken():
    turnstile = Turnstile(patience=0.01)
    with ThreadPoolExecutor(3) as pool, turnstile.turn():
        assert list(pool.map(pass_through, [turnstile] * 3, timeout=30)) == ["through"] * 3


def test_a_request_that_fails_lets_the_next_one_in():
    turnstile = Turnstile(patience=60)
    with pytest.raises(ZeroDivisionError), turnstile.turn():
        _ = 1 / 0
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(pass_through, turnstile).result(timeout=30) == "through"
