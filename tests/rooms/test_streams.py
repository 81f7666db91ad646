"""A worker's streams, without a server."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from game.rooms.live import presence, streams


def statuses(worker, tickets):
    """Opens a stream for each ticket, and holds them all until each has had its answer."""

    async def run():
        answers = asyncio.Queue()
        never = asyncio.Event().wait
        tasks = [
            asyncio.create_task(worker.serve(ticket, "192.0.2.1", never, answers.put)) for ticket in tickets
        ]
        found = []
        while len(found) < len(tickets):
            found += filter(None, [(await answers.get()).get("status")])
        worker.close()
        await asyncio.gather(*tasks)
        return found

    with ThreadPoolExecutor(1) as thread:  # Playwright may have left an event loop running in this one
        return thread.submit(asyncio.run, run()).result()


def test_nameless_visitors_do_not_share_one_readers_limit():
    count = streams.MOST_FOR_A_READER + 1
    stranger, member = (presence.ticket_for("a", number) for number in (presence.STRANGER, 1))
    assert statuses(streams.Streams(), [stranger] * count) == [200] * count
    assert statuses(streams.Streams(), [member] * count)[-2:] == [200, 429]


def test_only_opening_a_stream_counts_as_presence():
    worker, ticket = streams.Streams(), presence.ticket_for("a", 1)
    statuses(worker, [ticket])
    assert (worker.take_opened(), worker.take_opened()) == ([ticket], [])
