"""Coach"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("practice_games", sa.Column("drill", sa.String(length=16), nullable=True))
    op.add_column("practice_games", sa.Column("retry_of", sa.String(length=32), nullable=True))
    op.add_column(
        "practice_deals", sa.Column("given", sa.Integer(), server_default="0", nullable=False)
    )
    op.create_table(
        "practice_reviews",
        sa.Column("practice_id", sa.String(length=32), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("phone", sa.String(length=32), nullable=False),
        sa.Column("made", sa.DateTime(), nullable=False),
        sa.Column("lost", sa.Double(), nullable=True),
        sa.Column("moves", sa.JSON(), nullable=False),
        sa.Column("findings", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("practice_id", "number", name=op.f("pk_practice_reviews")),
    )
    op.create_index(op.f("ix_practice_reviews_phone"), "practice_reviews", ["phone"])
