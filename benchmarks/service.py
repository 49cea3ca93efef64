"""`reviewloop serve` as a process of its own, for benchmarks that go through the API."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2
import psutil

ADMIN = "admin"
PASSWORD = secrets.token_hex(12)


def free_port() -> int:
    """Below the range that Linux gives to connections, one of which could take it before it is used."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", 10_000 + secrets.randbelow(22_000)))
            return int(probe.getsockname()[1])


@contextmanager
def listening(command: list[str], port: int, env: dict[str, str] | None = None) -> Iterator[psutil.Process]:
    process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield psutil.Process(process.pid)
    finally:
        process.kill()  # its own processes end with it
        process.wait()


@contextmanager
def stub(bench: Path, latency: float) -> Iterator[str]:
    port = free_port()
    with listening([sys.executable, str(bench / "model_stub.py"), str(port), str(latency)], port):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def served(
    model_url: str, threads: int, *files: tuple[str, str], processes: int = 1, checkout: Path | None = None
) -> Iterator[tuple[httpx2.Client, psutil.Process]]:
    """Each file is the command that imports it, and its text. The client has an admin's token.

    With a `checkout`, that version is served in place of this one.
    """
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"REVIEWLOOP_DATA_DIR": folder, "REVIEWLOOP_CONCURRENCY": str(threads)}
        env["REVIEWLOOP_REQUESTS_PER_MINUTE"] = "1000000"  # one token stands for many callers
        env |= {"ANTHROPIC_BASE_URL": model_url, "ANTHROPIC_API_KEY": "stub", "REVIEWLOOP_PASSWORD": PASSWORD}
        env |= {"OPENAI_BASE_URL": model_url} | ({"PYTHONPATH": str(checkout)} if checkout else {})
        program = [sys.executable, "-P", "-m", "reviewloop"]
        port = free_port()

        def run(*command: str) -> str:
            return subprocess.check_output(
                [*program, *command], env=env, text=True, stderr=subprocess.DEVNULL
            )

        for command, text in files:
            Path(folder, "file.yaml").write_text(text)
            run(command, f"{folder}/file.yaml")
        run("add_user", ADMIN, "--role", "admin")
        bearer = {"Authorization": f"Bearer {run('add_token', ADMIN).strip()}"}
        api = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", headers=bearer, timeout=60)
        serve = [
            *program,
            "serve",
            "--port",
            str(port),
            *(["--processes", str(processes)] if processes > 1 else []),
        ]
        with api, listening(serve, port, env) as server:
            yield api, server


def cpu_s(server: psutil.Process) -> float:
    return sum(sum(one.cpu_times()[:2]) for one in [server, *server.children(recursive=True)])


def memory_mb(server: psutil.Process) -> float:
    return sum(one.memory_info().rss for one in [server, *server.children(recursive=True)]) / 2**20
