"""The short versions. tests/benchmarks/test_nothing_lost.py runs the long ones."""

from contextlib import ExitStack

from tests.hosting.ordeals import kill_during_writes, nth_tap, race
from tests.serving import Phone, Server


def test_every_acknowledged_tap_survives_a_kill(app):
    acknowledged, _ = kill_during_writes(app, rounds=3)
    assert acknowledged >= 3


def test_32_writers_on_two_processes_lose_nothing(app):
    with ExitStack() as stack:
        servers = [Server(app.instance_path).launch() for _ in range(2)]
        for server in servers:
            stack.callback(server.stop)
        assert race(app, [server.wait() for server in servers], turns=2) == 65


def test_processes_that_start_together_on_an_empty_database_serve_one_game(unused):
    with ExitStack() as stack:
        servers = [Server(unused).launch() for _ in range(2)]
        for server in servers:
            stack.callback(server.stop)
        first, second = (Phone.at(server.wait()) for server in servers)
        url = first.start_game()
        second.headers, second.token = first.headers, first.token
        for number, phone in enumerate((first, second, first, second, first)):
            assert phone.tap(url, str(number), nth_tap(number)).status == 200
        assert url in second.ask("/").text
        assert second.ask(f"{url}/revision").getheader("ETag") == '"6"'
