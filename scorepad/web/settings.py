"""Where the data lives, and the settings that follow from that and the environment."""

import os
import secrets
import tempfile
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL

from scorepad.engine.gamefile import LARGEST_FILE

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds templates/ and static/ inside the package; a checkout holds them beside it.
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()
ROOT = PACKAGE.parent if IS_CHECKOUT else PACKAGE


def data_folder(chosen: Path | None = None) -> Path:
    """Never inside a virtual environment, where a reinstall would delete the games."""
    if given := chosen or os.environ.get("SCOREPAD_DATA"):
        return Path(given).expanduser().resolve()
    return ROOT / "instance" if IS_CHECKOUT else platformdirs.user_data_path("scorepad", False)


def settings(data: Path) -> dict[str, Any]:
    data.mkdir(parents=True, exist_ok=True)
    sqlite = URL.create("sqlite", database=str(data / "scorepad.db"))
    return {
        "SECRET_KEY": os.environ.get("SCOREPAD_SECRET_KEY") or _secret_key(data / "secret_key"),
        "SQLALCHEMY_DATABASE_URI": os.environ.get("SCOREPAD_DATABASE_URL") or sqlite,
        "MAX_CONTENT_LENGTH": LARGEST_FILE,
        "SESSION_COOKIE_NAME": "scorepad",
        "SESSION_COOKIE_SAMESITE": "Lax",
        # The longest that browsers keep a cookie. `phone.py` renews it.
        "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
        "SESSION_REFRESH_EACH_REQUEST": False,
        # The default is an hour, and a game lasts longer.
        "WTF_CSRF_TIME_LIMIT": None,
    }


def _secret_key(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so two processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.fsync(draft.fileno())
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # A file system without links, such as a memory stick's.
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
