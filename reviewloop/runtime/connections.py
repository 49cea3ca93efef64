"""HTTP clients whose every wait, from connecting to the last byte, ends with the current `Deadline`."""

import socket
import ssl
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import httpcore2
import httpx2
from httpcore2._backends.sync import SyncStream

from reviewloop.runtime.deadlines import current_deadline

CONNECT_S = 10  # for each of a host's addresses

# Takes a host and a port, and gives the addresses to try.
Resolver = Callable[[str, int], list[Any]]

shared_tls = cache(httpx2.create_ssl_context)


def resolve(host: str, port: int) -> list[Any]:
    return socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)


def keeping_deadlines(client: httpx2.Client, resolver: Resolver = resolve) -> httpx2.Client:
    # httpx2 has no argument for the backend of the pools that it builds, one for each proxy.
    transports: list[Any] = [client._transport, *client._mounts.values()]
    for transport in filter(None, transports):
        transport._pool._network_backend = _Dialler(resolver)
    return client


def read_up_to(most_bytes: int, response: httpx2.Response) -> bytes:
    """Counted after unpacking, and the rest is never fetched."""
    if not most_bytes:
        return b""
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) >= most_bytes:
            break
    return bytes(body[:most_bytes])


class _Dialler(httpcore2.NetworkBackend):
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore2.NetworkStream:
        current_deadline().request_sent = False
        options = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1), *(socket_options or ())]
        failure: Exception = OSError(f"{host} has no address")
        try:
            for family, *_, address in self._resolver(host, port):
                try:
                    return _Stream(SyncStream(_connect(family, address, timeout, options)))
                except OSError as error:
                    failure = error
        except (OSError, UnicodeError) as error:
            failure = error
        raise httpcore2.ConnectError(str(failure))


def _connect(family: int, address: Any, timeout: float | None, options: list[Any]) -> socket.socket:
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(socket.socket(family))
        connection.settimeout(timeout)
        for option in options:
            connection.setsockopt(*option)
        with current_deadline().waiting_on(connection):
            connection.connect(address)
        on_failure.pop_all()
        return connection


class _Stream(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream) -> None:
        self._stream = stream
        self._socket = stream.get_extra_info("socket")
        self._unsent = b""

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        """Sent once the answer is asked for: one send for headers and body makes up for the watching."""
        self._unsent += buffer

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        deadline = current_deadline()
        unsent = self._unsent
        self._unsent = b""
        with deadline.waiting_on(self._socket):
            if unsent:
                with suppress(httpcore2.WriteError):  # a server may refuse a request before it has all of it
                    self._stream.write(unsent, timeout)
                    deadline.request_sent = True
            return self._stream.read(max_bytes, timeout)

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        current_deadline().request_sent = False  # what was sent so far was for a proxy
        # TLS takes the socket over, so the handshake is watched through a copy.
        copy = socket.fromfd(self._socket.fileno(), self._socket.family, socket.SOCK_STREAM)
        with copy, current_deadline().waiting_on(copy):
            return _Stream(self._stream.start_tls(ssl_context, server_hostname, timeout))

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
