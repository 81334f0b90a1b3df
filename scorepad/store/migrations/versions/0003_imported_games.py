"""Imported games"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("imported_id", sa.String(length=64), nullable=True))
    op.add_column("games", sa.Column("imported_as", sa.String(length=32), nullable=True))
