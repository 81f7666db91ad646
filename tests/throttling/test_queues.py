"""Who thinks next, and who is turned away."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from game.throttling.limits import Busy
from game.throttling.queues import FairQueue
from tests.site.servers import wait_until


@contextmanager
def held_up(queue):
    """`ask("A1")` queues visitor 1 of address A behind A1's turn, which lasts until the block ends."""
    order = []

    def think(who):
        with queue.turn_of(*who):
            order.append(who)

    def ask(who):
        before, asked = len(queue), pool.submit(think, who)
        wait_until(lambda: len(queue) > before or asked.done())
        return not asked.done()

    with ThreadPoolExecutor(32) as pool, queue.turn_of("A", "1"):
        yield ask, order


def test_turns_go_round_the_addresses_and_round_the_visitors_at_each():
    queue = FairQueue(places=64, timeout=30)
    with held_up(queue) as (ask, order):
        assert all(map(ask, ["A1", "A1", "A2", "A2", "B1", "B1", "C1"]))
        assert order == []
    assert order == ["B1", "C1", "A2", "B1", "A1", "A2", "A1"]
    assert len(queue) == 0


def test_no_visitor_or_address_can_take_all_the_places():
    with held_up(FairQueue(places=16, timeout=30)) as (ask, _):
        assert [ask("A1") for _ in range(4)] == [True, True, True, False]
        places = [sum(ask(f"{address}{visitor}") for visitor in range(2, 10)) for address in "ABC"]
        assert places == [4, 4, 2]


def test_a_wait_has_an_end_and_a_fault_frees_the_turn():
    queue = FairQueue(places=8, timeout=0.01)
    with pytest.raises(Busy), queue.turn_of("A", "1"), queue.turn_of("B", "1"):
        pytest.fail("two think at once")
    assert len(queue) == 0
