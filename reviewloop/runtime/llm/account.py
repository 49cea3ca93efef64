"""Where a vendor's calls go."""

import os
import re
from dataclasses import dataclass, field
from functools import cache, cached_property

_HEADER = re.compile(r"[ -~]*")
_URL = re.compile(r"(?i)https?://[^\s/]\S*")


@dataclass(frozen=True)
class Account:
    vendor: str
    key: str = field(repr=False)
    base_url: str | None
    workspace: str = ""

    @cached_property
    def fault(self) -> str | None:
        """Why no request can be made of these settings."""
        for name, value in (("API_KEY", self.key), ("WORKSPACE_ID", self.workspace)):
            if not _HEADER.fullmatch(value):
                return f"{self.vendor}_{name} holds a character that cannot be sent. Paste it again."
        if self.base_url and not _URL.fullmatch(self.base_url):
            return f"{self.vendor}_BASE_URL is not an address that begins with http:// or https://."
        return None


_account = cache(Account)  # so that it is vetted once


def vendor_and_name(model: str) -> tuple[str, str]:
    """Any other prefix is part of the name, as in `llama3:8b`."""
    prefix, _, name = model.partition(":")
    return (prefix.upper(), name) if prefix in ("openai",) and name else ("ANTHROPIC", model)


def account_for(vendor: str) -> Account | None:
    """None if neither a key nor a server is set."""
    key, base_url, workspace = (
        os.environ.get(f"{vendor}_{name}", "").strip() for name in ("API_KEY", "BASE_URL", "WORKSPACE_ID")
    )
    # A local server needs no key, but without one the SDK would look for profiles on disk.
    return _account(vendor, key or "none", base_url or None, workspace) if key or base_url else None
