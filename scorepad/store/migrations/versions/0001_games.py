"""Games"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("score_key", sa.String(length=32), nullable=False),
        sa.Column("watch_key", sa.String(length=32), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("started", sa.DateTime(), nullable=False),
        sa.Column("updated", sa.DateTime(), nullable=False),
        sa.Column("deleted", sa.DateTime(), nullable=True),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("next_hand", sa.Integer(), nullable=False),
        sa.Column("next_game_id", sa.String(length=32), nullable=True),
        sa.Column("board_code", sa.String(length=8), nullable=True),
        sa.Column("waiting", sa.JSON(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.Column("hand_ids", sa.JSON(), nullable=False),
        sa.Column("document", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_games")),
        sa.UniqueConstraint("board_code", name=op.f("uq_games_board_code")),
        sa.UniqueConstraint("score_key", name=op.f("uq_games_score_key")),
        sa.UniqueConstraint("watch_key", name=op.f("uq_games_watch_key")),
    )
    with op.batch_alter_table("games", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_games_deleted"), ["deleted"], unique=False)
        batch_op.create_index(batch_op.f("ix_games_next_game_id"), ["next_game_id"], unique=False)

    op.create_table(
        "listed_games",
        sa.Column("phone", sa.String(length=32), nullable=False),
        sa.Column("game_id", sa.String(length=32), nullable=False),
        sa.Column("may_score", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_listed_games_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("phone", "game_id", name=op.f("pk_listed_games")),
    )
    with op.batch_alter_table("listed_games", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_listed_games_game_id"), ["game_id"], unique=False)

    op.create_table(
        "operations",
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.String(length=32), nullable=False),
        sa.Column("operation_id", sa.String(length=64), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("undoable", sa.Boolean(), nullable=False),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.Column("said", sa.JSON(), nullable=False),
        sa.Column("correction", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_operations_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_operations")),
        sa.UniqueConstraint(
            "game_id", "operation_id", name=op.f("uq_operations_game_id_operation_id")
        ),
    )
    with op.batch_alter_table("operations", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_operations_game_id_number"), ["game_id", "number"], unique=False
        )
