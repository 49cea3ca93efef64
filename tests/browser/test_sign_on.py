"""The real server, set up by its variables, against a provider on loopback."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import click


@pytest.mark.audit
def test_signing_on_without_passwords_and_the_way_back_in(chromium, installation, provider):
    installation.env |= {
        "REVIEWLOOP_CONFIG": os.environ["REVIEWLOOP_CONFIG"],
        "REVIEWLOOP_URL": installation.url,
        "REVIEWLOOP_OIDC_ISSUER": provider.url,
        "REVIEWLOOP_OIDC_CLIENT_ID": "reviewloop",
        "REVIEWLOOP_OIDC_CLIENT_SECRET": "test",
        "REVIEWLOOP_PASSWORDS": "off",
    }
    installation.env.pop("AUTHLIB_INSECURE_TRANSPORT")
    installation.cli("add_team", "hr")
    installation.cli("add_user", "root", "--role", "admin")
    installation.start("web")
    provider.knows("s1", "hr-staff", preferred_username="sam")
    provider.knows("s2", "choir")
    context = chromium.new_context(base_url=installation.url)
    # The provider's page names a style sheet on the internet.
    context.route(
        lambda url: urlsplit(url).hostname not in ("localhost", "127.0.0.1"), lambda asked: asked.abort()
    )
    page = context.new_page()

    def at_the_provider(subject):
        click(page, "Continue with Example ID", "link")
        page.get_by_placeholder("sub").fill(subject)
        click(page, "Authorize")

    page.goto("/runs/")
    expect(page.get_by_label("Password")).to_have_count(0)
    at_the_provider("s1")
    expect(page).to_have_url("/runs/")
    click(page, "sam", "link")
    expect(page.get_by_text("Operator in hr.")).to_be_visible()
    click(page, "Sign out")
    at_the_provider("s2")
    expect(page.get_by_text("None of your groups gives access")).to_be_visible()

    page.goto(installation.cli("sign_in_link", "root").stdout.strip())
    click(page, "Sign in")
    expect(page).to_have_url("/rubrics/")
    context.close()
