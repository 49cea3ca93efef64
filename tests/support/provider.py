"""An OpenID Connect provider on loopback."""

import logging
from importlib.metadata import version
from operator import itemgetter

import httpx2
import pytest

from reviewloop.runtime.connections import shared_tls
from reviewloop.signing_in.provider import _client

GROUPS = """
[sign_on]
name = "Example ID"
[sign_on.groups]
it = {role = "admin"}
hr-leads = {role = "admin", teams = ["hr"]}
hr-staff = {role = "operator", teams = ["hr"]}
clerks = {role = "operator"}
ghosts = {role = "admin", teams = ["no-such-team"]}
"""


class Provider:
    def __init__(self, url):
        self.url = url

    def knows(self, subject, *member_of, **claims):
        """A claim that is None is left out."""
        sent = {name: value for name, value in {"groups": member_of, **claims}.items() if value is not None}
        httpx2.put(f"{self.url}/users/{subject}", json=sent, verify=shared_tls()).raise_for_status()

    def answer(self, asked, **form):
        """Where it sends the browser back to."""
        return httpx2.post(asked, data=form, verify=shared_tls()).headers["location"]


def _adapt_to_authlib(patch):
    """The provider's last release for Python 3.11 was written for the server side of an older Authlib."""
    from authlib.oauth2 import OAuth2Request
    from oidc_provider_mock._app import OpenIDCode

    patch.setattr(OAuth2Request, "__getattr__", lambda self, name: getattr(self.payload, name), raising=False)
    for method, setting in (
        ("get_client_claims", lambda jwt: {"iss": jwt["iss"]}),
        ("resolve_client_private_key", itemgetter("key")),
    ):
        patch.setattr(OpenIDCode, method, lambda self, _, of=setting: of(self.get_jwt_config(None)))


@pytest.fixture(scope="session")
def provider_url():
    from oidc_provider_mock import run_server_in_thread

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with pytest.MonkeyPatch.context() as patch, run_server_in_thread(require_nonce=True) as server:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # the provider's own, since it has no TLS
        if version("oidc-provider-mock").startswith("0.3."):
            _adapt_to_authlib(patch)
        yield f"http://localhost:{server.server_port}"


@pytest.fixture
def provider(provider_url, settings, configure):
    configure(GROUPS)
    settings.OIDC = {"ISSUER": provider_url, "CLIENT_ID": "reviewloop", "CLIENT_SECRET": "test"}
    settings.SIGN_ON = True
    _client.cache_clear()
    return Provider(provider_url)
