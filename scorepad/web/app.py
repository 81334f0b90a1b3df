"""The app factory."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask

from scorepad.engine import words
from scorepad.engine.cards import card_name
from scorepad.store.database import open_database
from scorepad.web import assets, errors, protection, rules
from scorepad.web.settings import ROOT, data_folder, settings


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
    app.jinja_env.filters.update(
        points=words.points, signed=words.signed, counted=words.count, listed=words.listed
    )
    app.jinja_env.filters["card_name"] = card_name

    for part in (assets, protection, errors):
        part.init_app(app)
    open_database(app)
    _register_blueprints(app)
    return app


def _register_blueprints(app: Flask) -> None:
    app.register_blueprint(rules.blueprint)
