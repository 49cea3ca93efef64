"""Test cases, planted errors and the gate."""

import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from reviewloop.core.models import AuditEvent
from reviewloop.engine.requests.item import Item
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.rubrics.models import Rubric
from reviewloop.studio import cases
from reviewloop.studio.gate import Gate
from reviewloop.studio.models import Answer, Case, Trial
from reviewloop.studio.proof import Examiner
from tests.support import invoice
from tests.support.editor import Form, draft_of, press_publish, type_yaml
from tests.support.invoice import CHECKS, NO_DATE, ORDER, RIGHT, TONE, WRONG_TOTAL, WRONG_TOTAL_NO_DATE
from tests.support.model_server import Say, verdict
from tests.support.people import case_of, finished, publish, work

pytestmark = pytest.mark.django_db(transaction=True)  # a trial has threads of its own

IDS = [criterion["id"] for criterion in CHECKS]
WITHOUT_LINK = invoice.source(criteria=[one for one in CHECKS if one["id"] != "pay_link"])


def add_case(draft, *should_fail, **more):
    case = case_of(Item(ORDER, draft), list(should_fail), IDS, **more)
    cases.add("invoice", [case], actor=None)
    return case


def ask_the_judge(admin, kind="cases"):
    admin.web.post("/rubrics/invoice/trials/", {"kind": kind})
    work()


def upload(admin, name, text):
    file = SimpleUploadedFile(name, text.encode())
    return admin.web.post("/rubrics/invoice/cases/", {"file": file}, follow=True).text


@pytest.mark.parametrize(
    ("draft", "should_fail", "fault"),
    [
        (RIGHT, [], None),
        (WRONG_TOTAL, ["total"], None),
        (WRONG_TOTAL, ["*"], None),
        (WRONG_TOTAL, [], "total should pass, but failed"),
        (WRONG_TOTAL_NO_DATE, ["total"], "due_date should pass, but failed"),
        (RIGHT, ["total"], "total should fail, but passed"),
        (RIGHT, ["*"], "it should be held back, but passed"),
        (RIGHT, ["gone"], "gone should fail, but the rubric has no such criterion"),
    ],
)
def test_what_a_case_expects(db, draft, should_fail, fault):
    added_later = {"id": "amounts", "check": "amounts_grounded", "sources": "[items, total]"}
    faults = Examiner(invoice.rubric(added_later)).test(add_case(draft, *should_fail)).faults
    assert faults[:1] == ([fault] if fault else [])


@pytest.mark.parametrize(
    ("hold", "should_hold", "fault"),
    [
        ("1 < 2", True, None),
        ("1 < 2", None, None),
        (None, False, None),
        ("1 < 2", False, "it should not wait for a person, but `1 < 2` is true"),
        ("2 < 1", True, "it should wait for a person, but `2 < 1` is false"),
        (None, True, "it should wait for a person, but the rubric has no hold"),
        ("misspelt > 1", True, "the hold could not be checked"),
    ],
)
def test_a_case_may_expect_a_hold(db, hold, should_hold, fault):
    add_case(RIGHT, should_hold=should_hold)
    objections = Gate(invoice.source(review={"hold_when": hold})).objections
    assert [fault in one.what for one in objections] == ([True] if fault else [])


def test_should_hold_goes_through_the_form_and_the_file(admin):
    publish()
    upload(admin, "c.csv", "Draft,Should hold,Total\nOne,yes,1\nTwo,FALSE,2\nThree,,3\n")
    exported = b"".join(admin.web.get("/rubrics/invoice/cases.jsonl").streaming_content).decode()
    Case.objects.all().delete()
    upload(admin, "c.jsonl", exported)
    assert [case.should_hold for case in Case.objects.all()] == [True, False, None]
    page = Case.objects.get(draft="Two").get_absolute_url()
    assert '<option value="False" selected>' in admin.web.get(page).text
    admin.web.post(page, {"draft": "Two", "should_hold": "True"})
    assert Case.objects.get(draft="Two").should_hold
    assert "should_hold must be true or false" in upload(admin, "c.csv", "draft,should_hold\nx,soon\n")


def test_a_case_keeps_its_day(db):
    today = {"id": "today", "check": "states_date", "value": "today()"}
    assert Examiner(invoice.rubric(today)).test(add_case(RIGHT, today=date(2027, 3, 14))).faults == []


def test_cases_go_out_to_a_file_and_come_back_whole(admin):
    publish()
    upload(admin, "c.csv", 'Draft,Should fail,Total\nOne,"total, due_date",1\nTwo,,2\n')
    stored = list(Case.objects.values("input", "draft", "should_fail", "should_pass", "today"))
    assert (stored[0]["input"], stored[0]["should_fail"]) == ({"total": "1"}, ["total", "due_date"])
    exported = b"".join(admin.web.get("/rubrics/invoice/cases.jsonl").streaming_content).decode()
    for _ in range(2):
        upload(admin, "c.jsonl", exported)
        assert list(Case.objects.values(*stored[0])) == stored
        Case.objects.all().delete()


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ({"input": {}}, "line 2: a test case needs a draft"),
        ({"input": {}, "draft": "x", "should_fail": 1}, "line 2: should_fail must be a list"),
        ({"input": {}, "draft": "x", "shouldfail": []}, "did you mean"),
        ({"input": {}, "draft": "x", "today": "soon"}, "line 2: today must be a date"),
    ],
)
def test_nothing_of_a_bad_file_is_added(admin, line, fault):
    publish()
    assert fault in upload(admin, "c.jsonl", f'{{"input": {{}}, "draft": "Fine"}}\n{json.dumps(line)}')
    assert not Case.objects.exists()


def test_an_operators_labels_become_a_case_with_one_click_and_go_with_an_erasure(admin, operator):
    run = finished(WRONG_TOTAL_NO_DATE, reference="INV-1")
    item = operator.claim()
    operator.post(f"/escalations/{item['id']}/labels", {"finding": 0})
    operator.post(
        f"/escalations/{item['id']}/labels", {"criterion": "pay_link", "detail": "It is the old link"}
    )
    assert "Keep as a case" in admin.web.get("/rubrics/invoice/cases/").text
    admin.web.post("/rubrics/invoice/cases/from-run/", {"run": run.uid, "round": 1})
    case = Case.objects.get()
    assert (case.should_fail, case.should_pass) == (["due_date", "pay_link"], ["no_discount", "total"])
    erase(Whose("INV-1"), actor=None)
    assert not Case.objects.exists()


def test_released_texts_become_good_cases(admin):
    finished(RIGHT), finished(NO_DATE)
    admin.web.post("/rubrics/invoice/cases/", {"released": ""})
    assert list(Case.objects.values_list("draft", "should_fail")) == [(RIGHT, [])]


def test_a_judge_that_approves_everything_is_shown_to_catch_nothing(admin, model):
    publish(criteria=[TONE])
    add_case(RIGHT)
    assert "Ask the judge: 12 calls, about $" in admin.web.get("/rubrics/invoice/planted/").text
    ask_the_judge(admin, "planted")
    assert "This rubric caught nothing." in admin.web.get("/rubrics/invoice/planted/").text
    assert len(model.calls) == 12


def test_a_miss_is_mended_or_called_irrelevant_with_one_click(admin):
    publish(criteria=[{"id": "short", "check": "length", "max": 99}])
    add_case(RIGHT)
    for kind in ("wrong_amount", "missing_date", "wrong_link", "invented_discount", "placeholder"):
        admin.web.post("/rubrics/invoice/planted/", {"kind": kind, "do": "catch"})
    for kind in ("rude_tone", "changed_number", "invented_sentence", "leaked_chatter"):
        admin.web.post("/rubrics/invoice/planted/", {"kind": kind, "do": "ignore"})
    page = admin.web.get("/rubrics/invoice/planted/").text
    assert "7 of 7" in page
    assert "0 of 1" in page
    assert "judge" not in draft_of(admin)


def test_the_judge_is_asked_again_only_when_its_question_changes(admin, model):
    publish(TONE)
    add_case(RIGHT)
    for change, calls in [
        ({}, 1),
        ({"criteria.3.phrases": "sale"}, 1),
        ({"criteria.4.judge": "It is kind."}, 2),
    ]:
        Form(admin).post(change)
        ask_the_judge(admin)
        assert len(model.calls) == calls
    admin.web.agree("/rubrics/invoice/trials/", {"kind": "cases", "afresh": "on"})
    assert not Answer.objects.exists()


@pytest.mark.parametrize("reply", ["{}", Say("prompt is too long", status=400)])
def test_a_judge_without_a_verdict_is_counted_neither_way(admin, model, reply):
    model.judge = [reply]
    publish(TONE)
    case = add_case(RIGHT, "tone")
    ask_the_judge(admin)
    proof = Examiner(invoice.rubric(TONE)).prove([Case.objects.get(pk=case.pk)])
    assert (proof.agreement.total, proof.to_ask) == (0, [])
    assert "tone could not be checked" in proof.tested[0].faults[0]


def test_a_rejected_key_stops_the_trial_and_says_so(admin, model):
    model.judge = [Say(status=401)]
    publish(TONE)
    add_case(RIGHT)
    ask_the_judge(admin)
    assert Trial.objects.get().status == "failed"
    assert "rejected the API key" in admin.web.get("/rubrics/invoice/cases/").text


@pytest.mark.trial
@pytest.mark.parametrize(
    ("source", "objection"),
    [
        (invoice.source(values={"total": "1"}), "total should pass, but failed"),
        (WITHOUT_LINK, "a planted missing_link is no longer caught"),
        (
            json.dumps(
                json.loads(WITHOUT_LINK) | {"calibration": {"not_relevant": ["missing_link", "wrong_link"]}}
            ),
            "a planted missing_link is no longer caught",
        ),
    ],
)
def test_the_gate_stops_a_worse_rubric_unless_a_reason_is_logged(admin, source, objection):
    publish()
    add_case(RIGHT)
    type_yaml(admin, source)
    assert objection in press_publish(admin, reason=" ").text
    assert Rubric.named("invoice", None).version.number == 1
    press_publish(admin, reason="Links go out apart")
    assert Rubric.named("invoice", None).version.waiver == "Links go out apart"
    logged = AuditEvent.objects.get(action="rubric.tests_overruled")
    assert (logged.actor, logged.subject) == (admin.user, "invoice v2: Links go out apart")


def test_a_miss_that_the_current_version_has_too_stops_nothing(admin):
    publish()
    add_case(RIGHT)
    Form(admin).post(context="A shop")
    assert press_publish(admin).status_code == 302


def test_a_weaker_judge_is_stopped_once_both_have_been_asked(admin, model):
    def judge(asked):
        rude = "wasting" in asked.text or "bothered" in asked.text
        return verdict(tone="you" if rude and "is warm" in asked.text else True)

    model.judge = judge
    publish(TONE)
    add_case(RIGHT)
    Form(admin).post({"criteria.4.judge": "The email is in English."})
    assert "not been judged" in str(Gate(draft_of(admin)).objections[0])
    ask_the_judge(admin, "gate")
    assert [objection.what for objection in Gate(draft_of(admin)).objections] == [
        "a planted rude_tone is no longer caught, as it was by tone"
    ]


def test_without_a_model_only_a_case_that_needs_the_judge_stops_it(db):
    publish(TONE)
    add_case(RIGHT)
    assert Gate(invoice.source(TONE, context="New")).objections == []
    add_case(f"{RIGHT} Now!", "tone")
    assert "cannot be asked" in str(Gate(invoice.source(TONE, context="New")).objections[0])


def test_a_blocker_that_becomes_a_warning_is_stopped(db):
    publish()
    add_case(f"{RIGHT} A discount!", "no_discount")
    softened = [*CHECKS[:3], CHECKS[3] | {"on_fail": "revise", "severity": "warning"}]
    assert "no longer be held back" in str(Gate(invoice.source(criteria=softened)).objections[0])


def test_a_length_limit_does_not_stand_in_for_a_dropped_check(db):
    publish()
    cases.add("invoice", [case_of(Item(ORDER, RIGHT), [], [])], actor=None)
    exact = {"id": "size", "check": "length", "unit": "characters", "min": len(RIGHT), "max": len(RIGHT)}
    assert [
        objection.what for objection in Gate(invoice.source(criteria=[*CHECKS[:3], exact])).objections
    ] == ["a planted invented_discount is no longer caught, as it was by no_discount"]


def test_calling_a_caught_kind_irrelevant_takes_a_reason(db):
    publish()
    add_case(RIGHT)
    assert Gate(invoice.source(calibration={"not_relevant": ["rude_tone"]})).objections == []
    assert "no longer be tested" in str(
        Gate(invoice.source(calibration={"not_relevant": ["wrong_link"]})).objections[0]
    )


def test_a_judged_criterion_cannot_go_unnoticed_while_no_judge_answers(admin, request):
    publish(TONE)
    add_case(RIGHT)
    type_yaml(admin, invoice.source())
    assert "tone is changed or gone" in str(Gate(draft_of(admin)).objections[0])
    model = request.getfixturevalue("model")
    model.judge = ["{}"]
    ask_the_judge(admin, "gate")
    assert "cannot be compared" in str(Gate(draft_of(admin)).objections[0])
    model.judge = [verdict(tone=True)]
    assert "Ask again" in admin.web.get("/rubrics/invoice/publish/").text
    ask_the_judge(admin, "gate")
    assert Gate(draft_of(admin)).objections == []


def test_what_an_admin_said_of_a_case_stands(admin):
    finished(RIGHT, publish({"id": "later", "check": "length", "max": 99}))
    case = add_case(RIGHT, "total")
    admin.web.post("/rubrics/invoice/cases/", {"released": ""})
    Form(admin, case.get_absolute_url()).post(reference="Renamed")
    assert list(Case.objects.values_list("reference", "should_fail", "should_pass")) == [
        ("Renamed", ["total"], IDS[1:])
    ]


def test_a_warning_holds_nothing_back_and_no_verdict_catches_nothing(admin):
    brief = {"id": "brief", "check": "forbids", "phrases": ["etc"], "severity": "warning"}
    rubric = publish(brief)
    add_case(f"{RIGHT} etc", "brief")
    cases.add("invoice", [case_of(Item({"link": "x"}, RIGHT), ["*"], IDS)], actor=None)
    assert Examiner(rubric.version.rules).prove(Case.objects.all()).agreement.total == 0


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "draft,should_fail\nHi,total\nHo,totl",
            "line 3: should_fail: the rubric has no criterion &quot;totl",
        ),
        ("draft,should_fail\nHi,totl", "Its ids are total, due_date, pay_link, no_discount"),
        ("draft,Should fails\nHi,total", "Name it should_fail"),
    ],
)
def test_a_case_file_with_a_wrong_id_or_header_is_refused(admin, text, said):
    publish()
    assert said in upload(admin, "cases.csv", text)
    assert not Case.objects.exists()


def test_writing_a_case_that_exists_asks_first(admin):
    publish()
    add_case(WRONG_TOTAL, "total")
    again = {"draft": WRONG_TOTAL, "input": json.dumps(ORDER)}
    assert Form(admin, "/rubrics/invoice/cases/new/").post(again).status_code == 428
    assert Case.objects.get().should_fail == ["total"]
    Form(admin, "/rubrics/invoice/cases/new/").agree(again)
    assert Case.objects.get().should_fail == []


def test_copies_of_a_false_alarm_are_untested_and_no_misses(admin):
    publish({"id": "short", "check": "length", "max": 3})
    case = add_case(RIGHT)
    page = admin.web.get("/rubrics/invoice/planted/")
    assert page.context["untested"] > 0
    assert not any(row["misses"] or row["remedy"] for row in page.context["rows"])
    assert f'Mend that first, in <a href="{case.get_absolute_url()}"' in page.text
