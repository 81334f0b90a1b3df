"""Waitress, arranged so that a tap waits neither for a bot nor for a hall of idle phones."""

import logging
import socket
from typing import Any

from flask import Flask
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.task import ThreadedTaskDispatcher

LARGEST_REQUEST = 32_000_000
KEPT_OPEN = 50
"""Waitress looks at every open connection on each turn of its loop, so the rest are closed."""

# Few threads where the work is all Python: more would only take turns at the interpreter.
_THREADS = {"polls": 1, "pages": 2, "writes": 3, "bots": 12, "files": 2}


def lane_for(method: str, path: str) -> str:
    if path.startswith("/practice"):
        return "bots"
    if path.startswith(("/import", "/games/", "/statistics")):
        return "files"
    if path.endswith("/revision"):
        return "polls"
    return "writes" if method == "POST" else "pages"


class _Lanes:
    """A queue with its own threads for each kind of request, in place of waitress's one."""

    def __init__(self) -> None:
        self.lanes = {lane: ThreadedTaskDispatcher() for lane in _THREADS}
        for lane, threads in _THREADS.items():
            self.lanes[lane].set_thread_count(threads)

    def add_task(self, channel: HTTPChannel) -> None:
        request = channel.requests[0]
        if len(channel.server.active_channels) > KEPT_OPEN:
            request.headers["CONNECTION"] = "close"
        lane = "pages" if request.error else lane_for(request.command, request.path)
        self.lanes[lane].add_task(channel)

    def shutdown(self) -> None:
        for lane in self.lanes.values():
            lane.shutdown()


def server_for(app: Flask, listener: socket.socket) -> Any:
    # A moment's queue is normal when a whole table polls at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        app,
        _dispatcher=_Lanes(),
        sockets=[listener],
        connection_limit=400,
        channel_timeout=5,
        cleanup_interval=2,
        max_request_body_size=LARGEST_REQUEST,
        clear_untrusted_proxy_headers=False,  # `proxy.py` decides, under every server alike.
    )
