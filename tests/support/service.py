"""The product as separate processes, started by its own commands."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx2
import pytest

from benchmarks.service import free_port
from reviewloop.paths import DATABASE_FILE
from tests.support.forking import Forked
from tests.support.invoice import source
from tests.support.people import PASSWORD
from tests.support.prepared import copy_migrated_database, made_once

INSTALLED = os.environ.get("TEST_INSTALLED")  # a `reviewloop` from outside the checkout


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


class Installation:
    """It begins with a migrated database, since the migrations take longer than most tests."""

    def __init__(self, folder, migrated=True):
        self.folder, self.processes = folder, []
        self.env = {
            **os.environ,
            "REVIEWLOOP_DATA_DIR": str(folder / "data"),
            "REVIEWLOOP_PASSWORD": PASSWORD,
        }
        for only_for_tests in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "REVIEWLOOP_LOG_LEVEL"):
            self.env.pop(only_for_tests, None)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        if migrated:
            (folder / "data").mkdir(mode=0o700)
            copy_migrated_database(folder / "data" / DATABASE_FILE)

    def file(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def cli(self, *args, status=0, cold=False):
        """`cold` starts a new interpreter, with a locale and a hash seed of its own."""
        with NamedTemporaryFile() as stdout, NamedTemporaryFile() as stderr:
            process = self._launch(args, stdout, stderr, cold)
            try:
                process.wait(180)
            finally:
                process.kill()
            printed = (Path(file.name).read_text(encoding="utf-8") for file in (stdout, stderr))
            done = subprocess.CompletedProcess(args, process.wait(), *printed)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done

    def start(self, part="serve", *args, wait=True, cold=False):
        log = self.folder / f"{part}-{len(self.processes)}.log"
        port = [] if part == "worker" else ["--port", str(self.port)]
        with log.open("w") as output:
            process = self._launch([part, *port, *args], output, output, cold)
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

    def _launch(self, args, stdout, stderr, cold):
        args = list(map(str, args))
        options = {"env": self.env, "cwd": self.folder, "stdout": stdout, "stderr": stderr}
        if not (cold or INSTALLED):
            return Forked(args, **options)
        program = [INSTALLED] if INSTALLED else [sys.executable, "-m", "reviewloop"]
        return subprocess.Popen([*program, *args], stdin=subprocess.DEVNULL, **options)


@pytest.fixture
def installation(tmp_path):
    made = Installation(tmp_path)
    yield made
    made.stop()


@pytest.fixture
def new_installation(tmp_path):
    """One with no data folder, so that its first command is a true first start."""
    made = Installation(tmp_path, migrated=False)
    yield made
    made.stop()


@pytest.fixture
def first_demo(installation):
    """Fills the installation as a first `serve --demo` beside real data does, and gives what that printed.

    Making up the samples is slow, so it happens once in a test run, and each test gets a copy.
    """
    demo = made_once("demo", _start_a_first_demo)
    shutil.rmtree(installation.folder / "data")
    shutil.copytree(demo / "data", installation.folder / "data")
    return (demo / "serve-0.log").read_text()


def _start_a_first_demo(folder):
    installation = Installation(folder)
    try:
        installation.cli("import_rubric", installation.file("r.yaml", source()))
        said = installation.start("serve", "--demo").said()
        # The next start makes new passwords, so only now can the first ones be tried.
        for name, password in re.findall(r"Sign in as (\w+) +with the password (\w+)", said):
            with httpx2.Client(base_url=installation.url, timeout=60, trust_env=False) as browser:
                form = {"csrfmiddlewaretoken": browser.get("/sign-in/").cookies["csrftoken"]}
                assert browser.post(
                    "/sign-in/", data=form | {"username": name, "password": password}
                ).is_redirect
    finally:
        installation.stop()
