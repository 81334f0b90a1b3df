"""How long `expert` thinks, in processor time on one core."""

import statistics
import time

import pytest

from scorepad.bots import bot
from scorepad.engine import GameInPlay, Rules, Table

pytestmark = pytest.mark.benchmark


def test_expert_takes_40_ms_on_average_and_150_at_the_99th_percentile():
    expert, times = bot("expert"), []
    for seed in range(2):
        game = GameInPlay(Table.of(4), Rules(), seed)
        while not game.outcome:
            view, started = game.hand.view(), time.process_time()
            move, _ = expert(view, len(times))
            times.append(1000 * (time.process_time() - started))
            game.play(move)
    mean, slowest = statistics.mean(times), statistics.quantiles(times, n=100)[-1]
    print(f"\nexpert, {len(times)} decisions: mean {mean:.1f} ms, 99% within {slowest:.0f} ms")
    assert mean <= 40
    assert slowest <= 150
