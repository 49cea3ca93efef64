"""Sends each request to the gateway, to MCP or to Django."""

from contextlib import suppress
from importlib.util import find_spec

from reviewloop.core import asgi
from reviewloop.core.asgi import App, Receive, Scope, Send
from reviewloop.core.db import patience_s
from reviewloop.gateway.app import Gateway
from reviewloop.runtime import tracing
from reviewloop.serving.site import Site

WRITES_WAIT_S = 3


class Application:
    def __init__(self, gateway: Gateway) -> None:
        self.gateway, self.site = gateway, Site()
        self._mcp: App | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        patience_s.set(WRITES_WAIT_S)
        with suppress(asgi.HungUp), tracing.continuing(asgi.headers_of(scope) if tracing.is_on() else {}):
            if scope["path"].startswith("/gateway/"):
                await self.gateway(scope, receive, send)
            elif scope["path"].rstrip("/") == "/mcp":
                await self._serve_mcp(scope, receive, send)
            else:
                await self.site(scope, receive, send)

    async def _serve_mcp(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._mcp is None:
            if find_spec("mcp") is None:
                return await asgi.refuse(
                    send, 501, 'MCP needs the "mcp" extra of reviewloop, which is not installed.'
                )
            from reviewloop.serving.mcp import Mcp  # it takes a second to import

            self._mcp = Mcp(self.site)
        return await self._mcp(scope, receive, send)
