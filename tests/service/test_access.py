"""Every route against every role."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from reviewloop.api.root import api
from tests.support.invoice import NO_DATE
from tests.support.people import finished

# o: operator, m: manager, a: admin, c: client, -: nobody signed in
PAGES = {
    "home": "oma",
    "healthz": "omac-",
    "first_admin": "omac-",
    "sign_in": "omac-",
    "sign_out": "omac-",
    **dict.fromkeys(
        ["runs", "submit", "upload", "run", "batch", "batch_results", "try", "cancel_run"], "oma"
    ),
    **dict.fromkeys(["queue", "take_next", "undo", "desk", "keep_holding", "edit", "label"], "oa"),
    **dict.fromkeys(["skip", "release", "assign", "bulk", "run_again"], "oa"),
    **dict.fromkeys(["trends", "runs_behind", "findings_csv", "table_csv"], "ma"),
    "password": "oma",
    "forgotten": "omac-",
    "new_password": "omac-",
    "metrics": "",  # it takes a token, not a sign-in
    **dict.fromkeys(["status", "users", "user", "revoke_token", "erasure"], "a"),
    **dict.fromkeys(["webhooks", "remove_webhook", "deliveries", "send_again"], "a"),
    **dict.fromkeys(["audit", "audit_export", "prices", "rubrics", "new_rubric", "import_rubric"], "a"),
    **dict.fromkeys(["rubric", "rubric_yaml", "discard_draft", "catch_up", "rubric_settings"], "a"),
    **dict.fromkeys(["cases", "new_case", "case", "remove_case", "case_from_run", "export_cases"], "a"),
    **dict.fromkeys(["planted", "start_trial", "trial", "cancel_trial", "backtests", "backtest"], "a"),
    **dict.fromkeys(["versions", "export_rubric", "publish"], "a"),
    **dict.fromkeys(["pipelines", "pipeline", "pipeline_run", "cancel_pipeline_run"], "oma"),
    "resume_pipeline_run": "oa",
    **dict.fromkeys(["new_pipeline", "edit_pipeline", "pipeline_versions", "comparison"], "a"),
}
API = {
    **dict.fromkeys(["POST /runs", "POST /runs/batch", "GET /runs", "GET /runs/{id}"], "omac"),
    **dict.fromkeys(["POST /runs/{id}/cancel", "POST /evaluate"], "omac"),
    "POST /runs/{id}/again": "oa",
    **dict.fromkeys(["GET /escalations", "POST /escalations/claim", "GET /escalations/{id}"], "oa"),
    **{f"POST /escalations/{{id}}/{verb}": "oa" for verb in ["decision", "undo", "hold", "release", "skip"]},
    **dict.fromkeys(["POST /escalations/{id}/assign", "POST /escalations/{id}/labels"], "oa"),
    "PUT /escalations/{id}/edit": "oa",
    **{f"GET /trends/{name}": "ma" for name in ["criteria", "tables/{key}", "runs", "alerts", "advice"]},
    **dict.fromkeys(["POST /pipelines/{slug}/runs", "GET /pipeline-runs", "GET /pipeline-runs/{id}"], "omac"),
    "POST /pipeline-runs/{id}/cancel": "omac",
    "POST /pipeline-runs/{id}/resume": "oa",
    "GET /audit": "a",
    "POST /erasures": "a",
}


def page_routes(patterns=None, prefix=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if route.lstrip("^").startswith("api/"):
            continue
        if hasattr(pattern, "url_patterns"):
            yield from page_routes(pattern.url_patterns, route)
        else:
            yield pattern.name, route


@pytest.fixture
def people(operator, manager, admin, program):
    return {"o": operator, "m": manager, "a": admin, "c": program}


def test_no_route_is_missing_from_the_table():
    paths = api.get_openapi_schema(path_prefix="")["paths"]
    assert {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods} == set(API)
    assert {name for name, _ in page_routes()} == set(PAGES)


def test_pages(people):
    run = finished(NO_DATE)
    values = {"uuid": run.uid, "int": run.escalations.get().pk, "slug": "invoice"}
    browsers = {letter: person.web for letter, person in people.items()} | {"-": Client()}

    def admitted(answer):
        return answer.status_code not in (401, 403) and not answer.get("Location", "").startswith(
            "/sign-in/?next"
        )

    for name, route in page_routes():
        url = "/" + re.sub(r"<(\w+)(:\w+)?>", lambda found: str(values.get(found[1], "x")), route)
        answers = {letter: browser.get(url) for letter, browser in browsers.items()}
        assert "".join(letter for letter, answer in answers.items() if admitted(answer)) == PAGES[name], name
        assert not any(
            admitted(browsers[letter].post(url)) for letter in browsers.keys() - set(PAGES[name])
        ), name


def test_the_api(people):
    for route, allowed in API.items():
        method, path = route.replace("{id}", "0").lower().split()
        assert getattr(Client(), method)(f"/api/v1{path}").status_code == 401, route
        assert getattr(people["a"].web, method)(f"/api/v1{path}").status_code == 401, route
        answers = {
            x: p.get(path) if method == "get" else p.post(path, method=method) for x, p in people.items()
        }
        assert "".join(x for x, answer in answers.items() if answer.status_code != 403) == allowed, route
