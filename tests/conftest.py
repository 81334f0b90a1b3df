import os
import shutil
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorepad.store.database import db
from scorepad.web import create_app
from tests.postgres import Postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="start a PostgreSQL and keep the games in it"
    )


def pytest_collection_modifyitems(config, items):
    other = "sqlite" if config.getoption("--postgres") else "postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI sets SCOREPAD_TEST_ALL, so that a missing browser or database cannot pass unnoticed."""
    report = yield
    if report.skipped and os.environ.get("SCOREPAD_TEST_ALL"):
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


def close(app):
    with app.app_context():
        db.engine.dispose()


@pytest.fixture(scope="session", autouse=True)
def _own_settings():
    """No test may reach the database of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DATA", "DATABASE_URL", "SECRET_KEY", "PROXIES", "HOST", "PORT"):
            patch.delenv(f"SCOREPAD_{name}", raising=False)
        # Or every server and worker that a test starts would compile the package again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="session")
def postgres(request):
    """None without --postgres."""
    if not request.config.getoption("--postgres"):
        yield None
        return
    with Postgres() as running:
        yield running


@contextmanager
def _database(postgres, template=None):
    """Apps and servers started inside this share a new database. SQLite's is in their folder."""
    with pytest.MonkeyPatch.context() as patch:
        name = postgres and postgres.create(template)
        if postgres:
            patch.setenv("SCOREPAD_DATABASE_URL", postgres.url(name))
        yield name


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("migrated")
    with _database(postgres) as name:
        close(create_app(folder))
    return folder, name


@pytest.fixture
def unused(postgres, tmp_path):
    """The data folder of a database that nothing has opened yet."""
    with _database(postgres):
        yield tmp_path / "unused"


@pytest.fixture(scope="session")
def _compiled_templates(tmp_path_factory):
    """Compiling them again for each app would be most of a short test's time."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(_migrated, _compiled_templates, postgres, tmp_path):
    """An app with an empty database, whose forms need no CSRF token."""
    folder, template = _migrated
    shutil.copytree(folder, tmp_path / "data")
    with _database(postgres, template):
        app = create_app(tmp_path / "data", {"TESTING": True, "WTF_CSRF_ENABLED": False})
        app.jinja_env.bytecode_cache = _compiled_templates
        yield app
        close(app)


@pytest.fixture
def client(app):
    """One phone. `app.test_client()` gives another."""
    return app.test_client()
