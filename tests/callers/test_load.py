"""Many callers, large requests, and the stated limits."""

import gc
import json
import signal
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil
import pytest

from reviewloop.gateway.app import QUICK_THREADS
from reviewloop.runs.models import Run
from reviewloop.runtime.documents import reading
from tests.callers.conftest import BAD, FALLBACK, GOOD, Service, chat_rubric
from tests.callers.test_approvals import BODY
from tests.support.documents import pdf
from tests.support.invoice import ORDER, RIGHT
from tests.support.listener import stalling
from tests.support.model_server import Say
from tests.support.service import eventually


def post(service, slug, body=BODY, **headers):
    return service.program.post(f"{service.url}/gateway/{slug}/v1/messages", json=body, headers=headers)


def test_a_call_at_work_holds_no_thread_even_for_a_revision(service):
    go, calls = threading.Event(), 3 * QUICK_THREADS
    service.model.writer = lambda asked: Say(GOOD, until=go) if "says $5" in asked.text else BAD
    with ThreadPoolExecutor(calls) as pool:
        answers = [pool.submit(post, service, "chat") for _ in range(calls)]
        eventually(lambda: len(service.model.calls) == 2 * calls)
        go.set()
    assert {answer.result().headers["x-reviewloop-status"] for answer in answers} == {"passed"}
    assert Run.objects.filter(status="passed").count() == calls


@pytest.mark.parametrize(
    ("opening", "drip", "is_paid"),
    [
        (b"", b"", True),
        (b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n", b": ping\n\n", True),
        (b"HTTP/1.1 500 Oh\r\ncontent-length: 9999\r\n\r\n", b" ", False),
    ],
)
def test_a_provider_that_never_finishes_is_given_up_in_the_rubrics_time(
    service, monkeypatch, opening, drip, is_paid
):
    service.publish(chat_rubric("chat", keys={"loop": {"timeout_s": 0.3}}))
    with stalling(opening, drip) as port:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{port}")
        answer = post(service, "chat")
    assert (answer.status_code in (500, 502), Run.objects.exists()) == (True, is_paid)


def test_a_waiting_caller_keeps_no_large_request_in_memory_and_still_gets_its_answer(service):
    service.model.writer = [BAD]
    photo = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "QUJD" * 2**19}}
    post(service, "chat")  # so that what is loaded once is not counted
    body = json.dumps(BODY | {"messages": [{"role": "user", "content": [photo]}]}).encode()

    def kept():
        service.model.calls.clear()
        gc.collect()
        traces = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(False, "*/socket.py")]).traces
        return [trace.traceback for trace in traces if trace.size > 300_000]

    tracemalloc.start()
    try:
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(
                service.program.post, f"{service.url}/gateway/patient/v1/messages", content=body
            )
            [item] = eventually(lambda: [one for one in service.items() if one["caller_waits_until"]])
            eventually(lambda: not kept(), 10)
            tracemalloc.stop()
            service.decide(item["run_id"], "edit", text=GOOD)
    finally:
        tracemalloc.stop()
    assert answer.result().json()["content"][-1]["text"] == GOOD


def test_beyond_the_limit_on_waiting_callers_the_answer_comes_at_once(service, settings):
    settings.WAITING_CALLERS = 1
    service.publish(chat_rubric("patient", wait_for_person_s=60, fallback=FALLBACK))
    service.model.writer = [BAD]
    with service.hanging_up("patient", BODY):
        eventually(lambda: any(item["caller_waits_until"] for item in service.items()))
        second = post(service, "patient", **{"Idempotency-Key": "another"})
        assert (second.json()["content"][0]["text"], len(service.items())) == (FALLBACK, 2)
        run = second.headers["x-reviewloop-run"]
        assert service.program.get(f"/runs/{run}?wait=60&until=decided").status_code == 429
        assert service.admin.get(f"/runs/{run}?wait=0.01&until=decided").status_code == 200
    eventually(lambda: service.program.get(f"/runs/{run}?wait=0.01&until=decided").status_code == 200)


def test_uploads_that_wait_to_be_read_hold_up_no_submission(service, monkeypatch):
    go, begun = threading.Event(), []
    monkeypatch.setattr(reading, "_decoded", lambda content: begun.append(1) or (go.wait(60) and b"[]"))
    with ThreadPoolExecutor(20) as pool:
        uploads = [pool.submit(service.program.post, "/files", files={"file": pdf("Hi")}) for _ in range(20)]
        eventually(lambda: len(begun) >= 4)
        submitted = service.admin.post("/runs", json={"rubric": "invoice", "input": ORDER, "draft": RIGHT})
        assert (submitted.status_code, any(upload.done() for upload in uploads)) == (202, False)
        go.set()
    assert {upload.result().status_code for upload in uploads} == {201}


@pytest.mark.trial
@pytest.mark.audit
def test_several_processes_serve_limit_headers_replace_the_dead_and_stop_together(tmp_path, model):
    service = Service(tmp_path, model, [chat_rubric("chat")])
    first = psutil.Process((server := service.start("serve", "--processes", "2", cold=True)).pid)
    model.writer = [GOOD]

    def servers():
        def listens(process):
            return any(one.status == "LISTEN" for one in process.net_connections())

        return [child for child in first.children() if child.status() != "zombie" and listens(child)]

    def is_answered_by(process):
        """Whichever accepts a new connection first keeps it."""
        with httpx2.Client(headers={"x-api-key": service.token}, timeout=60) as client:
            assert client.post(f"{service.url}/gateway/chat/v1/messages", json=BODY).is_success
            ours = [one for one in process.net_connections() if one.laddr.port == service.port]
            return any(one.status == "ESTABLISHED" for one in ours)

    try:
        [second] = eventually(servers)
        for process in (first, second):
            eventually(lambda process=process: is_answered_by(process))
        large = BODY | {"system": BODY["system"] + " It is so." * 5000}
        assert post(service, "chat", large).headers["x-reviewloop-status"] == "passed"
        assert post(service, "chat", **{"X-Reviewloop-Input": json.dumps({"a": "b" * 200_000})}).is_success
        assert post(service, "chat", **{"X-Large": "b" * 20_000_000}).status_code == 431
        second.kill()
        [third] = eventually(lambda: [one for one in servers() if one != second])
        eventually(lambda: is_answered_by(third))
        others = first.children(recursive=True)
        server.send_signal(signal.SIGTERM)
        assert server.wait(60) == 0
        eventually(lambda: not any(one.is_running() and one.status() != "zombie" for one in others))
        assert "Traceback" not in server.said()
    finally:
        service.stop()
