"""The low-priority process that does all searching, so the server never imports NumPy.

A job is named "module:function", since to import it here would defeat the purpose. Its arguments
and its result are pickled, and must hold nothing that needs NumPy.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

MOST_WAITING = 12
"""Requests that may wait for an answer at once: fewer than the server has threads for practice."""
MOST_LEFT = 1
"""Jobs that may be left to be collected later. They are long, and a card may wait behind them."""
SECONDS_A_JOB = 120
"""A worker that takes longer is stuck, and is replaced."""


class BusyError(Exception):
    """Nothing was done. The same job can be asked for again in a moment."""


class Worker:
    """Starts with its first job, and does one at a time in the order asked."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(1, "worker")
        self._waiting = threading.Semaphore(MOST_WAITING)
        self._left = threading.Semaphore(MOST_LEFT)

    def ask(self, job: str, *arguments: object) -> Any:
        """Wait for the result."""
        if not self._waiting.acquire(blocking=False):
            raise BusyError
        try:
            return self._queue.submit(self._run, job, arguments).result()
        finally:
            self._waiting.release()

    def leave(self, job: str, *arguments: object) -> Future[Any]:
        """For a request that must not wait."""
        if not self._left.acquire(blocking=False):
            raise BusyError
        future = self._queue.submit(self._run, job, arguments)
        future.add_done_callback(lambda _: self._left.release())
        return future

    def stop(self) -> None:
        """The next job starts another process."""
        process, self._process = self._process, None
        if process:
            process.kill()
            # Leaving the block closes the pipes, which may hold a job that was never read.
            with suppress(OSError), process:
                pass
            process.wait()

    def _run(self, job: str, arguments: tuple[object, ...]) -> Any:
        message = pickle.dumps((job, arguments))
        # A worker that was killed is noticed only now. Jobs change nothing, so they can be redone.
        for _ in range(2):
            try:
                result, error = self._exchange(message)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                continue
            if error:
                raise error
            return result
        raise RuntimeError(f"The worker process stopped twice while running {job}.")

    def _exchange(self, message: bytes) -> Any:
        process = self._process = self._process or _start()
        assert process.stdin
        assert process.stdout
        watchdog = threading.Timer(SECONDS_A_JOB, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(message)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            watchdog.cancel()


def _start() -> subprocess.Popen[bytes]:
    """Not multiprocessing: it would fork a threaded server, or run the main script again."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


worker = Worker()
"""One for each server process."""
atexit.register(worker.stop)
