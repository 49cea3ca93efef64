"""Every route against every role, and against someone who may not touch its object."""

import inspect
import re
import sys

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from reviewloop.api.root import api
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines import actions as pipelines
from reviewloop.runs import files
from reviewloop.runtime.documents.local_attachments import document_at
from tests.support import pipelines as pipeline
from tests.support.documents import SAMPLE_PDF
from tests.support.invoice import NO_DATE, ORDER
from tests.support.people import finished, publish, work

# o: operator, m: manager, a: admin, c: client, -: nobody signed in
PAGES = {
    "home": "oma",
    "healthz": "omac-",
    "readyz": "omac-",
    "first_admin": "omac-",
    "sign_in": "omac-",
    "sign_out": "omac-",
    **dict.fromkeys(["sign_in_link", "sign_on", "signed_on"], "omac-"),
    "join_sign_on": "oma",
    **dict.fromkeys(
        ["runs", "submit", "upload", "run", "conversation", "batch", "batch_results", "try", "cancel_run"],
        "oma",
    ),
    **dict.fromkeys(["batches", "batch_workbook", "file", "file_page"], "oma"),
    **dict.fromkeys(["queue", "take_next", "undo", "desk", "keep_claim", "edit", "label"], "oa"),
    **dict.fromkeys(["skip", "put_back", "pending", "caller", "assign", "bulk", "run_again"], "oa"),
    **dict.fromkeys(["news", "bulk_all", "undo_bulk"], "oa"),
    **dict.fromkeys(["search", "add_comment"], "oma"),
    **dict.fromkeys(["disagreements", "disagreement"], "a"),
    **dict.fromkeys(["trends", "runs_behind", "findings_csv", "table_csv", "acknowledge"], "ma"),
    "password": "oma",
    "forgotten": "omac-",
    "new_password": "omac-",
    "metrics": "",  # it takes a token, not a sign-in
    **dict.fromkeys(["status", "users", "user", "revoke_token", "erasure", "teams", "team"], "a"),
    **dict.fromkeys(["webhooks", "remove_webhook", "resume_webhook", "deliveries", "send_again"], "a"),
    **dict.fromkeys(["audit", "audit_export", "prices", "rubrics", "new_rubric", "import_rubric"], "a"),
    **dict.fromkeys(["rubric", "rubric_yaml", "discard_draft", "catch_up", "rubric_settings"], "a"),
    **dict.fromkeys(["cases", "new_case", "case", "remove_case", "case_from_run", "export_cases"], "a"),
    **dict.fromkeys(["suggestions", "start_suggesting", "suggest_for_policy", "new_from_logs"], "a"),
    **dict.fromkeys(["planted", "start_trial", "trial", "cancel_trial", "backtests", "backtest"], "a"),
    **dict.fromkeys(["corrections", "export_corrections", "improve", "replay"], "a"),
    **dict.fromkeys(["versions", "export_rubric", "publish", "connect"], "a"),
    **dict.fromkeys(["pipelines", "pipeline", "pipeline_run", "cancel_pipeline_run"], "oma"),
    "resume_pipeline_run": "oa",
    **dict.fromkeys(["new_pipeline", "edit_pipeline", "pipeline_versions", "comparison"], "a"),
}
API = {
    **dict.fromkeys(["POST /runs", "POST /runs/batch", "GET /runs", "GET /runs/{id}"], "omac"),
    **dict.fromkeys(
        ["POST /runs/{id}/cancel", "POST /runs/{id}/drafts", "POST /evaluate", "GET /rubrics"], "omac"
    ),
    **dict.fromkeys(["POST /files", "GET /files/{id}"], "omac"),
    "POST /runs/{id}/again": "oa",
    **dict.fromkeys(["GET /escalations", "POST /escalations/claim", "GET /escalations/{id}"], "oa"),
    **{f"POST /escalations/{{id}}/{verb}": "oa" for verb in ["decision", "undo", "hold", "release", "skip"]},
    **dict.fromkeys(["POST /escalations/{id}/assign", "POST /escalations/{id}/labels"], "oa"),
    **dict.fromkeys(["GET /escalations/{id}/comments", "POST /escalations/{id}/comments"], "oa"),
    **dict.fromkeys(["POST /escalations/bulk", "GET /escalations/bulk/{id}"], "oa"),
    "POST /escalations/bulk/{id}/undo": "oa",
    "PUT /escalations/{id}/edit": "oa",
    **{f"GET /trends/{name}": "ma" for name in ["criteria", "tables/{key}", "runs", "alerts", "advice"]},
    **dict.fromkeys(["POST /pipelines/{slug}/runs", "GET /pipeline-runs", "GET /pipeline-runs/{id}"], "omac"),
    "POST /pipeline-runs/{id}/cancel": "omac",
    "POST /pipeline-runs/{id}/resume": "oa",
    **dict.fromkeys(
        ["GET /trends/overview", "POST /trends/alerts/{id}/acknowledge", "GET /corrections"], "ma"
    ),
    "GET /audit": "a",
    "POST /erasures": "a",
    "POST /rubrics": "a",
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


@pytest.mark.trial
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


# Who has the role for a route, but no right to its object. Routes for admins alone have nobody like that.
STRANGERS = {
    **dict.fromkeys(
        ["desk", "caller", "keep_claim", "edit", "label", "skip", "put_back", "assign"], ("operator", "item")
    ),
    **dict.fromkeys(["undo", "bulk"], ("operator", "item")),  # which name it in their form
    **dict.fromkeys(["cancel_run", "run_again", "POST /runs/{id}/again"], ("operator", "run")),
    **dict.fromkeys(
        ["GET /runs/{id}", "POST /runs/{id}/cancel", "POST /runs/{id}/drafts"], ("client", "run")
    ),
    **{route: ("operator", "item") for route in API if "/escalations/{id}" in route},
    **dict.fromkeys(
        ["undo_bulk", "GET /escalations/bulk/{id}", "POST /escalations/bulk/{id}/undo"], ("operator", "bulk")
    ),
    **dict.fromkeys(["pipeline_run", "resume_pipeline_run"], ("operator", "comparison")),
    "POST /pipeline-runs/{id}/resume": ("operator", "comparison"),
    "cancel_pipeline_run": ("operator", "pipeline run"),
    **dict.fromkeys(["file", "file_page"], ("operator", "upload")),
    "GET /files/{id}": ("client", "upload"),
    **dict.fromkeys(
        ["GET /pipeline-runs/{id}", "POST /pipeline-runs/{id}/cancel"], ("client", "pipeline run")
    ),
}
# Whoever has the role and the team may see every object of these.
UNRESTRICTED = {"run", "batch", "batch_results", "batch_workbook", "pipeline", "POST /pipelines/{slug}/runs"}
UNRESTRICTED |= {"conversation", "add_comment", "acknowledge", "POST /trends/alerts/{id}/acknowledge"}
NO_OBJECT = {"first_admin", "sign_in_link", "new_password", "table_csv", "GET /trends/tables/{key}"}
BODIES = {
    "decision": {"action": "reject", "version": 1, "reason": "No"},
    "assign": {"assignee": None},
    "labels": {"finding": 0},
    "drafts": {"draft": "Mine", "after_round": 1},
    "edit": {"text": "Mine"},
    "comments": {"text": "Mine"},
    "bulk": {"action": "reject", "reason": "No", "filter": {}},
}


def everything_stored():
    kinds = (kind for kind in apps.get_models() if kind._meta.app_label != "sessions")
    return {kind: list(kind.objects.order_by("pk").values()) for kind in kinds}


def test_no_route_with_an_object_is_missing_from_the_strangers():
    with_object = {name for name, route in page_routes() if "<" in route} | {
        route for route in API if "{" in route
    }
    for_admins = {route for route, roles in (PAGES | API).items() if roles == "a"}
    assert with_object - for_admins - UNRESTRICTED - NO_OBJECT == STRANGERS.keys() - {"undo", "bulk"}


@pytest.mark.trial
def test_a_stranger_is_refused_and_changes_nothing(operator, colleague, admin, program):
    publish().reviewers.add(colleague.user)
    review = {"id": "reply", "review": {"rubric": "invoice", "draft": "draft"}}
    versions, item = [pipeline.publish(review, name=name) for name in "AB"], Item(ORDER, NO_DATE)
    started = pipelines.start(versions[1], item, actor=admin.user)
    compared = pipelines.compare(*versions, [item], actor=admin.user).runs.first()
    work()
    run = started.reviews.get()
    ids = {
        "run": run.uid,
        "item": run.escalations.get().pk,
        "pipeline run": started.uid,
        "comparison": compared.uid,
        "bulk": admin.post("/escalations/bulk", BODIES["bulk"] | {"filter": {"tag": "none"}}).json()["id"],
        "upload": files.store(document_at(SAMPLE_PDF), actor=admin.user).uid,
    }

    def send(person, route, id):
        if route in API:
            method, path = route.replace("{id}", str(id)).lower().split()
            return (
                person.get(path)
                if method == "get"
                else person.post(path, BODIES.get(path.split("/")[-1]), method)
            )
        url = "/" + re.sub("<.*>", str(id), dict(page_routes())[route].replace("<int:number>", "1"))
        return person.web.post(url, {"item": id, "action": "run_again", "round": 1})

    before = everything_stored()
    for route, (role, kind) in STRANGERS.items():
        refusal = send({"operator": operator, "client": program}[role], route, ids[kind])
        assert refusal.status_code in (403, 404), route
        assert (NO_DATE not in refusal.text, everything_stored() == before) == (True, True), route
        with transaction.atomic():
            assert send(admin, route, ids[kind]).status_code not in (403, 404), route
            transaction.set_rollback(True)
    lists = [(program, "/runs"), (program, "/pipeline-runs"), (operator, "/escalations")]
    assert [person.get(route).json()["items"] for person, route in lists] == [[], [], []]


def test_whatever_answers_a_request_reads_through_the_access_rule():
    """`Model.visible_to(user)` and `Model.find(user)` are the ways in."""
    views = [view.callback for view in patterns(get_resolver().url_patterns)]
    views += [
        one.view_func
        for _, router in api._routers
        for path in router.path_operations.values()
        for one in path.operations
    ]
    modules = {sys.modules[view.__module__] for view in views}
    modules |= {module for name, module in sys.modules.items() if name.endswith(".forms")}
    ours = [module for module in modules if module.__name__.startswith(("reviewloop", "escalations"))]
    assert len(ours) > 25
    unguarded = (
        r"\.objects\b|_default_manager|get_(object|list)_or_404\(\s*[A-Z]\w+,|visible_to\(None|of_all_teams"
        r"|\b(unguarded|stop_guard|reach)\(|_in_scope"
    )
    assert [module.__name__ for module in ours if re.search(unguarded, inspect.getsource(module))] == []


def patterns(among):
    for pattern in among:
        yield from patterns(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern]
