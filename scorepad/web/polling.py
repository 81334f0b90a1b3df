"""Telling a phone whether its game has changed, and how, ahead of Flask, the session and the ORM.

Every open page asks every two seconds, so this is nearly all of a busy server's requests.
"""

import re
import threading
from collections.abc import Iterable
from contextlib import closing
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import TTLCache
from flask import Flask
from sqlalchemy import Engine
from werkzeug.test import run_wsgi_app

from scorepad.store.connecting import UNAVAILABLE
from scorepad.store.database import db

_PATH = re.compile(r"/g/([0-9a-f]{32})/(revision|live)")
_QUERY = "SELECT revision FROM games WHERE (score_key = {0} OR watch_key = {0}) AND deleted IS NULL"
_EMPTY = [("Cache-Control", "no-store"), ("Content-Length", "0")]
_SHARED_FOR = 3
"""Seconds. Within two of a tap, every phone at the table has asked for the same update."""

_Reply = tuple[list[tuple[str, str]], bytes]


class Polls:
    def __init__(self, app: WSGIApplication, engine: Engine) -> None:
        self.app, self.engine = app, engine
        self.query = _QUERY.format("?" if engine.dialect.paramstyle == "qmark" else "%s")
        self.unavailable = (*UNAVAILABLE, engine.dialect.loaded_dbapi.Error)
        self.updates: TTLCache[object, _Reply] = TTLCache(
            8_000_000, _SHARED_FOR, getsizeof=lambda reply: len(reply[1]) + 1000
        )
        self.lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = _PATH.fullmatch(environ.get("PATH_INFO", ""))
        if not asked or environ["REQUEST_METHOD"] != "GET":
            return self.app(environ, start_response)
        try:
            revision = self._revision(asked[1])
        except self.unavailable:
            start_response("503 Service Unavailable", [*_EMPTY, ("Retry-After", "2")])
            return []
        if asked[2] == "live":
            return self._update(revision, environ, start_response)
        if revision is None:
            start_response("404 Not Found", [*_EMPTY])
            return []
        etag = f'"{revision}"'
        same = environ.get("HTTP_IF_NONE_MATCH") == etag
        start_response("304 Not Modified" if same else "200 OK", [*_EMPTY, ("ETag", etag)])
        return []

    def _revision(self, key: str) -> int | None:
        with closing(self.engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute(self.query, (key, key))
            found = cursor.fetchall()
        return int(found[0][0]) if found else None

    def _update(
        self, revision: int | None, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        """Drawn once for all who hold the same key. The key itself is checked every time."""
        asked = (environ["PATH_INFO"], revision, environ.get("HTTP_ACCEPT_ENCODING"))
        with self.lock:
            reply, status = self.updates.get(asked), "200 OK"
        if reply is None:
            parts, status, headers = run_wsgi_app(self.app, environ, buffered=True)
            reply = headers.to_wsgi_list(), b"".join(parts)
            # Flask says so if the session was read, as it is for a form's CSRF token.
            is_personal = "Cookie" in headers.get("Vary", "")
            if revision is not None and status == "200 OK" and not is_personal:
                with self.lock:
                    self.updates[asked] = reply
        start_response(status, [*reply[0]])
        return [reply[1]]


def init_app(app: Flask) -> None:
    with app.app_context():
        app.wsgi_app = Polls(app.wsgi_app, db.engine)  # type: ignore[method-assign]
