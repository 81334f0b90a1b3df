"""The recipe in docs/hosting.md, for real. tests/browser/test_behind_https.py adds a browser."""

import re
import sys
from http.client import HTTPConnection

import pytest

from scorepad.web.sharing import qr_code
from tests.hosting.nginx import HOST, Nginx
from tests.hosting.ordeals import nth_tap
from tests.serving import Phone, Server

BEHIND_ONE = {"SCOREPAD_PROXIES": "1"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), BEHIND_ONE) as running:
        yield running


@pytest.fixture(scope="module")
def nginx(tmp_path_factory, server):
    with Nginx(tmp_path_factory.mktemp("nginx"), server) as running:
        yield running


def test_links_and_qr_codes_lead_to_the_public_address(nginx):
    phone = nginx.phone()
    url = phone.start_game()
    assert phone.tap(url, "tap", nth_tap(0)).status == 200
    page = phone.ask(f"{url}/share").text
    links = set(re.findall(r'value="(http[^"]*)"', page))
    assert nginx.url + url in links
    assert all(link.startswith(f"{nginx.url}/") and qr_code(link) in page for link in links)


def test_the_cookie_is_secure_and_stays_on_https(nginx):
    reply = nginx.phone().ask("/")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(reply.getheader("Set-Cookie").split("; "))
    assert reply.getheader("Strict-Transport-Security")


def test_a_form_from_another_site_is_refused(nginx):
    phone = nginx.phone()
    phone.ask("/")
    assert phone.ask("/games", {}, Referer="https://elsewhere.example/").status == 400


def test_a_large_import_reaches_the_app(nginx):
    phone = nginx.phone()
    phone.ask("/import")
    assert "No file was chosen" in phone.ask("/import", {"filler": "x" * 2_000_000}).text


if sys.platform == "linux":  # Elsewhere loopback is one address.

    def test_limits_count_the_phones_own_address_whatever_it_claims(nginx):
        guesser = nginx.phone("127.0.0.2")
        connection = guesser.connect()
        statuses = []
        while len(statuses) < 1000 and 429 not in statuses:
            claim = {"X-Forwarded-For": f"2001:db8:{len(statuses)}::1"}
            connection.request("GET", "/board?code=AAAAAA", headers=guesser.headers | claim)
            with connection.getresponse() as reply:
                statuses.append(reply.status)
                reply.read()
        connection.close()
        assert set(statuses) == {404, 429}
        assert nginx.phone("127.0.0.3").ask("/board?code=AAAAAA").status == 404


def test_no_log_holds_a_key_even_when_the_app_is_down(nginx, server):
    phone = nginx.phone()
    url = phone.start_game()
    key = url.removeprefix("/g/")
    paths = (url, f"/rules/nil?game={key}", f"/?game={key}", f"/{key}", "/board?code=BCDFGH")
    plain = Phone(lambda: HTTPConnection("127.0.0.1", nginx.plain_port), Host=HOST)
    for path in paths:
        assert phone.ask(path, Referer=nginx.url + url).status in (200, 404)
        assert plain.ask(path).getheader("Location") == f"https://{HOST}{path}"
    server.stop()
    assert {phone.ask(path).status for path in paths} == {502}
    server.start()
    logs = nginx.logs()
    assert all(line in logs for line in ("GET /g 200", "GET /rules 301", "GET /g 502"))
    assert key[:8] not in logs
    assert "BCDFGH" not in logs
