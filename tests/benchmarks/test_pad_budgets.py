"""The pad's budgets, against a real server on loopback."""

import gzip
import json
import re
import statistics
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urljoin

import pytest

from scorepad.engine import Game, preset
from scorepad.store.phones import start_game
from tests.serving import Server

pytestmark = pytest.mark.benchmark


class Phone:
    def __init__(self, server):
        self.connection, self.cookie = HTTPConnection("127.0.0.1", server.port), ""
        self.received = 0

    def ask(self, path, form=None, accept="text/html"):
        headers = {"Cookie": self.cookie, "Accept": accept, "Accept-Encoding": "gzip"}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        reply = self.connection.getresponse()
        body = reply.read()
        assert reply.status == 200
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        self.received += len(body) + len(str(reply.headers))
        return (gzip.decompress(body) if reply.getheader("Content-Encoding") else body).decode()

    def load(self, path, cached):
        """A page with everything that it pulls in."""
        # That icon is fetched only when the app is added to a home screen.
        text = re.sub(r'<link rel="apple-touch-icon".*?>', "", self.ask(path))
        for link in re.findall(r'"(/static/[^"]+)"', text) + re.findall(r'from "(\.[^"]+)"', text):
            if (address := urljoin(path, link)) not in cached:
                cached.add(address)
                self.load(address, cached)
        return text


@pytest.fixture
def table(app):
    with app.app_context():
        url = f"/g/{start_game('phone', Game(rules=preset(target=100_000))).score_key}"
    with Server(app.instance_path) as server:
        phone = Phone(server)
        yield phone, url
        phone.connection.close()


def test_home_and_pad_are_under_50_kb(table):
    (phone, url), cached = table, set()
    phone.load("/", cached)
    phone.load(url, cached)
    print(f"\nhome page and pad, headers included: {phone.received / 1000:.1f} kB")
    assert phone.received < 50_000


def test_a_tap_is_answered_in_20_ms_and_grows_no_faster_than_the_hands(table):
    phone, url = table
    token = re.search(r'name="csrf_token" value="(.*?)"', phone.ask(url))[1]
    times = []
    for hand in range(1, 201):
        for field, value in [
            *((f"bid.{seat}", 3) for seat in range(4)),
            ("teamtook.0", 6 + hand % 2),
        ]:
            edits = json.dumps([[str(hand), field, None, value]])
            form = {"csrf_token": token, "id": str(len(times)), "edits": edits}
            began = time.perf_counter()
            phone.ask(f"{url}/entries", form, "application/json")
            times.append(1000 * (time.perf_counter() - began))
    slow = statistics.quantiles(times[:100], n=20)[-1]
    at_20, at_200 = statistics.median(times[75:100]), statistics.median(times[975:])
    print(
        f"\n20 hands: 95th percentile {slow:.1f} ms; median {at_20:.1f} ms, at 200 {at_200:.1f} ms"
    )
    assert slow < 20
    assert at_200 / at_20 < 10
