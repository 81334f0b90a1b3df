"""A real PostgreSQL in a temporary folder, reached by a socket there and by nothing else."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if found := shutil.which("initdb") or (debian and debian[-1]):
        return Path(found).resolve().parent
    raise RuntimeError("--postgres needs PostgreSQL's initdb (Debian: apt install postgresql).")


class Postgres:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="scorepad-pg-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        self.numbers = itertools.count()
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "data", "--username=scorepad", "--auth=trust", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-k {self.folder} -c listen_addresses= -c fsync=off"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        """As abruptly as a crash."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def create(self, template=None):
        name = f"games_{next(self.numbers)}"
        client = ("-h", self.folder, "-U", "scorepad")
        self._run("createdb", *client, "-T", template or "template0", name)
        return name

    def url(self, name):
        return f"postgresql://scorepad@/{name}?host={self.folder}"

    def _run(self, program, *arguments):
        command = [_programs() / program, *arguments]
        # PGHOST, PGPORT and the like would lead somewhere else.
        own = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        subprocess.run(
            command, cwd=self.folder, user=self.user, env=own, check=True, stdout=subprocess.DEVNULL
        )
