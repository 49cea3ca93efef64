"""HTTP to addresses that a user typed, kept away from the server's own network.

The address is vetted as the socket opens, and that very address is the one connected to. So a name that
resolves differently the second time gains nothing. Redirects and proxies are not followed.
"""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import SplitResult, urlsplit

from reviewloop.engine.errors import BadInput
from reviewloop.engine.item import storable

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_tls = cache(ssl.create_default_context)


class Unreachable(Exception):
    pass


@dataclass(frozen=True)
class AddressPolicy:
    """Which addresses a call may reach: the public ones, and the private hosts that are listed."""

    private_hosts: Collection[str] = ()
    anywhere: bool = False

    def allows(self, host: str, port: int, address: str) -> bool:
        if self.anywhere or {host, f"{host}:{port}", address} & set(self.private_hosts):
            return True
        ip = ipaddress.ip_address(address)
        if isinstance(ip, ipaddress.IPv6Address):  # some kinds are only wrappers of an IPv4 address
            if ip.is_site_local:
                return False
            wrapped = ip in _NAT64 or int(ip) < 2**32
            ip = ipaddress.IPv4Address(int(ip) % 2**32) if wrapped else ip.ipv4_mapped or ip.sixtofour or ip
        return ip.is_global and not ip.is_multicast


class Answer(NamedTuple):
    status: int
    body: bytes


def parse_url(url: str) -> SplitResult:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isascii() or not url.isprintable() or " " in url or len(url) > 2000:
        raise BadInput("That is not a URL, such as https://example.com/hooks/reviewloop.")
    if parts.username or parts.password:
        raise BadInput("A webhook's URL cannot hold a password. Its requests are signed instead.")
    return parts


def post(
    url: str,
    body: bytes,
    headers: dict[str, str],
    *,
    policy: AddressPolicy,
    timeout: float,
    most_bytes: int = 0,
) -> Answer:
    """`timeout` covers the whole exchange, however slowly the other side drips."""
    parts, started = parse_url(url), time.monotonic()
    try:
        port = parts.port or (443 if parts.scheme == "https" else 80)
        with (
            _connect(parts.hostname or "", port, timeout, policy) as connected,
            _cut_off_after(timeout, connected),
        ):
            answer = _exchange(connected, parts, body, headers, most_bytes)
        if most_bytes and time.monotonic() - started >= timeout:  # hanging up can look like the body's end
            raise TimeoutError
        return answer
    except (OSError, UnicodeError, http.client.HTTPException) as error:
        if time.monotonic() - started >= timeout:
            raise Unreachable(f"no answer within {timeout:g} seconds") from None
        raise Unreachable(storable(str(error)[:200]) or type(error).__name__) from None


def _exchange(
    connected: socket.socket, parts: SplitResult, body: bytes, headers: dict[str, str], most_bytes: int
) -> Answer:
    with closing(http.client.HTTPConnection(parts.hostname or "", parts.port or 80)) as connection:
        secure = parts.scheme == "https"
        connection.sock = (
            _tls().wrap_socket(connected, server_hostname=parts.hostname) if secure else connected
        )
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        connection.request("POST", target, body, {"Host": parts.netloc, **headers})
        with connection.getresponse() as response:
            content = response.read(most_bytes) if most_bytes else b""
            if len(content) < most_bytes and response.length:
                raise http.client.IncompleteRead(content, response.length)
            return Answer(response.status, content)


def _connect(host: str, port: int, timeout: float, policy: AddressPolicy) -> socket.socket:
    found: list[Any] = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    failure: Exception = Unreachable(
        f"{host} is a private address; to allow it, list it in REVIEWLOOP_PRIVATE_HOSTS"
    )
    for address in [entry[4][0] for entry in found if policy.allows(host, port, entry[4][0])][:3]:
        try:
            return socket.create_connection((address, port), timeout)
        except OSError as error:
            failure = error
    raise failure


@contextmanager
def _cut_off_after(seconds: float, connected: socket.socket) -> Iterator[None]:
    with connected.dup() as handle:  # TLS takes the original over

        def hang_up() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        watchdog = threading.Timer(seconds, hang_up)
        watchdog.start()
        try:
            yield
        finally:
            watchdog.cancel()
