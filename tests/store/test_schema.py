from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from scorepad.store import schema
from scorepad.store.database import db


def test_the_migrations_build_what_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


def test_the_files_names_are_the_versions_in_order():
    scripts = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts][::-1] == schema.versions()
