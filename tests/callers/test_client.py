"""The client and MCP, against the service."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path

import httpx2
import pytest
from reviewloop_client import AsyncClient, Client, ReviewloopError

from tests.callers.conftest import Service
from tests.support import servers
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRONG_TOTAL, WRONG_TOTAL_NO_DATE, source
from tests.support.listener import Listener
from tests.support.service import eventually


class Writer:
    def __init__(self, *drafts):
        self.drafts, self.told = list(drafts), []

    def __call__(self, feedback):
        self.told.append(feedback)
        return self.drafts.pop(0)


def by_async(url, token, *args, generate, **more):
    async def write(feedback):
        return generate(feedback)

    async def review():
        async with AsyncClient(url, token) as client:
            return await client.review(*args, generate=write, **more)

    return asyncio.run(review())


def by_sync(url, token, *args, **more):
    with Client(url, token) as client:
        return client.review(*args, **more)


def in_a_thread(work, *args, **more):
    """Playwright may have left an event loop running on this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *args, **more).result()


@pytest.mark.parametrize("review", [by_sync, by_async])
def test_three_drafts_are_one_run(service, review):
    write = Writer(WRONG_TOTAL_NO_DATE, WRONG_TOTAL, RIGHT)
    run = in_a_thread(
        review, service.url, service.token, "invoice", ORDER, generate=write, reference="INV-1", tags=["eu"]
    )
    assert (run.status, run.output, run.findings, len(run.json["rounds"])) == ("passed", RIGHT, [], 3)
    assert [told and (told.round, len(told.findings)) for told in write.told] == [None, (1, 2), (2, 1)]
    assert all(words in write.told[2].text for words in (WRONG_TOTAL, "Replace $140 with $120"))


def test_a_persons_send_back_reaches_the_caller(service):
    write = Writer(NO_DATE, NO_DATE, RIGHT)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(
            by_sync, service.url, service.token, "invoice", ORDER, generate=write, wait_for_person=60
        )
        eventually(lambda: len(write.told) == 2 and service.latest()["status"] == "escalated")
        service.decide(service.latest()["id"], "send_back", reason="Give the date")
        assert (waiting.result().output, write.told[2].note) == (RIGHT, "Give the date")


def test_a_draft_alone_is_reviewed_once_and_a_fault_is_named(service):
    client = Client(service.url, service.token)
    run = client.review("invoice", ORDER, draft=WRONG_TOTAL)
    assert (run.status, run.output, run.findings[0].replacement) == ("escalated", None, "$120")
    assert (client.get(run.id).status, client.cancel(run.id).status) == ("escalated", "cancelled")
    with pytest.raises(ReviewloopError, match=r'404.*did you mean "invoice"'):
        client.review("invoce", ORDER, draft=RIGHT)


def test_a_caller_that_stays_away_gets_the_escalated_run(service):
    def write(feedback):
        if feedback:
            eventually(lambda: service.latest()["status"] == "escalated")
        return RIGHT if feedback else NO_DATE

    run = by_sync(service.url, service.token, "brief", ORDER, generate=write)
    assert (run.status, run.stop_reason, run.json["best_round"]) == ("escalated", "timeout", 1)


def test_requests_whose_answers_are_lost_are_done_once(service):
    heard = []

    def lossy(path, headers, body):
        passed_on = {name: headers[name] for name in headers.keys() & {"authorization", "idempotency-key"}}
        answer = httpx2.post(service.url + path, content=body, headers=passed_on, timeout=60)
        heard.append(body)
        return (
            (answer.status_code, {}, answer.text)
            if heard.count(body) > 1
            else (502, {"retry-after": "0"}, "")
        )

    with Listener(lossy) as proxy:
        run = by_sync(
            proxy.url, service.token, "invoice", ORDER, generate=Writer(NO_DATE, RIGHT), reference="Lossy"
        )
    assert (run.output, len(run.json["rounds"]), len(heard)) == (RIGHT, 2, 4)
    assert len(service.admin.get("/runs?reference=Lossy").json()["items"]) == 1


def test_the_client_imports_only_its_http_library():
    script = "import sys, reviewloop_client; print(*{name.partition('.')[0] for name in sys.modules})"
    folder = Path(__file__).parents[2] / "client"
    imported = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).split()
    assert {"django", "celery", "pydantic", "reviewloop", "httpx2"} & set(imported) == {"httpx2"}


@pytest.mark.trial
@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_the_real_mcp_client(service, mode):
    from mcp import Client as McpClient
    from mcp.client.streamable_http import streamable_http_client

    async def talk():
        http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {service.token}"}, timeout=60)
        async with (
            http,
            McpClient(streamable_http_client(f"{service.url}/mcp", http_client=http), mode=mode) as mcp,
        ):

            async def call(tool, **arguments):
                result = await mcp.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            assert {tool.name for tool in (await mcp.list_tools()).tools} == {
                "list_rubrics",
                "review",
                "revise",
                "get_run",
            }
            invoice = next(one for one in (await call("list_rubrics"))["rubrics"] if one["slug"] == "invoice")
            assert invoice["input_fields"] == ["items", "due_date", "link"]
            first = await call("review", rubric="invoice", input=ORDER, draft=WRONG_TOTAL)
            assert (first["status"], "$120" in first["feedback"]["text"]) == ("awaiting_draft", True)
            for _ in range(2):
                assert (await call("revise", run_id=first["id"], draft=RIGHT))["output"] == RIGHT
            assert (await call("get_run", run_id=first["id"]))["status"] == "passed"
            assert "awaits no draft" in await call("revise", run_id=first["id"], draft=NO_DATE)

    in_a_thread(asyncio.run, talk())
    assert httpx2.post(f"{service.url}/mcp", json={}).status_code == 401


def test_mcp_refuses_a_page_of_another_origin(service, settings):
    def status(origin):
        headers = {"Origin": origin, "Accept": "application/json, text/event-stream"}
        ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        return service.program.post(f"{service.url}/mcp", json=ping, headers=headers).status_code

    settings.BASE_URL = "https://Review.example.com:443"
    foreign = ["https://other.example", "http://review.example.com", "https://review.example.com:8", "null"]
    assert [status(origin) for origin in foreign] == [403] * 4
    assert status("https://review.example.com") == 200


@pytest.mark.trial
@pytest.mark.audit
def test_waiting_works_across_processes_on_postgresql(tmp_path, model):
    with servers.Postgres() as postgres:
        service = Service(tmp_path, model, [source()], DATABASE_URL=postgres.url)
        try:
            web = service.start("web")
            service.start("worker")
            run = by_sync(service.url, service.token, "invoice", ORDER, generate=Writer(NO_DATE, NO_DATE))
            assert run.status == "escalated"
            with ThreadPoolExecutor() as pool:
                waiting = pool.submit(service.program.get, f"/runs/{run.id}?wait=50&until=decided")
                elsewhere = copy(service)
                elsewhere.port = servers.free_port()
                elsewhere.start("web")
                elsewhere.admin = httpx2.Client(
                    base_url=f"http://127.0.0.1:{elsewhere.port}/api/v1", headers=service.admin.headers
                )
                assert not waiting.done()
                elsewhere.decide(run.id, "edit", text=RIGHT)
                assert waiting.result().json()["output"] == RIGHT

                run = by_sync(service.url, service.token, "invoice", ORDER, draft=NO_DATE)
                waiting = pool.submit(service.program.get, f"/runs/{run.id}?wait=50&until=decided")
                service.cli("add_token", "program")  # by when the wait has begun
                web.terminate()
                assert (waiting.result().json()["status"], web.wait(20)) == ("escalated", 0)
        finally:
            service.stop()


def test_a_generate_that_gives_no_text_is_told_so():
    with pytest.raises(TypeError, match="must return the draft as a str or a dict, not NoneType"):
        Client("http://127.0.0.1:9", "token").review("invoice", ORDER, generate=lambda feedback: None)
