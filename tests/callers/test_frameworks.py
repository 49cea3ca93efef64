"""Agent frameworks against `serve`. Each program in frameworks/ builds on the Connect tab's snippet."""

import html
import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import httpx2
import pytest

from tests.callers.conftest import FALLBACK, KEY, Service
from tests.support.documents import REFUNDS
from tests.support.model_server import ModelServer, Say
from tests.support.people import PASSWORD
from tests.support.service import eventually

pytestmark = pytest.mark.trial

PROGRAMS = Path(__file__).parent / "frameworks"
RUBRIC = {
    "slug": "shop",
    "gateway": {
        "models": ["gpt-*"],
        "tools": {"refund": "refund-approval"},
        "wait_for_person_s": 30,
        "fallback": FALLBACK,
    },
    # No request has `prices`, so a snippet must send it in its header.
    "criteria": [{"id": "amounts", "check": "amounts_grounded", "sources": "[prices, tool_results]"}],
}
CLAUDE_ONLY = RUBRIC | {"slug": "claude-only", "gateway": {"models": ["claude-*"]}}
BAD, GOOD, DONE = "Express is $5.", "Express depends on the weight.", "That is settled."
REFUND = {"order": "A-5521", "amount": 250, "reason": "damaged"}
LOOK_UP = Say(tools=[("look_up", {"order": "A-5521"})])


class Application:
    """One process for all of a framework's tests, since importing it takes seconds."""

    def __init__(self, kind, snippet, folder):
        self.folder = shutil.copytree(PROGRAMS, folder / kind)
        if kind == "vercel":
            self._install()
            name, command = "snippet.mjs", ["node", "with_vercel.mjs"]
        else:
            name, command = "snippet.py", [sys.executable, "-u", f"with_{kind}.py"]
        (self.folder / name).write_text(snippet, encoding="utf-8")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with (self.folder / "errors").open("w") as errors:
            self.process = subprocess.Popen(command, cwd=self.folder, text=True, stderr=errors, **pipes)
        self.printed = self._next_line()

    def _install(self):
        if not shutil.which("npm"):
            pytest.skip("needs npm")
        quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
        command = ["npm", "install", "--prefer-offline", "--ignore-scripts", *quietly]
        subprocess.run(command, cwd=self.folder, check=True, timeout=180)

    def _next_line(self):
        line = self.process.stdout.readline()
        assert line, (self.folder / "errors").read_text()
        return line.strip()

    def begin(self, streamed):
        self.is_streamed, self._begins = streamed, True
        (self.folder / "refunds.jsonl").write_text("")

    def say(self, text):
        turn = {"text": text, "streamed": self.is_streamed, "begins": self._begins}
        print(json.dumps(turn), file=self.process.stdin, flush=True)
        self._begins = False
        return json.loads(self._next_line())

    @property
    def refunds(self):
        return [json.loads(line) for line in (self.folder / "refunds.jsonl").read_text().splitlines()]

    def stop(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with ModelServer() as model:
        folder = tmp_path_factory.mktemp("served")
        generous = REFUNDS.replace("limit: max(", "limit: 100 * max(")  # all these tests refund one order
        rubrics = [generous, json.dumps(RUBRIC), json.dumps(CLAUDE_ONLY)]
        service = Service(folder, model, rubrics, OPENAI_API_KEY=KEY)
        try:
            service.start()
            yield service
        finally:
            service.stop()


@pytest.fixture(scope="module")
def browser(served):
    with httpx2.Client(base_url=served.url, timeout=60, trust_env=False) as browser:
        form = {"csrfmiddlewaretoken": browser.get("/sign-in/").cookies["csrftoken"]}
        browser.post("/sign-in/", data=form | {"username": "root", "password": PASSWORD})
        yield browser


def snippets(browser, slug):
    page = browser.get(f"/rubrics/{slug}/connect/").text
    found = re.findall(r'<pre id="snippet-(\w+)"[^>]*>(.*?)</pre>', page, re.DOTALL)
    return {kind: html.unescape(code) for kind, code in found}


@pytest.fixture(scope="module", params=["agents", "pydantic", "langchain", "langchain-chat", "vercel"])
def started(request, served, browser, tmp_path_factory):
    kind, _, chat = request.param.partition("-")
    snippet = snippets(browser, "shop")[kind].replace("YOUR_TOKEN", served.token)
    if chat:  # LangChain's default, on a model that can call tools in chat completions
        snippet = snippet.replace("use_responses_api=True,", "").replace("gpt-5.6", "gpt-4o")
    script(served, BAD, GOOD)
    application = Application(kind, snippet, tmp_path_factory.mktemp(kind))
    application.first_run = served.latest()
    yield application
    application.stop()


@pytest.fixture(params=["whole", "streamed"])
def application(request, started, served):
    started.begin(streamed=request.param == "streamed")
    served.model.refusals.clear()
    yield started
    assert served.model.refusals == []
    assert served.model.calls[0].body.get("stream", False) == started.is_streamed


def script(service, *replies):
    service.model.calls, service.model.writer = [], list(replies)


def hold(service, application, pool):
    """The user's turn under way, and the run that waits for a person."""
    turn = pool.submit(application.say, "My lanterns came broken.")
    eventually(lambda: turn.done() or service.items())
    assert not turn.done(), turn.result()
    [item] = service.items()
    return turn, item["run_id"]


def test_a_rubric_with_no_openai_style_model_shows_no_framework(browser):
    assert snippets(browser, "claude-only").keys() == {"anthropic", "client", "http", "mcp"}


def test_the_snippet_prints_the_repaired_reply(started):
    assert started.printed == GOOD
    assert started.first_run["input"]["prices"] == "…"


def test_a_reply_is_repaired_and_the_next_turn_goes_on_from_the_repair(served, application):
    script(served, BAD, GOOD, DONE)
    assert application.say("How much is express?") == GOOD
    assert application.say("Thank you.") == DONE

    _, _, next_turn = served.model.calls
    assert "How much is express?" in next_turn.text
    assert next_turn.text.count(GOOD) == 1
    assert "$5" not in next_turn.text
    said = [turn["text"] for turn in served.latest()["input"]["messages"]]
    assert said == ["How much is express?", GOOD, "Thank you."]


def test_the_words_beside_a_call_are_repaired_and_the_call_is_kept(served, application):
    script(served, replace(LOOK_UP, text=BAD), GOOD, DONE)
    shown = application.say("How much is express?")
    assert shown == (GOOD + DONE if application.is_streamed else DONE)

    _, _, after_the_call = served.model.calls
    assert GOOD in after_the_call.text
    assert "320" in after_the_call.text
    assert "$5" not in after_the_call.text


def test_a_held_call_runs_once_and_only_after_a_person_approves(served, application):
    script(served, LOOK_UP, Say(tools=[("refund", REFUND)]), DONE, GOOD)
    with ThreadPoolExecutor(1) as pool:
        turn, run = hold(served, application, pool)
        assert application.refunds == []
        served.decide(run, "approve")
        assert turn.result() == DONE
    assert application.say("How much is express?") == GOOD
    assert application.refunds == [REFUND]
    assert served.model.calls[-1].text.count("Paid.") == 1


def test_after_a_person_edits_a_call_the_model_reads_the_edit(served, application):
    script(served, LOOK_UP, Say(tools=[("refund", REFUND)]), DONE)
    edited = REFUND | {"amount": 120, "reason": "late"}
    with ThreadPoolExecutor(1) as pool:
        turn, run = hold(served, application, pool)
        served.decide(run, "edit", text=edited)
        assert turn.result() == DONE
    assert application.refunds == [edited]
    assert "late" in served.model.calls[-1].text
    assert "damaged" not in served.model.calls[-1].text


def test_after_a_rejection_the_conversation_goes_on_from_the_fallback(served, application):
    script(served, LOOK_UP, Say(tools=[("refund", REFUND)]), DONE)
    with ThreadPoolExecutor(1) as pool:
        turn, run = hold(served, application, pool)
        served.decide(run, "reject", reason="Not eligible")
        assert turn.result() == FALLBACK
    assert application.say("Why not?") == DONE
    assert application.refunds == []
    assert FALLBACK in served.model.calls[-1].text
    assert "damaged" not in served.model.calls[-1].text
