"""Creating, finding and saving games."""

import secrets
import threading
from typing import Any

from cachetools import LRUCache
from sqlalchemy import or_, select

from scorepad.engine import Game, read_game, score_game, write_game
from scorepad.pad.pad import Pad
from scorepad.store.database import db, now
from scorepad.store.models import StoredGame


# Games in play stay read and scored, up to this many hands in all. The database still decides.
_scored: LRUCache[str, tuple[object, Pad]] = LRUCache(8000, lambda kept: len(kept[1].hand_ids) + 8)
_scored_lock = threading.Lock()


def new_key() -> str:
    """128 bits. Hex, because chat apps cut a link that ends in - or _."""
    return secrets.token_hex(16)


def add_game(game: Game) -> StoredGame:
    """Call inside `writing()`."""
    stored = StoredGame(id=new_key(), score_key=new_key(), watch_key=new_key(), revision=0)
    save(stored, Pad.of(game))
    db.session.add(stored)
    db.session.flush()
    return stored


def find_game(key: str) -> StoredGame | None:
    """The game that a scoring or watch key opens, deleted or not."""
    if not (key.isascii() and key.isalnum()):
        return None
    either = or_(StoredGame.score_key == key, StoredGame.watch_key == key)
    return db.session.scalar(select(StoredGame).where(either))


def lock_game(game_id: str) -> StoredGame:
    """The game as it is now, held against other writers. Call inside `writing()`."""
    return db.session.get_one(StoredGame, game_id, with_for_update=True, populate_existing=True)


def load(stored: StoredGame) -> Pad:
    with _scored_lock:
        version, pad = _scored.get(stored.id, (None, None))
    if pad is None or version != (stored.revision, stored.updated):
        pad = Pad(score_game(read_game(stored.document)), tuple(stored.hand_ids), stored.next_hand)
        _keep(stored, pad)
    return pad


def save(stored: StoredGame, pad: Pad) -> None:
    stored.document = write_game(pad.game)
    stored.hand_ids = list(pad.hand_ids)
    stored.next_hand = pad.next_hand
    stored.summary = summarise(pad)
    stored.finished = pad.sheet.outcome is not None
    stored.updated = now()
    stored.revision += 1
    _keep(stored, pad)


def _keep(stored: StoredGame, pad: Pad) -> None:
    # The time tells this version from one of the same number that was rolled back or restored.
    with _scored_lock:
        _scored[stored.id] = (stored.revision, stored.updated), pad


def summarise(pad: Pad) -> dict[str, Any]:
    table, sheet = pad.game.table, pad.sheet
    return {
        "preset": pad.game.preset,
        "hands": sum(scored.counted for scored in sheet.hands),
        "winner": sheet.winner,
        "sides": [
            {"name": table.side_name(index), "players": list(side.players), "score": score}
            for index, (side, score) in enumerate(zip(table.sides, sheet.scores, strict=True))
        ],
    }
