"""A PostgreSQL and a Redis of the test's own, which it may kill."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from benchmarks.service import free_port
from tests.support.service import eventually


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return (
        shutil.which(name) or (debian and debian[-1]) or pytest.skip(f"needs {name}, which is not installed")
    )


class Server:
    user = None

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, cwd=self.folder, user=self.user, **quiet)
        eventually(self.answers)
        return self

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def crash(self):
        self.process.send_signal(self.fatal)
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)


class Redis(Server):
    """It saves nothing, so a restart loses every message."""

    fatal = signal.SIGKILL

    def __init__(self):
        self.port = free_port()
        self.command = [
            program("redis-server"),
            "--port",
            str(self.port),
            "--bind",
            "127.0.0.1",
            "--save",
            "",
        ]
        self.folder, self.url = tempfile.mkdtemp(), f"redis://127.0.0.1:{self.port}/0"


class Postgres(Server):
    fatal = signal.SIGQUIT  # an immediate shutdown, from which it must recover by its log
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __init__(self):
        initdb, self.port, self.folder = program("initdb"), free_port(), tempfile.mkdtemp()
        if self.user:
            shutil.chown(self.folder, self.user)
        setup = [initdb, "-D", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(setup, cwd=self.folder, user=self.user, check=True, capture_output=True)
        self.command = [
            program("postgres"),
            "-D",
            "data",
            "-p",
            str(self.port),
            "-h",
            "127.0.0.1",
            "-k",
            self.folder,
        ]
        self.url = f"postgres://test@127.0.0.1:{self.port}/postgres"

    def answers(self):
        return (
            subprocess.run([program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]).returncode
            == 0
        )
