"""HTTP to addresses that a user typed, kept away from the server's own network.

The address is vetted as the socket opens, and that very address is the one connected to. So a name that
resolves differently the second time gains nothing. Redirects are never followed, and a proxy is used only
under a policy that allows any address, since it would resolve the name itself.
"""

import ipaddress
import math
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import SplitResult, urlsplit

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import storable
from reviewloop.runtime.deadlines import Deadline

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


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


class OutboundResponse(NamedTuple):
    status: int
    body: bytes
    retry_after: float | None = None


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a server asks for, which it may give as a date."""
    said = headers.get("retry-after", "")
    try:
        seconds = float(said) if ":" not in said else parsedate_to_datetime(said).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return seconds if math.isfinite(seconds) and seconds > 0 else None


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
) -> OutboundResponse:
    """`timeout` covers the whole exchange, however slowly the other side drips."""
    import httpx2  # slow to import, and most commands post nothing

    from reviewloop.runtime.connections import CONNECT_S, keeping_deadlines, read_up_to, resolve, shared_tls

    def vetted(host: str, port: int) -> list[Any]:
        if allowed := [found for found in resolve(host, port) if policy.allows(host, port, found[4][0])]:
            return allowed
        raise Unreachable(f"{host} is a private address; to allow it, list it in REVIEWLOOP_PRIVATE_HOSTS")

    if not policy.anywhere:
        parse_url(url)
    try:
        with (
            Deadline(timeout) as deadline,
            httpx2.Client(
                verify=shared_tls(),
                trust_env=policy.anywhere,
                timeout=httpx2.Timeout(None, connect=CONNECT_S),
                headers={"User-Agent": "reviewloop"},
            ) as client,
            keeping_deadlines(client, vetted).stream("POST", url, content=body, headers=headers) as response,
        ):
            return OutboundResponse(
                response.status_code, read_up_to(most_bytes, response), retry_after(response.headers)
            )
    except httpx2.LocalProtocolError:  # its words would quote the header, which may be a secret
        raise Unreachable("a header holds a character that HTTP does not allow") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        raise Unreachable(deadline.why_over or storable(str(error)[:200]) or type(error).__name__) from None
