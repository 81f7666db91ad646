"""The measures. Each yields rows of the table: what was measured, the figure, and the target if any."""

import asyncio
import re
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from game.ai import Level
from tests.benchmarks.load.client import Client, common_log
from tests.benchmarks.load.population import populate

EVERY = 5  # seconds between a player's moves


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool = True


def ratio(measure, cost, base, most=None):
    figure = f"{cost / base:.2f}× ({cost:.2f} / {base:.2f} ms)"
    return Row(measure, figure, f"≤ {most}×", cost <= most * base) if most else Row(measure, figure)


def waits(measure, log, most=None):
    figure = f"p50 {log.percentile(0.5):.0f}, p99 {log.percentile(0.99):.0f} ms; "
    figure += f"{log.errors} errors in {len(log.seconds)}"
    met = not most or (log.percentile(0.99) <= most and not log.errors)
    return Row(measure, figure, f"p99 ≤ {most} ms, no error" if most else "", met)


def cpu(pids):
    """Milliseconds used so far, from the CPU clock that Linux keeps for each process."""
    return 1000 * sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def megabytes(pids, field):
    """The largest among these processes: VmRSS is the resident size now, and VmHWM its peak."""
    statuses = [Path(f"/proc/{pid}/status").read_text(encoding="utf-8") for pid in pids]
    return max(int(re.search(rf"{field}:\s*(\d+)", status)[1]) for status in statuses) / 1024


async def seated(site, count, **kind):
    keys = populate(site.database, count, checkout=site.checkout, **kind)
    return [await Client(site.server, key, seed).look() for seed, key in enumerate(keys)]


async def whole_game(client, samples):
    """Adds the server's CPU time for each request, by kind."""
    workers, moves = client.server.workers, []

    async def timed(request):
        before = cpu(workers)
        await request
        return cpu(workers) - before

    while client.state != "over":
        mine, cost = client.state == "visitor", await timed(client.press())
        moves += [cost] * mine
        samples["board"] += [cost / client.boards] * client.boards
        assert client.state
        assert not client.log.errors
    samples["ending"].append(cost)
    samples["move"] += moves
    samples["first"].append(moves[0])
    samples["last"].append(moves[-2])  # the very last also files the game
    samples["bare"] += [await timed(client.request("/bare/")) for _ in moves]
    assert not client.log.errors
    client.close()


async def costs(sites, games):
    """The mean costs on each site, with one request at a time and the sites taking turns."""
    samples = [defaultdict(list) for _ in sites]
    for site in sites:
        await asyncio.gather(*(client.play(3, every=0) for client in await seated(site, 8)))  # a warm server
    for _ in range(games):
        for site, sample in zip(sites, samples, strict=True):
            [client] = await seated(site, 1, progress=0)
            await whole_game(client, sample)
    return [{kind: fmean(values) for kind, values in sample.items()} for sample in samples]


async def start(new_site, seconds):
    (server, database, _), times = new_site(), []
    [key] = populate(database, 1)
    for _ in range(5):
        server.kill()
        began = time.perf_counter()
        client = await Client(server.start(), key).look()
        times.append(time.perf_counter() - began)
        client.close()
    yield Row(
        "a later start, up to a stored game's board", f"{median(times):.1f} s", "≤ 3 s", median(times) <= 3
    )


async def cost(new_site, seconds):
    small, large = new_site(stored=10_000), new_site(stored=100_000)
    usual, crowded = await costs([small, large], games=2 * seconds)
    yield ratio("a move with its replies against a bare view", usual["move"], usual["bare"])
    yield ratio("each board of that against a bare view", usual["board"], usual["bare"], 10)
    yield ratio("a visitor's last move but one against the first", usual["last"], usual["first"], 1.5)
    yield ratio("the request that ends and files a game, against that", usual["ending"], usual["first"])
    yield ratio("a move with 100,000 visitors against 10,000", crowded["move"], usual["move"], 1.1)


async def seats(new_site, seconds):
    site, two, six = new_site(), defaultdict(list), defaultdict(list)
    for game in range(-4, seconds // 2):
        small, large = await seated(site, 2, progress=0)
        await whole_game(small, two)
        await whole_game(await large.sit_at_table(6), six)
        if game < 0:  # the server is warming up
            two.clear(), six.clear()
    yield ratio("a board at six seats against two", fmean(six["board"]), fmean(two["board"]), 2)
    yield ratio("  a move with its replies", fmean(six["move"]), fmean(two["move"]))


async def crowd(new_site, seconds):
    players = await seated(new_site(), 500)
    log = common_log(players)
    await asyncio.gather(*(player.play(seconds, EVERY) for player in players))
    yield waits("500 players", log, 250)
    yield Row("  requests to a move", f"{len(log.seconds) / (500 * seconds / EVERY):.2f}")


async def thinkers(new_site, seconds):
    site = new_site()
    players, masters = await seated(site, 200), await seated(site, 20, level=Level.MASTER)
    [reviewer] = await seated(site, 1)
    logs = [common_log(clients) for clients in (players, masters, [reviewer])]
    playing = (player.play(seconds, EVERY) for player in players + masters)
    reviews, *_ = await asyncio.gather(reviewer.review(seconds), *playing)
    yield waits("200 players beside 20 at master and a reviewer", logs[0], 500)
    yield waits("  the 20", logs[1])
    yield waits(f"  the reviewer, who finished {reviews}", logs[2])
    peak = megabytes([site.server.process.pid, *site.server.workers], "VmHWM")
    yield Row("  the largest process at its peak", f"{peak:.0f} MB", "≤ 300 MB", peak <= 300)


async def capacity(site, seconds):
    """Moves a second with no pauses, and the server's CPU time for each."""
    players, workers = await seated(site, 64), site.server.workers
    await asyncio.gather(*(player.play(2, every=0) for player in players))
    log, before = common_log(players), cpu(workers)
    moves = sum(await asyncio.gather(*(player.play(seconds, every=0) for player in players)))
    assert not log.errors
    for player in players:
        player.close()
    return moves / seconds, (cpu(workers) - before) / moves


async def versions(new_site, seconds):
    """The two sites take turns, move by move, so that a change in the machine's pace falls on both."""
    sites = new_site(), new_site(other=True)
    crowds = [await seated(site, 8 + seconds, progress=0) for site in sites]
    for crowd in crowds:
        await asyncio.gather(*(client.play(3, every=0) for client in crowd[:8]))  # a warm server
    logs = [common_log(crowd[8:]) for crowd in crowds]
    used, moves = [0.0, 0.0], [0, 0]
    for pair in zip(*(crowd[8:] for crowd in crowds), strict=True):
        while playing := [(side, client) for side, client in enumerate(pair) if client.state != "over"]:
            for side, client in playing:
                before = cpu(sites[side].server.workers)
                await client.move()
                used[side] += cpu(sites[side].server.workers) - before
                moves[side] += 1
    assert not any(log.errors for log in logs)
    yield ratio("a move's CPU against the other checkout's", used[0] / moves[0], used[1] / moves[1], 0.65)
    ours, theirs = (len(log.seconds) / count for log, count in zip(logs, moves, strict=True))
    yield Row(
        "  requests to a move", f"{ours:.2f}, against {theirs:.2f}; {moves[0]} moves", "≤ 1.2", ours <= 1.2
    )


async def stats(new_site, seconds):
    site = new_site()
    for games in (30, 1000):
        [client], used = await seated(site, 1, filed=games), defaultdict(list)
        for _ in range(20 + 3 * seconds):
            for path in ("/stats/", "/"):
                before = cpu(site.server.workers)
                assert (await client.request(path))[0] == 200
                used[path].append(cpu(site.server.workers) - before)
        page, board = (fmean(samples[20:]) for samples in used.values())
        yield ratio(f"the statistics of {games} games against a board's page", page, board, 3)


async def overload(new_site, seconds):
    site = new_site()
    rate, each = await capacity(site, seconds / 4)
    yield Row("capacity", f"{rate:.0f} moves/s at {each:.2f} ms each, or {rate * EVERY:.0f} players")
    players = await seated(site, round(3 * rate * EVERY), filed=3)
    log = common_log(players)
    await asyncio.gather(*(player.play(seconds * 2 / 3, EVERY) for player in players))
    row = waits(f"three times that: {len(players)} players", log)
    yield row._replace(target="slow, or 503", met=not log.failed)

    after = common_log(players)
    await asyncio.gather(*(player.play(seconds / 3, EVERY) for player in players[:500]))
    yield waits("  500 of them straight afterwards", after, 250)
    lost = 0
    for player in players:
        seen = player.position
        # A press that timed out may have been stored all the same.
        lost += (await player.look()).position != seen and not (
            log.timed_out and int(player.position) > int(seen)
        )
    yield Row("  games that differ from the last answer", str(lost), "0", not lost)


async def memory(new_site, seconds):
    """The ends of games, since a game is largest then, and 10,000 whole ones are a million requests."""

    async def finish(keys):
        for key in keys:
            client = await Client(site.server, key).look()
            while client.state != "over":
                await client.press()
            assert not client.log.errors, site.server.log[-2000:]
            client.close()

    site, sizes = new_site(), []
    for _ in range(4):
        keys = populate(site.database, 2500, progress=0.98, filed=1)
        await asyncio.gather(*(finish(keys[start::8]) for start in range(8)))
        sizes.append(megabytes(site.server.workers, "VmRSS"))
    figure = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    met = max(sizes) <= 300 and sizes[-1] <= 1.03 * sizes[1]
    yield Row("a worker's memory after each 2,500 games", figure, "flat, ≤ 300 MB", met)


async def postgresql(new_site, seconds):
    site = new_site(postgresql=True)
    rate, each = await capacity(site, seconds / 4)
    yield Row("capacity on PostgreSQL, on the same cores", f"{rate:.0f} moves/s at {each:.2f} ms each")
    players = await seated(site, 500)
    backends = [
        pid
        for (pid,) in site.database.query("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()")
    ]
    position = "SELECT pg_current_wal_lsn() - '0/0'"
    log, before, [(written,)] = common_log(players), cpu(backends), site.database.query(position)
    moves = sum(await asyncio.gather(*(player.play(seconds / 3, EVERY) for player in players)))
    each, written = (cpu(backends) - before) / moves, site.database.query(position)[0][0] - written
    yield waits("  500 players", log, 250)
    yield Row(
        "  the database's own work for a move", f"{each:.2f} ms, {written / moves / 1000:.1f} KB of log"
    )


COMPARISONS = ("versions",)
MEASURES = {
    measure.__name__: measure
    for measure in (start, cost, seats, stats, versions, crowd, thinkers, overload, memory, postgresql)
}
