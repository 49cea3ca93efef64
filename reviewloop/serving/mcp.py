"""MCP over streamable HTTP. Each tool calls the HTTP API with its caller's token, under the same rules."""

import asyncio
from typing import Any
from urllib.parse import quote

import httpx2
from django.conf import settings
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import ToolAnnotations
from yarl import URL

from reviewloop.core import asgi
from reviewloop.core.asgi import App, Receive, Scope, Send
from reviewloop.runtime import tracing

WAITS_S = 50  # clients commonly give a tool a minute
_NEXT = {
    "passed": "Use `output` exactly as it is.",
    "approved": "A person released `output`. Use it exactly as it is.",
    "awaiting_draft": "Do not use the draft. Follow `feedback.text`, and call revise with the new draft.",
    "escalated": "Do not use the draft. A person has to look at it. get_run tells what they decide.",
    "rejected": "Do not use the draft. It was rejected.",
    "cancelled": "Do not use the draft. Its review was cancelled.",
    "observed": "This run was only observed.",
}
_INSTRUCTIONS = """\
reviewloop checks a text against a team's rubric before it goes to its reader. Call review with your \
draft and the facts that it rests on, and do what `next` says. Only a run's `output` is released."""


class Mcp:
    def __init__(self, site: App) -> None:
        self._site = site
        self._server = MCPServer("reviewloop", instructions=_INSTRUCTIONS, log_level="WARNING")
        for tool in (self.list_rubrics, self.get_run):
            self._server.add_tool(tool, annotations=ToolAnnotations(read_only_hint=True))
        for changing in (self.review, self.revise):
            self._server.add_tool(changing, annotations=ToolAnnotations(destructive_hint=False))
        # The SDK's check of the origin comes with one of the host, whose name may be a proxy's.
        any_host = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        self._app = self._server.streamable_http_app(
            stateless_http=True, json_response=True, transport_security=any_host
        )
        self._ready = asyncio.Event()
        self._sessions = asyncio.ensure_future(self._keep_sessions())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = asgi.headers_of(scope)
        if "origin" in headers and headers["origin"] != _own_origin():
            return await asgi.refuse(send, 403, "MCP takes no requests from the pages of another site.")
        known = await self._request(headers, "GET", "/rubrics?limit=1")
        if not known.is_success:
            challenge = {"www-authenticate": "Bearer"} if known.status_code == 401 else {}
            return await asgi.refuse(send, known.status_code, known.json()["detail"], **challenge)
        await self._ready.wait()
        return await self._app({**scope, "path": "/mcp"}, receive, send)

    async def list_rubrics(self, context: Context) -> dict[str, Any]:
        """The rubrics that a text can be reviewed against, with the input fields that each one reads."""
        pages = [await self._api(context, "GET", "/rubrics?limit=200")]
        while cursor := pages[-1]["next"]:
            pages.append(await self._api(context, "GET", f"/rubrics?limit=200&cursor={quote(cursor)}"))
        return {"rubrics": [rubric for page in pages for rubric in page["items"]]}

    async def review(
        self, rubric: str, input: dict[str, Any], draft: str | dict[str, Any], context: Context
    ) -> dict[str, Any]:
        """Has a draft reviewed. `rubric` is a slug, and `input` holds the facts that the draft rests on."""
        body = {"rubric": rubric, "input": input, "draft": draft, "revise": "caller"}
        return _brief(await self._api(context, "POST", f"/runs?wait={WAITS_S}", body))

    async def revise(self, run_id: str, draft: str | dict[str, Any], context: Context) -> dict[str, Any]:
        """Sends the next draft of a run whose status is awaiting_draft."""
        route = f"/runs/{quote(run_id, safe='')}"
        run = await self._api(context, "GET", route)
        # With no draft awaited, the API takes this for a repeat of the last one, or refuses it.
        latest = run["feedback"]["round"] if run["feedback"] else max(len(run["rounds"]) - 1, 0)
        body = {"draft": draft, "after_round": latest}
        return _brief(await self._api(context, "POST", f"{route}/drafts?wait={WAITS_S}", body))

    async def get_run(self, run_id: str, context: Context) -> dict[str, Any]:
        """A run as it is now. It waits a little while the review is still under way."""
        return _brief(await self._api(context, "GET", f"/runs/{quote(run_id, safe='')}?wait={WAITS_S}"))

    async def _api(self, context: Context, method: str, route: str, body: Any = None) -> Any:
        answer = await self._request(dict(context.headers or {}), method, route, body)
        if not answer.is_success:
            raise ToolError(answer.json()["detail"])
        return answer.json()

    async def _request(
        self, given: dict[str, str], method: str, route: str, body: Any = None
    ) -> httpx2.Response:
        headers = {b"authorization": given.get("authorization", "").encode(), b"x-forwarded-proto": b"https"}
        transport = httpx2.ASGITransport(self._site)  # within this process
        async with httpx2.AsyncClient(transport=transport, trust_env=False, timeout=None) as client:
            with tracing.continuing(given):
                return await client.request(
                    method, f"http://localhost/api/v1{route}", json=body, headers=headers
                )

    async def _keep_sessions(self) -> None:
        async with self._server.session_manager.run():
            self._ready.set()
            await asyncio.Event().wait()


def _own_origin() -> str:
    """As a browser writes it."""
    return str(URL(settings.BASE_URL).origin())


def _brief(run: dict[str, Any]) -> dict[str, Any]:
    names = ("id", "status", "output", "data", "findings", "stop_detail", "feedback", "decision", "url")
    kept = {name: run[name] for name in names}
    then = _NEXT.get(run["status"], "The review is under way. Call get_run.")
    return {"run_id": run["id"], "next": then, **kept}
