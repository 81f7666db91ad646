"""Which requests run, wait or are refused, around a view that answers only when it is told to."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Event

import pytest
from django.http import HttpResponse

from game.throttling import admission
from tests.site.servers import wait_until

SCHOOL, OTHER = "192.0.2.1", "192.0.2.2"


class Worker:
    def __init__(self, rf, pool):
        self.rf, self.pool, self.middleware = rf, pool, admission.Admission(self.view)
        self.begun, self.answer = [], Event()

    def view(self, request):
        with admission.stepping_aside(request) if "think" in request.GET else nullcontext():
            self.begun.append(request.path)
            if "quick" not in request.GET:
                self.answer.wait(30)
        return HttpResponse()

    def ask(self, path, address=SCHOOL):
        """Returns once the request is in a line, or answered."""
        before = self.present()
        asked = self.pool.submit(self.middleware, self.rf.get(path, REMOTE_ADDR=address))
        wait_until(lambda: self.present() > before or asked.done())
        return asked

    def status(self, path, address=SCHOOL):
        return self.ask(f"{path}?quick", address).result(10).status_code

    def present(self):
        return sum(address.requests for address in list(self.middleware._addresses.values()))


@pytest.fixture
def worker(rf, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_TURN", 30)
    with ThreadPoolExecutor(8) as pool:
        worker = Worker(rf, pool)
        yield worker
        worker.answer.set()
    assert not worker.middleware._addresses


def test_an_address_s_pages_take_turns_and_hold_up_nothing_else(worker):
    worker.ask("/rules/")
    wait_until(lambda: worker.begun)
    waiting = worker.ask("/stats/")
    others = ["/", "/en/", "/en/perevodnoy/", "/static/site.css"]
    assert [*map(worker.status, others), worker.status("/review/", OTHER)] == [200] * 5
    assert worker.begun == ["/rules/", *others, "/review/"]
    worker.answer.set()
    assert waiting.result(10).status_code == 200


def test_pages_from_many_addresses_run_two_at_a_time_and_hold_up_no_move(worker):
    for number in range(4):
        worker.ask("/rules/", f"198.51.100.{number}")
    wait_until(lambda: len(worker.begun) >= 2)
    assert worker.status("/") == 200
    assert worker.begun == ["/rules/", "/rules/", "/"]


def test_boards_from_many_addresses_run_two_at_a_time(worker):
    asked = [worker.ask("/room/code/", f"198.51.100.{number}") for number in range(5)]
    wait_until(lambda: len(worker.begun) >= 2)
    assert worker.status("/rules/") == 200
    assert worker.begun == ["/room/code/"] * 2 + ["/rules/"]
    worker.answer.set()
    assert [one.result(10).status_code for one in asked] == [200] * 5


def test_a_request_that_waits_to_think_lets_the_next_one_run(worker):
    worker.ask("/review/?think")
    wait_until(lambda: worker.begun)
    assert worker.status("/rules/") == 200


def test_stuck_requests_hold_up_neither_their_address_nor_the_worker(worker, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_TURN", 0.01)
    for address in (SCHOOL, SCHOOL, OTHER, "192.0.2.3"):
        worker.ask("/rules/", address)
    wait_until(lambda: len(worker.begun) == 4, 10)
    assert worker.status("/stats/") == 200


def test_past_its_bound_an_address_is_refused_only_if_the_worker_is_shared(worker, monkeypatch):
    monkeypatch.setattr(admission, "MOST_FROM_AN_ADDRESS", 2)
    flood = [worker.ask("/rules/") for _ in range(3)]
    assert worker.status("/rules/", OTHER) == 200
    refusal = worker.ask("/en/rules/").result(10)
    assert (refusal.status_code, refusal.text) == (429, "Too many requests from your network")
    assert refusal["Refresh"] == refusal["Retry-After"] == "5"
    worker.answer.set()
    assert [asked.result(10).status_code for asked in flood] == [200] * 3
    assert worker.status("/rules/") == 200
