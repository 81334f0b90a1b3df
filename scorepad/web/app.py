"""The app factory."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask

from scorepad.store.database import open_database
from scorepad.web import (
    assets,
    chances,
    errors,
    health,
    home,
    housekeeping,
    limits,
    logs,
    night,
    offline,
    pad,
    polling,
    practice,
    protection,
    proxy,
    record,
    rules,
    sharing,
    text,
)
from scorepad.web.settings import ROOT, data_folder, settings
from scorepad.web.setup import views as setup


def create_app(data: Path | None = None, config: Mapping[str, Any] | None = None) -> Flask:
    """`data` is the folder for the database and secret key. `config` overrides Flask settings."""
    folder = data_folder(data)
    app = Flask(
        "scorepad",
        instance_path=str(folder),
        template_folder=ROOT / "templates",
        static_folder=assets.STATIC,
        static_url_path=f"/static/{assets.static_version()}",
    )
    app.config.update(settings(folder) | dict(config or {}))
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}

    for part in (logs, assets, protection, errors, text, housekeeping, proxy):
        part.init_app(app)
    open_database(app)
    polling.init_app(app)
    _register_blueprints(app)
    limits.init_app(app)
    return app


def _register_blueprints(app: Flask) -> None:
    app.register_blueprint(rules.blueprint)
    for part in (home, setup, pad, practice, night, record, sharing, chances, offline, health):
        app.register_blueprint(part.blueprint)
