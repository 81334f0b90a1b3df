"""A real nginx on loopback, running the recipe in docs/hosting.md."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from http.client import HTTPSConnection
from pathlib import Path

import pytest

from tests.serving import Phone, free_port

HOST = "cards.example.org"
_HOSTING = Path(__file__).parents[2] / "docs/hosting.md"

# What Debian's own nginx.conf has around the recipe: logs that would show every address.
_MAIN = """
daemon off;
master_process off;
pid {folder}/pid;
error_log {folder}/error.log;
events {{ worker_connections 4096; }}
http {{
    access_log {folder}/access.log;
    {scratch}
    {recipe}
}}
"""


class Nginx:
    def __init__(self, folder, server):
        self.program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not (self.program and shutil.which("openssl")):
            pytest.skip("No nginx or openssl here (Debian: apt install nginx-light openssl).")
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.url = f"https://{HOST}:{self.port}"
        recipe = re.search(r"```nginx\n(.*?)```", _HOSTING.read_text("utf-8"), re.DOTALL)[1]
        for written, here in {
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            f"/etc/letsencrypt/live/{HOST}": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            assert written in recipe
            recipe = recipe.replace(written, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        folder.mkdir(exist_ok=True)
        (folder / "conf").write_text(_MAIN.format(folder=folder, scratch=scratch, recipe=recipe))

    def __enter__(self):
        certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
        certify += f" -subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
        subprocess.run(certify.split(), cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        self.trust.check_hostname = False  # It is reached by its address.
        self.process = subprocess.Popen([self.program, "-c", self.folder / "conf"])
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            assert self.process.poll() is None, "nginx refused the recipe"
            time.sleep(0.05)
        self.__exit__()
        raise RuntimeError("nginx never listened")

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def phone(self, address="127.0.0.1"):
        """`address` is the loopback address that it calls from."""

        def connect():
            return HTTPSConnection(
                "127.0.0.1", self.port, timeout=30, context=self.trust, source_address=(address, 0)
            )

        return Phone(connect, Host=f"{HOST}:{self.port}", Referer=f"{self.url}/")

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))
