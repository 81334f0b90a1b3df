"""Alembic's entry point, for `schema.migrate` and for `flask db migrate`."""

from contextlib import nullcontext

from alembic import context

from scorepad.store.database import db
from scorepad.store.schema import migrating

given = context.config.attributes.get("connection")
with nullcontext(given) if given else migrating(db.engine) as connection:
    context.configure(connection=connection, target_metadata=db.metadata, render_as_batch=True)
    context.run_migrations()
