"""A PostgreSQL and a Redis of the test's own, which it may kill."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from benchmarks.service import free_port
from tests.support.prepared import migrate, migrated_once
from tests.support.service import eventually


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return (
        shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
        or (debian and debian[-1])
        or pytest.skip(f"needs {name}, which is not installed")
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

    def __init__(self, migrated=True):
        initdb, self.port, self.folder = program("initdb"), free_port(), tempfile.mkdtemp()
        if migrated:
            version = subprocess.check_output([initdb, "--version"], text=True).split()[2]
            kept = migrated_once(f"postgres-{version}", _migrated_cluster)
            shutil.copytree(kept / "data", f"{self.folder}/data")
        if self.user:
            subprocess.run(["chown", "-R", self.user, self.folder], check=True)
        if not migrated:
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


def _migrated_cluster(folder):
    with Postgres(migrated=False) as postgres:
        migrate(folder, DATABASE_URL=postgres.url)
        postgres.process.send_signal(signal.SIGINT)  # a clean shutdown
        postgres.process.wait()
        shutil.copytree(f"{postgres.folder}/data", folder / "data")


class PgBouncer(Server):
    """In transaction mode, with fewer connections than its clients have, so that they really share them."""

    fatal, user = signal.SIGKILL, Postgres.user

    def __init__(self, postgres):
        self.port, self.folder = free_port(), tempfile.mkdtemp()
        Path(self.folder).chmod(0o755)
        Path(self.folder, "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port} user=test\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        self.command = [program("pgbouncer"), "pgbouncer.ini"]
        self.url = f"postgres://test@127.0.0.1:{self.port}/postgres"


class HttpsProxy(Server):
    """nginx, with its own defaults for buffering. Its `certificate` is made for the test."""

    fatal = signal.SIGKILL

    def __init__(self, behind):
        self.port, self.folder = free_port(), tempfile.mkdtemp()
        self.url, self.certificate = f"https://localhost:{self.port}", f"{self.folder}/cert.pem"
        key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem"
        names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
        made = [program("openssl"), *f"req -x509 {key} {names}".split()]
        subprocess.run(made, cwd=self.folder, check=True, capture_output=True)
        folders = "".join(
            f"{kind}_temp_path .; " for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        Path(self.folder, "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders}"
            f"server {{ listen 127.0.0.1:{self.port} ssl; ssl_certificate cert.pem;"
            "ssl_certificate_key key.pem;"
            f"location / {{ proxy_pass {behind}; proxy_http_version 1.1; proxy_set_header Host $http_host;"
            "proxy_set_header X-Forwarded-Proto $scheme; } } }"
        )
        self.command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Firewall:
    """Passes connections on to a port. After `drop`, those that it had stay open and carry nothing."""

    def __init__(self, port):
        self._listener, self._sockets, self._dropped = socket.create_server(("127.0.0.1", 0)), [], set()
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def drop(self):
        self._dropped.update(self._sockets)

    def _accept(self, port):
        with suppress(OSError):
            while True:
                pair = self._listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                self._sockets += pair
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dropped:
                    target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for one in (self._listener, *self._sockets):
            one.close()
