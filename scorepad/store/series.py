"""One game leading to the next at the same table."""

from sqlalchemy import insert, literal, select

from scorepad.engine import Game
from scorepad.store.database import db, writing
from scorepad.store.games import add_game, lock_game
from scorepad.store.models import ListedGame, StoredGame


def next_game(stored: StoredGame) -> StoredGame | None:
    following = db.session.get(StoredGame, stored.next_game_id) if stored.next_game_id else None
    return following if following and not following.deleted else None


def play_on(game_id: str, game: Game) -> StoredGame:
    """Start the table's next game. Two phones that both ask for it get the same one."""
    with writing():
        stored = lock_game(game_id)
        if started := next_game(stored):
            return started
        following = add_game(game)
        stored.next_game_id = following.id
        stored.revision += 1
        phones = select(ListedGame.phone, literal(following.id), ListedGame.may_score)
        db.session.execute(
            insert(ListedGame).from_select(
                ["phone", "game_id", "may_score"], phones.where(ListedGame.game_id == game_id)
            )
        )
        return following
