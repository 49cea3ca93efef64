"""The product as separate processes, started by its own commands."""

import os
import signal
import subprocess
import sys
import time

import httpx2
import pytest

from benchmarks.service import free_port
from tests.support.people import PASSWORD


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


class Installation:
    def __init__(self, folder, command):
        self.folder, self.command, self.processes = folder, list(command), []
        self.env = {
            **os.environ,
            "REVIEWLOOP_DATA_DIR": str(folder / "data"),
            "REVIEWLOOP_PASSWORD": PASSWORD,
        }
        for only_for_tests in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "REVIEWLOOP_LOG_LEVEL"):
            self.env.pop(only_for_tests, None)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def file(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def cli(self, *args, status=0):
        done = subprocess.run(
            [*self.command, *map(str, args)],
            env=self.env,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    def start(self, part="serve", *args, wait=True):
        log = self.folder / f"{part}-{len(self.processes)}.log"
        port = [] if part == "worker" else ["--port", str(self.port)]
        with log.open("w") as output:
            command = [*self.command, part, *port, *args]
            process = subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=output, stderr=output)
        process.said = log.read_text
        self.processes.append(process)
        if wait:
            eventually(lambda: "is running" in process.said() or process.poll() is not None, 120)
            assert process.poll() is None, process.said()
        return process

    def api(self, name="root", role="admin"):
        self.cli("add_user", name, "--role", role)
        bearer = {"Authorization": f"Bearer {self.cli('add_token', name).stdout.strip()}"}
        return httpx2.Client(base_url=f"{self.url}/api/v1", headers=bearer, timeout=60, trust_env=False)

    def stop(self):
        for process in self.processes:
            process.send_signal(signal.SIGKILL)
            process.wait()


@pytest.fixture
def installation(tmp_path):
    installed = os.environ.get("TEST_INSTALLED")  # a `reviewloop` from outside the checkout
    made = Installation(tmp_path, [installed] if installed else [sys.executable, "-m", "reviewloop"])
    yield made
    made.stop()
