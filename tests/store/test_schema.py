from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scorepad.store.database import db


def test_the_migrations_build_what_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []
