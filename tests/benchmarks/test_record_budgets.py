"""One phone with 2,000 games."""

import json
import statistics
import time
from random import Random

import pytest

from tests.games import document
from tests.web.record.files import exported, told, upload

pytestmark = pytest.mark.benchmark

GAMES = 2000
BUDGETS = {
    "/": 50,
    "/statistics": 500,
    "/statistics?show=partnerships": 500,
    "/statistics/record?name=Player+1": 500,
    "/games?q=player+1": 500,
}


def random_game(random):
    """Twelve hands, with every player's own bid and tricks, among forty people."""
    hands = []
    for _ in range(12):
        takers = random.choices(range(4), k=13)
        tricks = [takers.count(seat) for seat in range(4)]
        bids = [min(6, max(0, taken + random.randint(-1, 1))) for taken in tricks]
        hands.append(([bids[:2], bids[2:]], [tricks[:2], tricks[2:]]))
    names = [f"Player {n}" for n in random.sample(range(40), 4)]
    return document(*hands, players=(names[:2], names[2:]), target=None, hand_limit=12)


def timed(action):
    began = time.perf_counter()
    result = action()
    return result, 1000 * (time.perf_counter() - began)


def test_home_in_50_ms_and_statistics_in_500(app, client):
    random = Random(1)
    games = {"games": [random_game(random) for _ in range(GAMES)]}
    page, importing = timed(lambda: upload(client, games))
    assert told(page) == f"Imported {GAMES} games."
    export, exporting = timed(lambda: client.get("/games/export.json").data)
    print(f"\nimport {importing:.0f} ms; export {exporting:.0f} ms, {len(export) / 1e6:.1f} MB")
    other = app.test_client()
    upload(other, export)
    assert exported(other) == json.loads(export)["games"]

    medians = {}
    for path in BUDGETS:
        runs = [timed(lambda path=path: client.get(path)) for _ in range(9)]
        assert {reply.status_code for reply, _ in runs} == {200}
        medians[path] = statistics.median(took for _, took in runs)
        print(f"{path}: median {medians[path]:.0f} ms")
    assert not {path: took for path, took in medians.items() if took > BUDGETS[path]}
