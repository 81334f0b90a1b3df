"""Alembic's entry point. It runs inside the app's context."""

from alembic import context
from flask import current_app

from scorepad.store.database import db

with db.engine.connect().execution_options(writing=True) as connection:
    context.configure(
        connection=connection,
        target_metadata=db.metadata,
        transactional_ddl=True,
        **current_app.extensions["migrate"].configure_args,
    )
    with context.begin_transaction():
        context.run_migrations()
