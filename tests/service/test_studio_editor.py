import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from reviewloop.engine.checks import BUILT_IN
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.rubrics import actions
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run
from reviewloop.studio.models import Case, RubricDraft, Trial
from reviewloop.studio.outline import TITLES, Outline
from reviewloop.studio.sample_form import SampleField
from reviewloop.studio.spelling import misspelt
from tests.support import invoice
from tests.support.editor import Form, draft_of, press_publish, type_yaml
from tests.support.invoice import ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import Say, verdict
from tests.support.people import finished, publish, skip_waits, work


def data_of(person):
    return read_document(draft_of(person)).data


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_the_form_loses_nothing_of_a_file(admin, example):
    actions.publish(example.source, actor=None)
    Form(admin, f"/rubrics/{example.slug}/").post()
    assert draft_of(admin, example.slug) == example.source
    Form(admin, f"/rubrics/{example.slug}/").post(name="Renamed")
    name = read_document(example.source).data["name"]
    assert draft_of(admin, example.slug) == example.source.replace(f"name: {name}", "name: Renamed")


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_key_of_every_check_has_a_field(admin, name):
    publish()
    Form(admin).post(do="add", adding=name)
    page = admin.web.get("/rubrics/invoice/").text
    assert [key for key in BUILT_IN[name].keys() if f'name="criteria.4.{key}"' not in page] == []  # noqa: SIM118


def test_each_kind_of_field_is_written_as_a_file_would_have_it(admin):
    publish({"id": "shape", "check": "json"})
    typed = {"loop.max_cost_usd": "0.50", "review.four_eyes": "on", "criteria.3.phrases": "sale\r\n\r\n10"}
    typed |= {
        "criteria.0.severity": "warning",
        "criteria.4.schema": "type: object",
        "criteria.3.whole_words": [],
    }
    typed |= {"values.1.name": "limit", "values.1": "25", "calibration.not_relevant": ["rude_tone"]}
    Form(admin).post(typed | {"deliver.email.to": "email", "deliver.email.subject": "true"})
    data = data_of(admin)
    assert (data["loop"], data["review"]) == ({"max_cost_usd": Decimal("0.50")}, {"four_eyes": True})
    assert (data["criteria"][3]["phrases"], data["criteria"][3]["whole_words"]) == (["sale", "10"], False)
    assert (data["criteria"][0]["severity"], data["criteria"][4]["schema"]) == ("warning", {"type": "object"})
    assert (data["values"]["limit"], data["deliver"]) == (25, {"email": {"to": "email", "subject": "true"}})
    Form(admin).post({"loop.max_cost_usd": "", "criteria.0.severity": "blocker"})
    assert "loop" not in data_of(admin)
    assert "severity" not in data_of(admin)["criteria"][0]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"criteria.0.value": "a +"}, "criteria.0.value"),
        ({"criteria.2.phrases": "both"}, "criteria.2"),
        ({"criteria.1.id": "total"}, "criteria.1"),
        ({"loop.max_rounds": "many"}, "loop.max_rounds"),
        ({"values.0": "nope(1)"}, "values.0"),
        ({"writer.model": "m"}, "writer.instructions"),
    ],
)
def test_a_fault_is_placed_at_its_field_and_what_was_typed_is_kept(admin, typed, field):
    publish()
    Form(admin).post(typed)
    assert f'data-field="{field}"' in admin.web.get("/rubrics/invoice/").text
    assert typed.items() <= Form(admin).fields.items()


@pytest.mark.parametrize(
    ("criteria", "stream", "said"),
    [
        ([{"id": "a", "check": "no_secrets"}], "sentences", "stream: sentences"),
        ([{"id": "tone", "judge": "Warm"}], None, "since the criterion &quot;tone&quot; asks the judge"),
    ],
)
def test_a_new_gateway_streams_by_sentences_or_the_editor_says_why_not(admin, criteria, stream, said):
    publish(criteria=criteria)
    admin.web.post("/rubrics/invoice/connect/", {"models": "claude-*"})
    assert data_of(admin)["gateway"].get("stream") == stream
    assert said in admin.web.get("/rubrics/invoice/").text


def test_criteria_are_moved_and_removed(admin):
    publish()
    for action in ("down:0", "up:3", "remove:99"):
        Form(admin).post(do=action)
    Form(admin).agree({"do": "remove:0"})
    assert [one["id"] for one in data_of(admin)["criteria"]] == ["total", "no_discount", "pay_link"]


@pytest.mark.parametrize("broken", ["a: [", "criteria: 5", "- x", "criteria: [1]\nloop: 2"])
def test_broken_yaml_is_kept_and_no_page_fails(admin, broken):
    publish()
    type_yaml(admin, broken)
    assert admin.web.get("/rubrics/invoice/").url == "/rubrics/invoice/yaml/"
    for tab in ("yaml", "cases", "planted", "backtests", "versions", "publish", "settings"):
        assert admin.web.get(f"/rubrics/invoice/{tab}/").status_code == 200
    assert draft_of(admin) == broken


def test_the_sample_is_filled_in_as_a_form(admin):
    def at(*place):
        return SampleField(place, None).name

    publish()
    Form(admin).post({at("due_date"): "2027-03-14", at("items"): '[{"qty": 3, "sku": "007"}]'})
    Form(admin).post({at("items", 0, "qty"): "4", at("items", 0, "sku"): "8", "new_field": "vip"})
    Form(admin).post({at("vip"): "true", at("no", 5): "x"})
    assert json.loads(RubricDraft.objects.get().sample_input) == {
        "items": [{"qty": 4, "sku": "8"}],
        "due_date": "2027-03-14",
        "vip": True,
    }


@pytest.mark.parametrize(
    ("formula", "meant"),
    [("totl", "total"), ("due_dat", "due_date"), ("customer.nmae", "customer.name"), ("customer.city", None)],
)
def test_a_misspelt_field_is_pointed_out_without_a_sample(admin, formula, meant):
    publish(
        {"id": "name", "check": "contains", "value": "customer.name"},
        {"id": "it", "check": "contains", "value": formula},
    )
    doubts = admin.web.get("/rubrics/invoice/").context["doubts"]
    assert doubts == (
        [("criteria.5.value", f"No input so far has “{formula}”. Did you mean “{meant}”?")] if meant else []
    )


def test_the_runs_show_which_spelling_is_right(admin):
    finished(RIGHT, publish(values={"total": "sum([i.qty for i in itemz])"}))
    assert "Did you mean “items”?" in admin.web.get("/rubrics/invoice/").text


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_nothing_in_an_example_looks_misspelt(example):
    assert list(misspelt(Outline(example.source), [])) == []


def test_every_check_has_a_title():
    assert BUILT_IN.keys() < TITLES.keys()


@pytest.mark.trial
def test_the_form_of_the_largest_rubric_can_be_saved(admin):
    publish(criteria=[{"id": f"c{n}", "check": "forbids", "phrases": ["x"]} for n in range(200)])
    assert Form(admin).post(context="Large").status_code == 302


def test_only_what_was_shown_is_published(admin):
    publish()
    Form(admin).post(context="Seen")
    page = Form(admin, "/rubrics/invoice/publish/")
    Form(admin).post(context="Unseen")
    assert "Something changed" in page.post().text
    assert Rubric.named("invoice", None).version.number == 1


def test_rolling_back_makes_a_new_version_and_leaves_the_draft(admin):
    first = publish().version.source
    publish(TONE)
    Form(admin).post(context="Half done")
    assert "criterion tone added" in admin.web.get("/rubrics/invoice/versions/?from=1&to=2").text
    press_publish(admin, "?version=1")
    version = Rubric.named("invoice", None).version
    assert (version.number, version.source, version.author) == (3, first, admin.user)
    assert version.note == "Roll back to version 1"
    assert "Half done" in draft_of(admin)


def test_a_file_comes_out_as_it_went_in(admin):
    source = examples()["support-reply"].source
    admin.web.post("/rubrics/-/import/", {"file": SimpleUploadedFile("r.yaml", source.encode())})
    press_publish(admin, slug="support-reply")
    assert admin.web.get("/rubrics/support-reply/export.yaml?version=1").text == source


def test_an_example_brings_its_cases_and_a_discarded_new_rubric_leaves_nothing(admin):
    begun = admin.web.post("/rubrics/-/new/", {"name": "My Visits!", "example": "appointment"})
    assert (begun.url, Case.objects.filter(slug="my-visits").count()) == ("/rubrics/my-visits/", 4)
    assert "already a rubric" in admin.web.post("/rubrics/-/new/", {"name": "My visits"}).text
    assert admin.post("/runs", {"rubric": "my-visits", "input": {}}).status_code == 404
    admin.web.agree("/rubrics/my-visits/discard/")
    assert (admin.web.get("/rubrics/my-visits/").status_code, Case.objects.count()) == (404, 0)


def test_the_judge_is_tried_even_on_a_sample_that_fails_the_code_checks(admin, model):
    model.judge = [verdict(tone="Pay at")]
    publish(TONE)
    Form(admin).post(do="judge", sample_input=json.dumps(ORDER), sample_draft=WRONG_TOTAL)
    work()
    assert ">Pay at</mark>" in admin.web.get("/rubrics/invoice/").text
    assert not Run.objects.exists()


def test_a_tried_loop_waits_out_a_busy_model_and_pays_for_each_draft_once(admin, model):
    model.writer, model.judge = [RIGHT], [Say(status=529), verdict(tone=True)]
    publish(TONE, writer=WRITER)
    Form(admin).post(do="loop", sample_input=json.dumps(ORDER))
    work()
    skip_waits()
    work()
    assert (Trial.objects.get().status, Trial.objects.get().calls, len(model.asked("writer"))) == (
        "done",
        2,
        1,
    )


def test_an_entered_price_costs_calls_and_allows_a_budget(admin, model):
    source = invoice.source(writer=WRITER | {"model": "local"}, loop={"max_cost_usd": 1})
    publish()
    type_yaml(admin, source)
    assert 'data-field="loop.max_cost_usd"' in admin.web.get("/rubrics/invoice/").text
    admin.web.post("/rubrics/-/prices/", {"model": "local", "input": "10", "output": "100"})
    press_publish(admin)
    model.writer = [RIGHT]
    assert finished(rubric=Rubric.named("invoice", None)).calls.get().cost_usd == Decimal("0.0046")
    admin.web.agree("/rubrics/-/prices/", {"remove": "local"})
    assert "in use, with no price" in admin.web.get("/rubrics/-/prices/").text


def test_a_new_key_moves_no_other(admin):
    source = "criteria:\n  - {value: n, check: states_amount, id: a}  # why\nslug: invoice  # fixed\n"
    actions.publish(source, actor=None)
    Form(admin).post({"criteria.0.name": "A", "context": "A shop"})
    assert (
        draft_of(admin).split() == ("context: A shop\n" + source.replace("check:", "name: A, check:")).split()
    )
