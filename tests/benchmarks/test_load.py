"""A full hall on one `scorepad serve`, and how soon that starts. It reads Linux's /proc."""

import asyncio
import gc
import math
import os
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path

import pytest

from scorepad.pad.operations import Edit
from scorepad.store import log
from scorepad.store.database import db
from tests.benchmarks.hall import POLL, TAP, Hall
from tests.hosting.ordeals import ENDLESS, nth_tap
from tests.serving import Phone, Server
from tests.web.scoring import PLAIN, stored_game

pytestmark = [pytest.mark.benchmark, pytest.mark.sqlite]

TABLES, PRACTISING = int(os.environ.get("SCOREPAD_TEST_TABLES", 250)), 10
LASTING = int(os.environ.get("SCOREPAD_TEST_SECONDS", 40))


def game_in_play(app, hands, taps):
    stored = stored_game(app, *[PLAIN] * hands, **ENDLESS)
    with app.app_context():
        for number in range(5 * hands, 5 * hands + taps):
            log.perform(stored.id, f"tap-{number}", [Edit(*nth_tap(number))])
    return stored


def store_old_games(app, games):
    """Copies of one ten-hand game, each with its own keys, ten log entries and four phones."""
    model = game_in_play(app, 8, 10).id
    with app.app_context():
        file, tables = db.engine.url.database, db.metadata.tables

    def columns(table, **instead):
        return ", ".join(instead.get(c.name, f"model.{c.name}") for c in tables[table].columns)

    def into(table):
        return f"INSERT INTO {table} ({', '.join(c.name for c in tables[table].columns)}) SELECT"

    key = "lower(hex(randomblob(16)))"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"""
            PRAGMA cache_size = -500000;
            CREATE TEMP TABLE old AS
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {games})
                SELECT {key} AS id, i FROM n ORDER BY 1;
            BEGIN;
            {into("games")} {columns("games", id="old.id", score_key=key, watch_key=key)}
                FROM old, games AS model WHERE model.id = '{model}';
            {into("operations")} {columns("operations", number="NULL", game_id="old.id")}
                FROM old CROSS JOIN operations AS model WHERE model.game_id = '{model}';
            INSERT INTO listed_games (phone, game_id, may_score)
                SELECT printf('%032x', i % 2500 * 4 + column1), id, column1 = 0
                FROM old, (VALUES (0), (1), (2), (3)) ORDER BY 1;
            COMMIT;
            PRAGMA wal_checkpoint(TRUNCATE);
        """)
        assert connection.execute("SELECT count(*) FROM games").fetchone()[0] > games


def family(pid):
    """A process and all that it started."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for listed in lists for child in listed.read_text().split()]
    return [pid, *(member for child in children for member in family(child))]


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def seconds_to_first_page(data):
    began = time.perf_counter()
    with Server(data) as server:
        assert "Start game" in Phone.at(server).ask("/").text
        return time.perf_counter() - began, cpu_seconds(server.process.pid)


def start_up(what, folders):
    clock, cpu = map(statistics.median, zip(*map(seconds_to_first_page, folders), strict=True))
    print(f"\ncommand to first page, {what}: {clock:.2f} s ({cpu:.2f} s of CPU), median of 3")
    return clock


def test_the_very_first_start(tmp_path):
    assert start_up("making the database", [tmp_path / name for name in "abc"]) < 1.5


@pytest.mark.parametrize("old_games", [0, 100_000])
def test_a_full_hall(app, old_games):
    if old_games:
        store_old_games(app, old_games)
    tables = []
    for table in range(TABLES):
        hands, taps = table % 12, table % 5
        stored = game_in_play(app, hands, taps)
        tables.append((f"/g/{stored.score_key}", f"/g/{stored.watch_key}", 5 * hands + taps))
    os.sync()

    load_before, used = os.getloadavg()[0], {}
    with Server(app.instance_path) as server:
        pid, hall = server.process.pid, Hall(server.port, LASTING)

        def note_cpu():
            used.update({member: cpu_seconds(member) for member in (*family(pid), os.getpid())})

        gc.disable()  # A collection here would freeze every phone, and be timed as the server's.
        try:
            asyncio.run(hall.run(tables, PRACTISING, at_start=note_cpu))
        finally:
            gc.enable()
        app_cpu, *workers_cpu, phones_cpu = (
            cpu_seconds(member) - used.get(member, 0) for member in (*family(pid), os.getpid())
        )
        app_memory, *workers_memory = map(peak_megabytes, family(pid))

    print(f"\n{TABLES} tables and {PRACTISING} practising for {LASTING} s, {old_games} old games")
    print(f"load average {load_before:.1f} before, {os.getloadavg()[0]:.1f} after")
    print(f"the phones took {hall.arrival:.0f} s to open their pages, eight at a time")
    slowest = {}
    for kind, times in sorted(hall.times.items()):
        slowest[kind] = sorted(times)[math.ceil(0.99 * len(times)) - 1]
        print(
            f"{kind:>9}: {len(times):5} answered, median {statistics.median(times):6.1f} ms, "
            f"99th percentile {slowest[kind]:6.1f} ms, slowest {max(times):6.1f} ms"
        )
    print(f"CPU: app {app_cpu:.1f} s, worker {sum(workers_cpu):.1f} s, phones {phones_cpu:.1f} s")
    print(f"peak memory: app {app_memory:.0f} MB, worker {sum(workers_memory):.0f} MB")
    print(f"errors: {dict(hall.errors) or 'none'}")
    start = start_up(f"{old_games} old games", [app.instance_path] * 3)
    assert not hall.errors
    assert len(hall.times["tap"]) > 0.98 * TABLES * LASTING / TAP
    assert len(hall.times["practice"]) > PRACTISING * LASTING / 10
    assert slowest["tap"] < 100
    assert POLL + (slowest["poll"] + slowest["update"]) / 1000 < 3
    assert app_memory + sum(workers_memory) < 300
    assert start < 1.5
