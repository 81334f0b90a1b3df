"""Each side's chance of winning, on the screens that ask for it. No request waits for the sums."""

from concurrent.futures import Future
from threading import Lock

from cachetools import LRUCache
from flask import (
    Blueprint,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue

from scorepad.bots.coach.advice import percent
from scorepad.bots.worker import BusyError, worker
from scorepad.engine import Setting, Table
from scorepad.web.access import OpenGame, open_game
from scorepad.web.errors import wants_json

blueprint = Blueprint("chances", __name__)

_estimates: LRUCache[Setting, Future[tuple[float, ...]]] = LRUCache(2048)
_lock = Lock()


@blueprint.get("/g/<key>/chances")
def show(key: str) -> ResponseReturnValue:
    """While the estimate is being made, the script gets 202 and the page reloads itself."""
    opened = open_game(key)
    chances = [] if opened.sheet.outcome else _chances(opened, start=True)
    if wants_json():
        return jsonify(chances=chances), 202 if chances is None else 200
    page = render_template("chances/show.html", opened=opened, chances=chances, back=_back(key))
    response = make_response(page)
    if chances is None:
        response.headers["Refresh"] = "3"
    return response


@blueprint.post("/g/<key>/chances")
def switch(key: str) -> ResponseReturnValue:
    """It changes only this screen's cookie, so a watch key will do."""
    open_game(key)
    session["chances"] = request.form.get("show") == "on"
    return redirect(_back(key), 303)


@blueprint.app_template_global()
def chances_to_show(opened: OpenGame) -> list[str]:
    """By side, with an ellipsis for what the script must fetch. Empty unless switched on."""
    if not session.get("chances") or opened.sheet.outcome:
        return []
    return _chances(opened, start=False) or ["…"] * len(opened.sheet.standings)


def _back(key: str) -> str:
    return url_for("sharing.board" if "board" in request.args else "pad.show", key=key)


def _chances(opened: OpenGame, start: bool) -> list[str] | None:
    setting = _next_hand(opened)
    with _lock:
        estimate = _estimates.get(setting)
        if estimate is None and start:
            try:
                estimate = worker.leave("scorepad.bots.coach.chances:win_chances", setting)
            except BusyError:
                return None
            _estimates[setting] = estimate
        if estimate is None or not estimate.done():
            return None
        if estimate.exception():
            # Never at the cost of a tap. The failure is raised once, and then tried afresh.
            if not start:
                return None
            del _estimates[setting]
    return [percent(chance) for chance in estimate.result()]


def _next_hand(opened: OpenGame) -> Setting:
    """With nothing that does not bear on the chances, so that games share their estimates."""
    table, rules, sheet = opened.game.table, opened.game.rules, opened.sheet
    number = len(sheet.hands) + 1
    number = number if rules.hand_limit else min(number, 2)
    unnamed = Table.of(table.seats, len(table.sides))
    return Setting(unnamed, rules, standings=sheet.standings, number=number)
