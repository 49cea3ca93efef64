"""Corrections, their export, and Improve."""

import json
from argparse import Namespace

import pytest

from reviewloop.commands.rubrics import export_corrections
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run
from reviewloop.studio.learning.comparing import is_noise
from reviewloop.studio.learning.improving import PLAN, Lessons
from reviewloop.studio.learning.instructions import instruction_for
from reviewloop.studio.models import Case, Trial
from tests.support.editor import Form, draft_of, press_publish, type_yaml
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL, source
from tests.support.model_server import Say, verdict
from tests.support.people import finished, publish, queue_run, work

pytestmark = pytest.mark.django_db(transaction=True)  # a trial has threads of its own

NAMES = ["Zofia", "Quentin", "Yusuf", "Xenia", "Wanjiru", "Viktor", "Ursula", "Tariq"]
HELD = {"review": {"hold_when": "true"}, "writer": WRITER}
CORRECTIONS, IMPROVE = "/rubrics/invoice/corrections/", "/rubrics/invoice/improve/"


def decided(person, rubric, name, draft, action="edit", **more):
    run = finished(draft, rubric, f"R-{name}", ORDER | {"customer": name}, count=False)
    answer = person.decide(person.claim(), action, **more)
    assert answer.status_code == 200, answer.json()
    return run


def groups(admin):
    shown = admin.web.get(CORRECTIONS).context["groups"]
    return [(title, len(group.remarks), [(o.way, o.text) for o in offers]) for title, group, offers in shown]


@pytest.mark.trial
def test_like_corrections_gather_with_what_would_prevent_them_and_no_customers_words(admin, model):
    rubric = publish(TONE, **HELD, loop={"max_rounds": 1})
    for name, more in zip(NAMES, ["", "", " Sorry", ""], strict=False):
        decided(admin, rubric, name, RIGHT, text=f"{RIGHT} Just reply with any questions, {name}.{more}")
    for name in NAMES[:3]:
        decided(admin, rubric, name, WRONG_TOTAL, text=RIGHT)
    for name, illness in zip(NAMES, ["flu", "gout"], strict=False):
        decided(
            admin, rubric, name, RIGHT, "reject", reason=f"Wrong tone: too cheerful about their {illness}"
        )
    model.judge = [verdict(tone="Pay at")]
    decided(admin, rubric, "Tariq", RIGHT, "approve")
    added, refused = "Just reply with any questions", "too cheerful about their"
    assert groups(admin) == [
        (f"Added “{added}”", 4, [("writer", f'Include these words: "{added}"'), ("contains", added)]),
        ("Corrected what Total found", 3, [("writer", instruction_for(rubric.version.rules.by_id["total"]))]),
        (
            f"Refused: Wrong tone: {refused}",
            2,
            [
                ("writer", f"People have refused drafts for this, so avoid it: {refused}"),
                ("judged", f"Nobody could object: {refused}"),
            ],
        ),
        ("Overruled Tone", 1, [("passes", "")]),
    ]
    erase(Whose("R-Zofia"), actor=None)
    assert [size for _, size, _ in groups(admin)] == [3, 2, 1, 1]


@pytest.mark.trial
def test_an_offer_goes_into_the_admins_draft_and_never_with_a_customers_name(admin, model):
    rubric = publish(TONE, **HELD)
    for name in ("Will", "Zofia"):
        run = decided(admin, rubric, name, f"{RIGHT} Cheers", text=RIGHT)
    decided(admin, rubric, "Yusuf", f"Ingrid, {RIGHT}", text=f"{RIGHT} Mail ingrid@example.com")
    assert "ngrid" not in admin.web.get(CORRECTIONS).text
    assert groups(admin)[0][2] == [("writer", 'Do not write: "Cheers"'), ("forbids", "Cheers")]
    for text in ("Greet Zofias aunt.", "Ask Will.", "Ingrid knows.", "Mail ingrid@example.com", "Greet […]."):
        refused = admin.web.post(CORRECTIONS, {"way": "writer", "text": text})
        assert (refused.status_code, draft_of(admin)) == (422, rubric.version.source), text
    Lessons(rubric, admin.user).privacy.require_none_in("We will write.")
    origin = admin.web.get(CORRECTIONS).context["groups"][0][1].first.key
    for way in ("forbids", "forbids", "writer", "passes"):
        admin.web.post(CORRECTIONS, {"way": way, "text": "Cheers", "criterion": "tone", "origin": origin})
    rules = parse_rubric(draft_of(admin))
    assert (list(rules.by_id)[-2:], rules.writer.instructions) == (
        ["tone", "no_cheers"],
        "Write an invoice email.\nCheers",
    )
    assert rules.by_id["tone"].judge.endswith('this passes: "Cheers"')
    assert Rubric.objects.get().version.number == 1
    admin.web.post("/rubrics/invoice/cases/from-run/", {"run": run.uid, "round": 1, "flawed": "on"})
    assert Case.objects.get().should_fail == ["*"]


def test_the_export_has_each_changed_text_once(admin, operator, colleague, capsys):
    rubric = publish(review={"four_eyes": True})
    run = decided(operator, rubric, "Zofia", WRONG_TOTAL, text=RIGHT, reason="Sum")
    colleague.decide(colleague.claim(), "approve")
    decided(operator, rubric, "Yusuf", NO_DATE, text=RIGHT)
    colleague.decide(colleague.claim(), "reject", reason="No")
    decided(operator, rubric, "Xenia", NO_DATE, "approve", override=True, reason="Fine")
    [listed] = admin.get("/corrections", rubric="invoice").json()["items"]
    export_corrections(Namespace(slug="invoice"))
    assert json.loads(capsys.readouterr().out) == listed
    assert [one["criterion"] for one in listed.pop("findings")] == ["total"]
    assert listed == {"run_id": str(run.uid), "input": ORDER | {"customer": "Zofia"}} | {
        "before": WRONG_TOTAL,
        "after": RIGHT,
        "reason": "Sum",
    }
    erase(Whose("R-Zofia"), actor=None)
    assert admin.get("/corrections", rubric="invoice").json()["items"] == []


@pytest.fixture
def history(model):
    """The writer leaves the date out unless it is told to give it."""
    model.writer = lambda asked: RIGHT if "due_date`" in asked.text or "<findings>" in asked.text else NO_DATE
    rubric = publish(writer=WRITER)
    for number in range(20):
        queue_run(None, rubric, f"R-{number}", ORDER | {"number": number})
    work()
    model.calls.clear()
    return rubric


def replayed(admin, changes=None):
    url = Form(admin, IMPROVE).agree(changes or {}).url
    work()
    return url, {row.title: (*row.values, row.verdict) for row in admin.web.get(url).context["rows"]}


@pytest.mark.trial
def test_improve_tells_its_price_and_proves_its_proposal_on_other_runs(admin, model, history):
    assert "model calls, about $" in admin.web.get(IMPROVE).text
    assert (Form(admin, IMPROVE).post().status_code, model.calls) == (428, [])
    url, rows = replayed(admin)
    assert rows == {
        "First drafts that pass": (0, 1, "better"),
        "Escalations": (0, 0, "noise"),
        "Model calls for each run": (2, 1, "better"),
        "Cost for each run": (pytest.approx(0.00104), pytest.approx(0.00052), "better"),
    }
    assert len(set(PLAN.validate_python(Trial.objects.get().given).runs)) == 15
    assert (Run.objects.count(), draft_of(admin)) == (20, history.version.source)
    assert admin.web.post(url).url == "/rubrics/invoice/publish/"
    assert Rubric.objects.get().version.number == 1
    press_publish(admin)
    assert "due_date" in Rubric.objects.get().version.rules.writer.instructions
    assert "nothing to propose" in admin.web.get(IMPROVE).text


def test_a_change_that_does_nothing_is_called_noise(admin, history):
    url, rows = replayed(admin, {"0-text": "Be brief."})
    assert {verdict for *_, verdict in rows.values()} == {"noise"}
    assert "The difference is noise" in admin.web.get(url).text


def test_noise_is_what_the_sign_test_calls_so():
    for wins, losses, noise in [(5, 0, True), (7, 0, False), (12, 6, True), (15, 3, False)]:
        assert is_noise([1] * wins + [-1] * losses + [0] * 20) is noise


def test_a_pause_stops_a_replay(admin, model, history):
    Rubric.objects.update(paused=True)
    url, rows = replayed(admin)
    assert (rows, model.calls, "is paused" in admin.web.get(url).text) == ({}, [], True)


@pytest.mark.trial
def test_the_admins_draft_is_replayed_with_or_without_offers(admin, history):
    type_yaml(admin, source(writer={"instructions": "Write an invoice email, with its `due_date`."}))
    url, rows = replayed(admin, {"chosen": []})
    assert rows["First drafts that pass"] == (0, 1, "better")
    assert (Trial.objects.get().total, "with its `due_date`" in admin.web.get(url).text) == (20, True)
    replayed(admin, {"0-text": "Be brief."})
    assert parse_rubric(Trial.objects.last().source).writer.instructions.endswith("`due_date`.\nBe brief.")


def test_a_replay_starts_only_from_the_draft_that_the_page_showed(admin, history):
    assert Form(admin, IMPROVE).post(chosen=[]).status_code == 422
    page = Form(admin, IMPROVE)
    type_yaml(admin, source(TONE, writer=WRITER))
    assert page.post().status_code == 409
    publish(writer=WRITER, context="Candles.")
    assert "Merge the current version" in Form(admin, IMPROVE).post().text


@pytest.mark.trial
@pytest.mark.parametrize("times", [3, 4, 6])
def test_improve_works_from_a_few_corrections_and_replays_other_inputs(admin, model, times):
    model.writer, rubric = [RIGHT], publish(**HELD)
    for name in NAMES[:times]:
        decided(admin, rubric, name, RIGHT, text=f"{RIGHT} Get well soon")
    url, _ = replayed(admin)
    trial = Trial.objects.get()
    plan = PLAN.validate_python(trial.given)
    assert [offer.text for offer in plan.offers] == ['Include these words: "Get well soon"']
    assert plan.runs
    assert sorted(plan.runs + [run.pk for run in trial.learned_from.all()]) == sorted(
        Run.objects.values_list("pk", flat=True)
    )
    assert "too few inputs for a verdict" in admin.web.get(url).text


REFUSAL = [Say("Unknown parameter", status=400)]


@pytest.mark.trial
@pytest.mark.parametrize(
    ("script", "draft", "cause"),
    [
        ({"judge": REFUSAL}, source(TONE, writer=WRITER), "Tone: the judge gave no verdict"),
        ({"judge": REFUSAL}, source(TONE | {"severity": "warning"}, writer=WRITER), "400"),
        ({"writer": REFUSAL}, source(TONE, writer=WRITER), "The writer gave no draft"),
        (
            {"judge": [verdict(tone="Pay at")], "cross_reviewer": REFUSAL},
            source(TONE, writer=WRITER, judge={"cross_review": True}),
            "The second judge gave no verdict",
        ),
        ({}, source({"id": "code", "check": "contains", "value": "voucher"}, writer=WRITER), "voucher"),
        ({}, source(writer=WRITER, review={"hold_when": "voucher > 1"}), "voucher"),
    ],
    ids=["judge", "judged warning", "writer", "second judge", "check", "hold"],
)
def test_a_replay_gives_no_verdict_on_errors_and_says_the_cause(admin, model, script, draft, cause):
    model.writer = [RIGHT]
    finished(None, publish(writer=WRITER))
    vars(model).update(script)
    type_yaml(admin, draft)
    url, rows = replayed(admin)
    page = admin.web.get(url)
    assert (rows, "so there is no verdict" in page.text, "noise" in page.text) == ({}, True, False)
    assert cause.lower() in page.context["causes"][0].lower()


def test_a_rare_error_is_left_out_and_goes_when_its_run_is_erased(admin, history):
    check = {"id": "ratio", "check": "contains", "phrases": ["candle"], "when": "1 / number > 0"}
    type_yaml(admin, source(check, writer=WRITER))
    url, rows = replayed(admin, {"chosen": []})
    page = admin.web.get(url)
    assert (len(rows), page.context["compared"], "1 input ended in an error" in page.text) == (4, 19, True)
    erase(Whose("R-0"), actor=None)
    assert not Trial.objects.exists()


def test_a_replay_from_an_earlier_release_opens(admin):
    rubric = publish(writer=WRITER)
    side = {"first_passed": True, "escalated": False, "calls": 1, "usd": None}
    trial = Trial.objects.create(
        **{"slug": "invoice", "kind": "improve", "source": rubric.version.source, "by": admin.user},
        given={"version": 1, "offers": [{"way": "writer", "text": "Be brief.", "criterion": ""}], "runs": []},
        **{"status": "done", "total": 7, "done": 7, "result": {"pairs": [[side, side]] * 6}},
    )
    assert "The difference is noise" in admin.web.get(trial.get_absolute_url()).text
    admin.web.post(trial.get_absolute_url())
    assert "Be brief." in draft_of(admin)


def test_erasure_takes_a_proposal_that_learned_from_that_customer(admin, model):
    model.writer, rubric = [RIGHT], publish(**HELD)
    for name in NAMES:
        decided(admin, rubric, name, RIGHT, text=f"{RIGHT} Get well soon")
    replayed(admin)
    erase(Whose(Trial.objects.get().learned_from.first().reference), actor=None)
    assert not Trial.objects.exists()


def test_every_criterion_of_the_examples_has_a_line_for_the_writer():
    for criterion in (
        one for example in examples().values() for one in parse_rubric(example.source).criteria
    ):
        assert "None" not in (line := instruction_for(criterion))
        assert len(line) > 20
