"""`scorepad serve`: the app, for every phone on the local network."""

import errno
import io
import logging
import os
import socket
import sys
from pathlib import Path

import click
import segno
from waitress import create_server

from scorepad.web import create_app
from scorepad.web.network import is_local, network_addresses
from scorepad.web.settings import data_folder

EVERYWHERE = "0.0.0.0"
LARGEST_REQUEST = 32_000_000


@click.command("serve")
@click.option("--host", default=EVERYWHERE, show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option("--data", type=Path, metavar="DIR", help="The folder that holds the games.")
def command(host: str, port: int, data: Path | None) -> None:
    """Serve the app, and print its address for phones to scan."""
    listener = _listen(host, port)
    urls = _urls(host, listener.getsockname()[1])
    try:
        app = create_app(data, {"NETWORK_URL": None if is_local(urls[0]) else urls[0]})
    except OSError as error:
        listener.close()
        raise click.ClickException(
            f"Games cannot be kept in {data_folder(data)}: {error.strerror}. "
            "Choose another folder with --data."
        ) from None
    # A moment's queue is normal when a whole table polls at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        # Phones hold idle connections open, and 100 of them would block the defaults.
        connection_limit=400,
        channel_timeout=5,
        cleanup_interval=2,
        max_request_body_size=LARGEST_REQUEST,
    )
    _announce(urls, app.instance_path)
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is busy: Scorepad may already be running. "
                f"Stop the other program, or add --port {port % 65535 + 1}."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        ) from None


def _urls(host: str, port: int) -> list[str]:
    """The likeliest first."""
    addresses = (network_addresses() or ["127.0.0.1"]) if host in (EVERYWHERE, "::") else [host]
    return [f"http://{f'[{a}]' if ':' in a else a}:{port}" for a in addresses]


def _announce(urls: list[str], data: str) -> None:
    url, *others = urls
    lines = [f"Games are kept in {data}"]
    if is_local(url):
        lines.append(f"Scorepad is at {url} (this computer only: phones cannot reach it).")
    else:
        lines.append("Scorepad is listening for phones on your local network.")
        lines.append(f"Join the same Wi-Fi, then scan this or open {url}")
    lines.append(_qr_code(url))
    if others:
        lines.append(f"If a phone cannot reach that, try {' or '.join(others)}")
    click.echo("\n".join([*lines, "Press Ctrl+C to stop."]))


def _qr_code(url: str) -> str:
    drawn = io.StringIO()
    has_blocks = "▀".encode(sys.stdout.encoding or "ascii", "ignore") != b""
    segno.make_qr(url).terminal(drawn, compact=has_blocks, border=2)
    return drawn.getvalue()
