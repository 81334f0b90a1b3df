"""The Flask app."""

from scorepad.web.app import create_app

__all__ = ["create_app"]
