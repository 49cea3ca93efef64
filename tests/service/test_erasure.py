import json

import pytest
from django.apps import apps

from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.engine.requests.item import Item
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.operations.personal_data import FREE_OF_PERSONAL_DATA, PLACES
from reviewloop.runs.actions import Submission
from reviewloop.runs.intake import submit_batch
from reviewloop.studio import cases
from reviewloop.studio.models import Case
from tests.support.editor import Form
from tests.support.invoice import ORDER, RIGHT, TONE
from tests.support.people import case_of, finished, publish, work

HERS = ORDER | {"customer": "Zelda"}
OURS = [model for model in apps.get_models() if model.__module__.startswith(("reviewloop", "escalations"))]


def text_fields(model):
    kinds = ("CharField", "TextField", "JSONField", "BinaryField", "SlugField")
    return {
        one.name
        for one in model._meta.concrete_fields
        if one.get_internal_type() in kinds and not one.choices
    }


def naming_her():
    return [model.__name__ for model in OURS if "Zelda" in str(list(model._default_manager.values()))]


def add_case(input=HERS, reference="Zelda-1", draft=RIGHT):
    cases.add("invoice", [case := case_of(Item(input, draft, reference), [], [])], actor=None)
    return case


def test_every_text_field_is_erased_or_declared_free_of_personal_data():
    stored = {(model._meta.label, name) for model in OURS for name in text_fields(model)}
    places = [place for some in PLACES.values() for place in some]
    erased = {
        (place.model._meta.label, name)
        for place in places
        for name in place.blanks or text_fields(place.model)
    }
    declared = (pair for models in FREE_OF_PERSONAL_DATA.values() for pair in models.items())
    assert stored - erased == {(label, name) for label, names in declared for name in names.split()}


def test_a_reference_that_only_a_case_holds_is_found_reported_and_audited(admin):
    publish()
    add_case()
    assert "The test case" in admin.web.get("/admin/erasure/", {"reference": "Zelda-1"}).text
    done = admin.web.post("/admin/erasure/", {"reference": "Zelda-1"}, follow=True)
    assert "Erased the texts of 0 run(s), 1 test case(s)" in done.text
    [event] = admin.get("/audit", action="reference.erased").json()["items"]
    assert (event["actor"], "1 test case" in event["subject"], naming_her()) == ("admin", True, [])


def test_a_case_is_found_however_it_was_copied_or_renamed(admin):
    publish()
    first, unrelated = add_case(), add_case(ORDER, "Other")
    another = Form(admin, first.get_absolute_url()).post(reference="A good one", another="").url
    changed = json.dumps(HERS | {"due_date": "2027-04-01"})
    assert Form(admin, another).post(draft="Late", input=changed, reference="A late one").status_code == 302
    add_case(reference=None, draft="Her input, pasted")
    assert (erase(Whose("Zelda-1"), actor=None).counts["cases"], naming_her()) == (3, [])
    assert list(Case.objects.all()) == [unrelated]


def test_copies_in_the_editor_a_batchs_name_and_an_idempotency_key_go_too(admin, model):
    rubric = publish(TONE)
    submit_batch(rubric, [Submission.new(Item(HERS, RIGHT, "Zelda-1"))], "Zelda.csv", actor=None)
    body = {"rubric": "invoice", "input": HERS, "draft": RIGHT, "reference": "Zelda-1"}
    admin.post("/runs", body, **{"Idempotency-Key": "Zelda-1"})
    Form(admin).post(do="judge", sample_input=json.dumps(HERS, indent=2), sample_draft=f"Dear Zelda. {RIGHT}")
    work()
    still_open = Form(admin)
    assert {"Batch", "RubricDraft", "Trial"} < set(naming_her())
    assert admin.post("/erasures", {"reference": "Zelda-1"}).json()["samples"] == 2
    still_open.post()
    assert admin.post("/runs", body, **{"Idempotency-Key": "Zelda-1"}).json()["erased"]
    assert naming_her() == []


@pytest.mark.django_db
def test_an_input_that_others_have_too_is_nobodys_own():
    for reference in ("Zelda-1", "Other"):
        finished(RIGHT, reference=reference)
    add_case(ORDER, None)
    assert erase(Whose("Zelda-1"), actor=None).counts["cases"] == 0


def test_it_warns_of_a_released_text_that_has_not_arrived(admin):
    finished(RIGHT, reference="Zelda-1")
    add_webhook("https://hooks.example/never-called", actor=None)
    finished(RIGHT, reference="Zelda-1")
    address_events()
    assert (
        "1 released text has not been delivered"
        in admin.web.get("/admin/erasure/", {"reference": "Zelda-1"}).text
    )
    assert "1 released text(s) had not been delivered" in erase(Whose("Zelda-1"), actor=None).report
