"""Where a vendor's calls go."""

import os
import re
from dataclasses import dataclass, field
from functools import cache, cached_property

from reviewloop.runtime.config import current_config

_HOSTED = {"ANTHROPIC": "https://api.anthropic.com", "OPENAI": "https://api.openai.com/v1"}
_HEADER = re.compile(r"[ -~]*")
_REGION = re.compile(r"[a-z0-9-]+")
# The clouds that serve a vendor's API at a base URL, by their names in traces.
_CLOUD_HOSTS = {
    "azure.ai.openai": r"[\w.-]+\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)(:\d+)?/openai",
    "aws.bedrock": r"([\w.-]+\.)?bedrock-[\w.-]+\.(amazonaws\.com|api\.aws)",
    "gcp.vertex_ai": r"[\w.-]*aiplatform\.googleapis\.com",
}
_URL = re.compile(r"(?i)https?://[^\s/]\S*")


@dataclass(frozen=True)
class Vendor:
    module: str  # within this folder, with its `call`
    in_traces: str
    in_price_list: str  # of genai-prices
    credentials: str  # what to check if a call is refused
    address: str  # and if nothing is found there
    to_set: str
    largest_request_mb: int
    extra: tuple[str, str] | None = None  # of reviewloop, and a module that it brings


# By the prefix of a model's name.
VENDORS = {
    "ANTHROPIC": Vendor(
        "anthropic_messages.client",
        "anthropic",
        "anthropic",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        to_set="ANTHROPIC_API_KEY, or ANTHROPIC_BASE_URL for a local server",
        largest_request_mb=32,
    ),
    "OPENAI": Vendor(
        "openai_chat.client",
        "openai",
        "openai",
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        to_set="OPENAI_API_KEY, or OPENAI_BASE_URL for a local server",
        largest_request_mb=50,
        extra=("openai", "openai"),
    ),
    "BEDROCK": Vendor(
        "anthropic_messages.cloud_client",
        "aws.bedrock",
        "aws",
        "the AWS credentials",
        "AWS_REGION",
        to_set="AWS_REGION, and give the service AWS credentials",
        largest_request_mb=20,
        extra=("bedrock", "boto3"),
    ),
    "VERTEX": Vendor(
        "anthropic_messages.cloud_client",
        "gcp.vertex_ai",
        "google",
        "the Google credentials",
        "CLOUD_ML_REGION",
        to_set="CLOUD_ML_REGION and ANTHROPIC_VERTEX_PROJECT_ID, and give the service Google credentials",
        largest_request_mb=30,
        extra=("vertex", "google.auth"),
    ),
}


@dataclass(frozen=True)
class Account:
    vendor: str
    key: str = field(repr=False)
    base_url: str | None
    workspace: str = ""  # or a cloud's project
    region: str = ""
    provider: str = ""  # its name in the configuration file, unless it comes from the environment

    @property
    def address(self) -> str:
        """Of a vendor that the gateway relays to."""
        return (self.base_url or _HOSTED[self.vendor]).rstrip("/")

    @cached_property
    def in_traces(self) -> str:
        address = (self.base_url or "").lower().partition("://")[2]
        clouds = (name for name, host in _CLOUD_HOSTS.items() if re.match(host, address))
        return next(clouds, VENDORS[self.vendor].in_traces)

    @property
    def key_setting(self) -> str:
        return f"providers.{self.provider}.api_key" if self.provider else VENDORS[self.vendor].credentials

    @property
    def address_setting(self) -> str:
        return f"providers.{self.provider}.base_url" if self.provider else VENDORS[self.vendor].address

    @cached_property
    def fault(self) -> str | None:
        """Why no request can be made of these settings."""
        for name, value in ((self.key_setting, self.key), (f"{self.vendor}_WORKSPACE_ID", self.workspace)):
            if not _HEADER.fullmatch(value):
                return f"{name} holds a character that cannot be sent. Paste it again."
        if self.region and not _REGION.fullmatch(self.region):
            return f"{self.address_setting} is not the name of a region."
        if self.base_url and not _URL.fullmatch(self.base_url):
            return f"{self.address_setting} is not an address that begins with http:// or https://."
        return None


_account = cache(Account)  # so that it is vetted once


def vendor_and_name(model: str) -> tuple[str, str]:
    """Any other prefix is part of the name, as in `llama3:8b`."""
    prefix, _, name = model.partition(":")
    return (
        (prefix.upper(), name) if prefix in ("openai", "bedrock", "vertex") and name else ("ANTHROPIC", model)
    )


def account_for(vendor: str, provider: str | None = None) -> Account | None:
    """A named provider's, or else the vendor's own in the environment. None if it is not set up.

    A cloud's SDK finds its own credentials.
    """
    if provider:
        return _provider_account(provider)
    if vendor == "BEDROCK":
        region = _setting("AWS_REGION") or _setting("AWS_DEFAULT_REGION")
        return _account(vendor, "", None, region=region) if region else None
    if vendor == "VERTEX":
        project, region = _setting("ANTHROPIC_VERTEX_PROJECT_ID"), _setting("CLOUD_ML_REGION")
        return _account(vendor, "", None, project, region) if project and region else None
    key, base_url, workspace = (
        _setting(f"{vendor}_{name}") for name in ("API_KEY", "BASE_URL", "WORKSPACE_ID")
    )
    # A local server needs no key, but without one the SDK would look for profiles on disk.
    return _account(vendor, key or "none", base_url or None, workspace) if key or base_url else None


def _provider_account(name: str) -> Account | None:
    provider = current_config().providers.get(name)
    if provider is None:
        return None
    key = provider.api_key.strip() or "none"
    return _account(provider.kind.upper(), key, provider.base_url, provider=name)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()
