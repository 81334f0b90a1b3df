"""The long versions of tests/hosting/test_crashes.py. Add --postgres to run them on that."""

import pytest

from tests.hosting.ordeals import kill_during_writes, race
from tests.serving import Server

pytestmark = pytest.mark.benchmark


def test_200_kills(app):
    acknowledged, unanswered = kill_during_writes(app, rounds=200)
    print(
        f"\n200 kills: all {acknowledged} acknowledged taps were there, once. "
        f"{unanswered} times a tap was stored but not answered, and was sent again."
    )
    assert unanswered, "No kill fell between a commit and its reply, so that went untested."


def test_32_writers(app):
    with Server(app.instance_path) as first, Server(app.instance_path) as second:
        taps = race(app, [first, second], turns=52)
    print(f"\n32 writers on two processes: all {taps} acknowledged taps were there, once.")
