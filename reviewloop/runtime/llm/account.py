"""Where a vendor's calls go."""

import os
import ssl
from dataclasses import dataclass, field
from functools import cache


@dataclass(frozen=True)
class Account:
    key: str = field(repr=False)
    base_url: str | None


def account_for(vendor: str) -> Account | None:
    """None if neither a key nor a server is set."""
    key, base_url = (os.environ.get(f"{vendor}_{name}", "").strip() for name in ("API_KEY", "BASE_URL"))
    # A local server needs no key, but without one the SDK would look for profiles on disk.
    return Account(key or "none", base_url or None) if key or base_url else None


@cache
def shared_tls() -> ssl.SSLContext:
    """Each thread has its own client, since a shared pool scans every connection on every request."""
    import httpx2

    return httpx2.create_ssl_context()
