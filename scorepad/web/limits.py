"""How often one address may do what is costly, or guess. A hall of phones shares one address."""

from flask import Flask
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

limiter = Limiter(get_remote_address)

wrong_codes = limiter.limit(
    "200 per minute; 1000 per hour",
    deduct_when=lambda response: response.status_code == 404,
    error_message="Too many wrong codes have come from this network. Try again in a while.",
)


def init_app(app: Flask) -> None:
    app.config.setdefault("RATELIMIT_STORAGE_URI", "memory://")
    limiter.init_app(app)
