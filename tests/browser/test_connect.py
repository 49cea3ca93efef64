import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click
from tests.callers.conftest import Service
from tests.support.invoice import source
from tests.support.service import eventually


@pytest.mark.audit
def test_each_snippet_works_as_it_is_and_its_run_is_seen_to_arrive(window, tmp_path, model):
    model.writer = ["It is $5."]
    service = Service(
        tmp_path,
        model,
        [source(criteria=[{"id": "sums", "check": "amounts_grounded", "sources": "input"}], values={})],
    )
    try:
        service.start()
        page = window(service.url, "root")
        page.goto("/rubrics/invoice/connect/")
        page.get_by_label("Models").fill("claude-*, gpt-4o")
        click(page, "Open the gateway in my draft")
        click(page, "Publish")
        click(page, "Connect", "link")
        page.get_by_role("button", name="Make a token").click()
        token = page.locator("#secret").text_content()
        env = service.env | {"PYTHONPATH": str(Path(__file__).parents[2] / "client")}
        for kind, printed in {
            "anthropic": "It is $5.",
            "openai": "It is $5.",
            "client": "passed",
            "http": '"passed"',
        }.items():
            program = ["bash", "-c"] if kind == "http" else [sys.executable, "-c"]
            snippet = page.locator(f"#snippet-{kind}").text_content()
            assert (
                printed
                in subprocess.run(
                    [*program, snippet], env=env, capture_output=True, text=True, check=True
                ).stdout
            )
        expect(page.locator("#arrivals .chip")).to_have_text(["passed"] * 2 + ["observed"] * 2)
        [server] = json.loads(page.locator("#snippet-mcp").text_content())["mcpServers"].values()
        assert (server["url"], server["headers"]["Authorization"]) == (
            f"{service.url}/mcp",
            f"Bearer {token}",
        )
        page.locator("#arrivals a").last.click()
        expect(page.locator(".turn")).to_contain_text(["Hello"])
        page.goto("/trends/")
        eventually(lambda: "only observed" in page.reload().text())
    finally:
        service.stop()
