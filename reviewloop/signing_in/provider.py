"""OpenID Connect, through Authlib, which checks the state, the nonce and the ID token."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from reviewloop.core.db import release_connection
from reviewloop.core.errors import Forbidden, Unavailable
from reviewloop.runtime.config import current_config

TIMEOUT_S = 10

log = logging.getLogger(__name__)


def redirect_uri() -> str:
    return f"{settings.BASE_URL}{reverse('signed_on')}"


def discover() -> None:
    with _asking() as client:
        client.load_server_metadata()


def begin(request: HttpRequest, state: str) -> HttpResponse:
    scope = " ".join(dict.fromkeys(["openid", *current_config().sign_on.scopes]))
    with _asking() as client:
        return client.authorize_redirect(request, redirect_uri(), scope=scope, state=state)  # type: ignore[no-any-return]


def claims_of(request: HttpRequest) -> dict[str, Any]:
    """Of the person who has come back from the provider."""
    sign_on = current_config().sign_on
    with _asking() as client:
        token = client.authorize_access_token(request)
        if "id_token" not in token:
            raise ValueError("its answer has no ID token")
        claims = dict(token["userinfo"])
        if sign_on.lacking_in(claims) and "userinfo_endpoint" in client.server_metadata:
            claims = dict(client.userinfo(token=token)) | claims
        return claims


@contextmanager
def _asking() -> Iterator[Any]:
    from authlib.common.errors import AuthlibBaseError  # slow to import, and most installations need none
    from joserfc.errors import JoseError

    release_connection()
    try:
        yield _client(*settings.OIDC.values())
    except Exception as error:  # Authlib raises errors of many kinds on an answer of the wrong shape
        _client.cache_clear()  # or it would keep such an answer as the provider's keys
        if isinstance(error, AuthlibBaseError | JoseError):
            log.warning("single sign-on failed: %s", error)
            raise Forbidden(_WORDS.get(str(error.error), _REFUSED)) from None
        log.error("the sign-on provider gave no usable answer: %s: %s", type(error).__name__, error)
        why = "The sign-on provider does not answer as it should. Try again later. The log has the cause."
        raise Unavailable(why) from None


_REFUSED = "The sign-on provider's answer could not be accepted. The cause is in the server's log."
_WORDS = {
    "access_denied": "The sign-on provider did not let you in.",
    "mismatching_state": "That sign-in has been used or has expired. Try again.",
    "mismatching_issuer": "The sign-on provider calls itself by another address than REVIEWLOOP_OIDC_ISSUER.",
    "invalid_client": "The sign-on provider does not accept REVIEWLOOP_OIDC_CLIENT_ID and its secret.",
}


@lru_cache(maxsize=1)  # it keeps the provider's keys
def _client(issuer: str, id: str, secret: str) -> Any:
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "company",
        client_id=id,
        client_secret=secret,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"code_challenge_method": "S256", "default_timeout": TIMEOUT_S},
    )
