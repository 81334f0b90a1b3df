"""A real `scorepad serve` on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, data, env=None):
        self.data, self.env, self.port = data, env or {}, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        command = [sys.executable, "-m", "scorepad", "serve", "--host", "127.0.0.1"]
        command += ["--port", str(self.port), "--data", str(self.data)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, encoding="utf-8", env=os.environ | self.env
        )
        # The address is printed once the server is ready for requests.
        if not any(self.url in line for line in self.process.stdout):
            self.stop()
            raise RuntimeError("scorepad serve ended without printing its address")
        return self

    def stop(self):
        """As abruptly as a power cut."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
