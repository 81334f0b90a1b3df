import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from scorepad.store.database import db
from scorepad.web import create_app

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
        for name in ("SCOREPAD_DATA", "SCOREPAD_DATABASE_URL", "SCOREPAD_SECRET_KEY"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    close(create_app(folder))
    return folder


@pytest.fixture
def app(_migrated, tmp_path):
    """An app with an empty database, whose forms need no CSRF token."""
    shutil.copytree(_migrated, tmp_path / "data")
    app = create_app(tmp_path / "data", {"TESTING": True, "WTF_CSRF_ENABLED": False})
    yield app
    close(app)


@pytest.fixture
def client(app):
    """One phone. `app.test_client()` gives another."""
    return app.test_client()
