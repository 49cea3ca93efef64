"""The client for webhooks, endpoints and `http` checks. Every address here is the test's own listener."""

import itertools
import select
import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress

import pytest

from reviewloop.runtime.connections import shared_tls
from reviewloop.runtime.outbound import AddressPolicy, Unreachable, post
from tests.support.listener import Listener, stalling

ANYWHERE, LISTED = AddressPolicy(anywhere=True), AddressPolicy({"127.0.0.1", "hooks.example"})


def fetch(url, policy=LISTED, timeout=30, headers=None):
    return post(url, b"{}", headers or {}, policy=policy, timeout=timeout, most_bytes=100)


def saying(text, status=200, headers=None):
    return Listener(lambda *_: (status, headers or {}, text))


def tunnel(proxy, port):
    """Serves one CONNECT, to that port whatever was asked for."""
    with proxy.accept()[0] as caller, socket.create_connection(("127.0.0.1", port)) as far:
        assert caller.recv(1000).startswith(b"CONNECT hooks.example:1 ")
        caller.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        with suppress(OSError):
            while data := (ready := select.select([caller, far], [], [])[0][0]).recv(65536):
                (far if ready is caller else caller).sendall(data)


@pytest.fixture
def lookups(monkeypatch):
    """Every name is loopback."""
    names, real = [], socket.getaddrinfo
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda host, *more, **keys: names.append(host) or real("127.0.0.1", *more, **keys),
    )
    return names


def test_only_an_open_policy_goes_through_a_proxy(monkeypatch):
    with saying("proxy") as proxy, saying("direct") as receiver:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert (fetch(receiver.url, ANYWHERE).body, fetch(receiver.url).body) == (b"proxy", b"direct")
        with pytest.raises(Unreachable, match="private address"):
            fetch(receiver.url, AddressPolicy())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert fetch(receiver.url, ANYWHERE).body == b"direct"


def test_a_proxy_that_drips_is_cut_off(monkeypatch):
    with stalling(b"HTTP/1.1 200 OK\r\nx-slow: ", b"x") as port, saying("direct") as receiver:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(Unreachable, match="no answer within"):
            fetch(receiver.url, ANYWHERE, timeout=0.2)


@pytest.mark.parametrize("policy", [ANYWHERE, LISTED])
def test_a_name_is_resolved_once_and_no_redirect_is_followed(lookups, policy):
    with saying("there") as other, saying("moved", 307, {"location": other.url}) as receiver:
        assert fetch(f"http://hooks.example:{receiver.server.server_port}", policy)[:2] == (307, b"moved")
    assert (lookups, other.connections) == (["hooks.example"], [])


def test_no_more_is_read_than_was_asked_for():
    with saying(itertools.repeat("x" * 64)) as receiver:
        assert fetch(receiver.url).body == b"x" * 100


def test_a_body_that_is_cut_off_is_no_answer():
    with (
        stalling(b"HTTP/1.1 200 OK\r\n\r\nhalf") as port,
        pytest.raises(Unreachable, match="no answer within"),
    ):
        fetch(f"http://127.0.0.1:{port}", timeout=0.2)


def test_a_faulty_header_is_not_quoted():
    with saying("") as receiver, pytest.raises(Unreachable) as raised:
        fetch(receiver.url, headers={"Authorization": "secret\n"})
    assert "secret" not in str(raised.value)


def test_tls_trusts_the_named_file_checks_the_name_and_keeps_the_deadline(
    lookups, tmp_path, monkeypatch, request
):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert"
    named = "-subj /CN=hooks.example -addext subjectAltName=DNS:hooks.example"
    subprocess.run(f"{make} {named}".split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
    shared_tls.cache_clear()
    request.addfinalizer(shared_tls.cache_clear)
    drips = (time.sleep(0.1) or "x" for _ in itertools.count())
    receiver = Listener(lambda path, *_: (200, {}, drips if path == "/slow" else "Hi"))
    receiver.server.socket = tls.wrap_socket(receiver.server.socket, server_side=True)
    port = receiver.server.server_port
    with receiver:
        assert (
            fetch(f"https://hooks.example:{port}").body
            == fetch(f"https://hooks.example:{port}", ANYWHERE).body
        )
        with pytest.raises(Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
            fetch(f"https://127.0.0.1:{port}")
        with pytest.raises(Unreachable, match="no answer within"):
            fetch(f"https://hooks.example:{port}/slow", timeout=0.3)
        with socket.create_server(("127.0.0.1", 0)) as proxy:
            threading.Thread(target=tunnel, args=[proxy, port], daemon=True).start()
            monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
            monkeypatch.setenv("no_proxy", "")
            assert fetch("https://hooks.example:1", ANYWHERE).body == b"Hi"
