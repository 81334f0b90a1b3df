"""How often one address may do what is costly, or guess. A hall of 200 phones shares one."""

import ipaddress
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Flask, Response, request, session
from flask_limiter import Limiter


def _network() -> str:
    """An IPv6 customer has a whole /64 to pick addresses from."""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(request.remote_addr)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return request.remote_addr or ""


def _phone() -> str:
    return str(session.get("phone") or session.get("csrf_token") or _network())


class Limit(NamedTuple):
    rate: str
    what: str
    endpoints: tuple[str, ...]
    """They share the one allowance."""
    only_posts: bool = True
    counted_by: Callable[[], str] = _network
    counts: Callable[[Response], bool] | None = None


_THINKING = ("practice.act", "practice.coach", "chances.show")

LIMITS = {
    "games": Limit(
        "1000 per minute; 6000 per hour",
        "new games",
        ("setup.start", "setup.new", "night.rematch", "night.change_waiting"),
        counts=lambda response: response.status_code == 303,
    ),
    "practice games": Limit(
        "1000 per minute; 12000 per hour",
        "new practice games",
        tuple(
            f"practice.{view}"
            for view in ("lobby", "new", "learn", "shared", "again", "retry", "drills")
        ),
        counts=lambda response: response.status_code == 303,
    ),
    "imports": Limit("400 per minute; 1000 per hour", "imports", ("record.import_files",)),
    "codes": Limit(
        "400 per minute; 1000 per hour",
        "wrong codes",
        ("sharing.enter_code",),
        only_posts=False,
        counts=lambda response: response.status_code == 404,
    ),
    "thinking": Limit("15000 per minute", "questions for the bots", _THINKING, only_posts=False),
    "one phone's thinking": Limit(
        "3000 per minute", "questions for the bots", _THINKING, only_posts=False, counted_by=_phone
    ),
}


def init_app(app: Flask) -> None:
    """Call once the blueprints are registered."""
    limiter = Limiter(_network, app=app, storage_uri="memory://")
    app.extensions["limits"] = limiter  # Its decorators hold it only weakly.
    for name, limit in LIMITS.items():
        sender = "network" if limit.counted_by is _network else "phone"
        limited = limiter.shared_limit(
            limit.rate,
            scope=name,
            key_func=limit.counted_by,
            methods=["POST"] if limit.only_posts else None,
            deduct_when=limit.counts,
            error_message=f"Too many {limit.what} have come from this {sender}. "
            "Try again in a while.",
        )
        for endpoint in limit.endpoints:
            view: Any = app.view_functions[endpoint]
            app.view_functions[endpoint] = limited(view)
