"""What a table does when a game is over."""

from flask import Blueprint, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad.rematch import afresh
from scorepad.store.series import play_on
from scorepad.web.access import open_to_score

blueprint = Blueprint("night", __name__, url_prefix="/g/<key>")


@blueprint.post("/rematch")
def rematch(key: str) -> ResponseReturnValue:
    opened = open_to_score(key)
    if opened.sheet.outcome is None:
        abort(409, "This game is not over yet, so there is no rematch to start.")
    following = play_on(opened.stored.id, afresh(opened.game))
    return redirect(url_for("pad.show", key=following.score_key), 303)
