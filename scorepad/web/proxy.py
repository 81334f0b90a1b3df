"""Behind an https proxy: the phone's own address and scheme, and a cookie to match."""

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface
from werkzeug.middleware.proxy_fix import ProxyFix


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        # Over the plain http of a home network, a browser would drop a Secure cookie.
        return request.is_secure


def init_app(app: Flask) -> None:
    app.session_interface = _Sessions()
    # With no proxy, anyone could claim any address in these headers.
    if proxies := app.config["PROXIES"]:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1)  # type: ignore[method-assign]
