"""Waitress, arranged so that a tap waits neither for a bot nor for a hall of polling phones.

Waitress still reads and writes HTTP. Two parts are replaced: its one queue, which ten people
waiting on `expert` would fill, and its loop, which asks every connection what it wants on every
turn, and with a thousand of them does little else.
"""

import logging
import selectors
import socket
import sys
import time
from contextlib import suppress
from threading import current_thread
from typing import Any

from flask import Flask
from waitress import create_server, wasyncore
from waitress.task import ThreadedTaskDispatcher

LARGEST_REQUEST = 32_000_000
# Few threads where the work is all Python: more would only take turns at the interpreter.
THREADS = {"polls": 2, "updates": 1, "pages": 2, "writes": 2, "bots": 12, "files": 2}
_SWEEP = 0.5
"""Seconds between looks at every connection, which is when idle ones are closed."""


def lane_for(method: str, path: str) -> str:
    if path.startswith("/practice"):
        return "bots"
    if path.startswith(("/import", "/games/", "/statistics")):
        return "files"
    if method != "GET":
        return "writes"
    return {"revision": "polls", "live": "updates"}.get(path.rpartition("/")[2], "pages")


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        # A moment's queue is normal when a whole table asks at once.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # A tap gives up the interpreter at every query, and by default waits 5 ms to get it back.
        sys.setswitchinterval(0.001)
        self.lanes = {lane: ThreadedTaskDispatcher() for lane in THREADS}
        for lane, threads in THREADS.items():
            self.lanes[lane].set_thread_count(threads)
        # Handing a poll to a thread costs more than answering it. SQLite's readers never wait,
        # but PostgreSQL is across a network.
        self.polls_are_instant = str(app.config["SQLALCHEMY_DATABASE_URI"]).startswith("sqlite")
        self.loop, self.selector = current_thread(), selectors.DefaultSelector()
        self.most_connections = _most_connections()
        self.channels: dict[int, Any] = {}
        self.parked: set[int] = set()
        """Connections that want nothing until a thread has answered them."""
        self.polled: list[Any] = []
        self.waitress = create_server(
            app,
            map=self.channels,
            _dispatcher=self,
            sockets=[listener],
            connection_limit=self.most_connections,
            channel_timeout=5,
            cleanup_interval=2,
            max_request_body_size=LARGEST_REQUEST,
            clear_untrusted_proxy_headers=False,  # `proxy.py` decides, under every server alike.
        )
        self.waitress.pull_trigger = self._wake

    def run(self) -> None:
        """Until Ctrl+C or `sys.exit`. Requests in hand get five seconds to finish."""
        with suppress(SystemExit, KeyboardInterrupt):
            while True:
                self._watch(*self.channels)
                sweep = time.monotonic() + _SWEEP
                while (left := sweep - time.monotonic()) > 0:
                    for key, events in self.selector.select(left):
                        self._handle(key, events)
        deadline = time.monotonic() + 5
        for lane in self.lanes.values():
            lane.shutdown(timeout=deadline - time.monotonic())

    def add_task(self, channel: Any) -> None:
        """Waitress calls this with each request that it has read to the end."""
        request = channel.requests[0]
        if len(self.channels) > self.most_connections * 0.8:  # Leave room for those yet to come.
            request.headers["CONNECTION"] = "close"
        lane = "pages" if request.error else lane_for(request.command, request.path)
        if lane == "polls" and self.polls_are_instant and current_thread() is self.loop:
            self.polled.append(channel)  # Not yet: the caller holds the channel's lock.
        else:
            self.lanes[lane].add_task(channel)

    def _wake(self) -> None:
        if current_thread() is not self.loop:
            self.waitress.trigger.pull_trigger()

    def _handle(self, key: selectors.SelectorKey, events: int) -> None:
        channel = key.data
        if events & selectors.EVENT_READ and self.channels.get(key.fd) is channel:
            wasyncore.read(channel)
        if events & selectors.EVENT_WRITE and self.channels.get(key.fd) is channel:
            wasyncore.write(channel)
        while self.polled:
            self.polled.pop().service()
        self._watch(key.fd)
        if channel is self.waitress:
            self._watch(next(reversed(self.channels)))  # The one just accepted.
        elif channel is self.waitress.trigger:
            self._watch(*self.parked)

    def _watch(self, *numbers: int) -> None:
        """Tell the selector what each of these sockets now waits for."""
        for number in numbers:
            channel, wanted = self.channels.get(number), 0
            if channel is not None and channel.readable():
                wanted |= selectors.EVENT_READ
            if channel is not None and channel.writable():
                wanted |= selectors.EVENT_WRITE
            if wanted or channel is None:
                self.parked.discard(number)
            else:
                self.parked.add(number)
            key = self.selector.get_map().get(number)
            if key and (key.data is not channel or key.events != wanted):
                self.selector.unregister(number)
                key = None
            if wanted and not key:
                self.selector.register(number, wanted, channel)


def _most_connections() -> int:
    if sys.platform == "win32":
        return 500  # Its `select` takes 512 sockets.
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4096 if ceiling == resource.RLIM_INFINITY else min(4096, ceiling)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return wanted * 3 // 4  # The rest are for the database and for uploads.
