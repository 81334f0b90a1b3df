"""`scorepad.web.wsgi:app`, for any WSGI server. Its settings come from the environment."""

from scorepad.web import create_app

app = create_app()
