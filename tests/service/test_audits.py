"""Audits by several people, and what they say of the judge."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from nltk.metrics.agreement import AnnotationTask

from escalations.audits import Audit
from escalations.models import Disagreement, Escalation
from reviewloop.engine.requests.request import REVIEW_ONLY
from reviewloop.studio.models import Case
from reviewloop.trends.agreement import Agreement
from reviewloop.trends.counting import answer_counts
from tests.support.invoice import NO_DATE, RIGHT, TONE
from tests.support.model_server import verdict
from tests.support.people import finished, many_finished, publish, work


@pytest.fixture
def audited(db, model):
    model.judge = [verdict(tone=True)]
    return lambda reviewers=1: publish(TONE, review={"audit_rate": 1, "audit_reviewers": reviewers})


def answer(person, is_met, **more):
    return person.decide(person.claim(), "approve" if is_met else "reject", verdicts={"tone": is_met}, **more)


def figures(manager, table):
    work()
    records = manager.get(f"/trends/tables/{table}", rubric="invoice").json()["items"]
    return {record["row"] if table == "quality" else record["column"]: record for record in records}


def share(record):
    return record["count"], record["of"]


def test_an_auditor_who_disagrees_with_the_judge_is_counted(audited, operator, manager):
    many_finished(4, RIGHT, audited())
    for is_met in (True, True, True, False):
        assert answer(operator, is_met).status_code == 200
    judge = figures(manager, "judge_agreement")
    assert share(judge["Answers that agree"]) == (3, 4)
    assert (judge["Kappa"]["value"], judge["Kappa"]["remark"]) == (None, "too few: it takes 10 texts")
    assert share(figures(manager, "quality")["People agree with the judge on tone"]) == (3, 4)


def test_only_what_a_person_really_answered_counts(audited, operator, manager):
    many_finished(4, RIGHT, audited())
    for action in ("approve", "approve", "approve", "reject"):
        operator.decide(operator.claim(), action, reason="Rude")
    judge = figures(manager, "judge_agreement")
    assert [judge[name]["value"] for name in ("Answers that agree", "Found wrong, not answered")] == [None, 1]
    assert list(map(share, figures(manager, "quality").values())) == [(1, 4)]


def test_no_auditor_sees_anothers_answer_until_all_have_answered(audited, operator, colleague, admin):
    run = finished(RIGHT, audited(3))
    first = operator.claim()
    operator.post(f"/escalations/{first['id']}/labels", {"detail": "Zyzzyva"})
    assert answer(operator, False, reason="Zyzzyva").json()["decision"]["verdicts"] == {"tone": False}
    assert operator.post("/escalations/claim").status_code == 204
    second = colleague.claim()
    assert operator.decide(second, "approve").status_code == 403

    def seen_by(person):
        pages = [
            run.get_absolute_url(),
            *(f"/queue/{one['id']}/" for one in (first, second)),
            "/admin/audit/",
        ]
        seen = "".join(person.web.get(url).text for url in pages) + person.get(f"/runs/{run.uid}").text
        return [words for words in ("Zyzzyva", "found an error", "item.reject") if words in seen]

    assert seen_by(colleague) == seen_by(admin) == []
    assert figures(admin, "quality")["Escaped errors, in the audit sample"]["of"] == 0
    answer(colleague, True)
    assert not Disagreement.objects.exists()
    answer(admin, True)
    assert seen_by(colleague) == ["Zyzzyva", "found an error"]
    assert not Escalation.objects.filter(state="open").exists()
    assert share(figures(admin, "quality")["Escaped errors, in the audit sample"]) == (1, 1)
    assert share(figures(admin, "people_agreement")["Answers that agree"]) == (1, 3)
    assert share(figures(admin, "judge_agreement")["Answers that agree"]) == (2, 3)


def test_an_admin_settles_a_disagreement_and_keeps_it_as_a_case(audited, operator, colleague, admin):
    many_finished(2, RIGHT, audited(2))
    for person, is_met in ((operator, True), (operator, True), (colleague, True), (colleague, False)):
        answer(person, is_met)
    url = Disagreement.objects.get().get_absolute_url()
    assert "1 disagreement to settle" in admin.web.get("/queue/").text
    assert url in admin.web.get("/queue/disagreements/").text
    assert "colleague: no" in admin.web.get(url).text
    assert admin.web.post(url, {"was_right": "no"}).status_code == 422
    form = {"verdict:tone": "no", "was_right": "no", "keep": "on"}
    assert [admin.web.post(url, form).status_code for _ in range(2)] == [302, 409]
    assert (Case.objects.get().draft, Case.objects.get().should_fail) == (RIGHT, ["tone"])
    assert "Nothing to settle" in admin.web.get("/queue/disagreements/").text
    assert share(figures(admin, "judge_agreement")["Answers that agree"]) == (2, 3)
    assert share(figures(admin, "people_agreement")["Answers that agree"]) == (1, 2)


def test_observed_texts_are_audited_whatever_the_judge_said(audited, model, operator, manager):
    rubric = audited()
    passed = finished(RIGHT, rubric, terms=REVIEW_ONLY)
    model.judge = [verdict(tone="candle")]
    finished(RIGHT, rubric, terms=REVIEW_ONLY)
    assert operator.claim()["run_id"] == str(passed.uid)
    assert [answer(operator, False).json()["status"] for _ in range(2)] == ["observed"] * 2
    assert share(figures(manager, "judge_agreement")["Answers that agree"]) == (1, 2)
    assert share(figures(manager, "quality")["Escaped errors, in the audit sample"]) == (0, 0)
    assert Disagreement.objects.get().run == passed


def test_the_desk_asks_about_each_judged_criterion_and_hides_the_judges_answer(audited, model, operator):
    model.judge = [verdict(tone="candle")]
    item = finished(RIGHT, audited(), terms=REVIEW_ONLY).escalations.get()
    page = operator.web.get(item.get_absolute_url()).text
    assert ('name="verdict:tone"' in page, "Soften." in page) == (True, False)
    for contradiction in (
        {"action": "approve", "verdict:tone": "no"},
        {"action": "reject", "reason": "Rude"},
    ):
        assert operator.web.post(item.get_absolute_url(), {"version": 1} | contradiction).status_code == 428
    operator.web.post(item.get_absolute_url(), {"version": 1, "action": "reject", "verdict:tone": "no"})
    assert item.decision.verdicts == {"tone": False}
    undone = operator.web.post("/queue/undo/", {"item": item.pk}, follow=True)
    assert 'value="no" data-next-key="n" checked' in undone.text


def test_verdicts_are_for_audits_and_known_criteria(audited, operator):
    finished(RIGHT, audited())
    for verdicts in ({"tome": True}, {"tone": "yes"}):
        assert operator.decide(operator.claim(), "approve", verdicts=verdicts).status_code == 422
    finished(NO_DATE, priority=1)
    operator.post(f"/escalations/{operator.claim()['id']}/release")
    assert "only an audit" in answer(operator, False).json()["detail"]


def seeded_labels(seed, texts, people, good=0.7, slips=0.12):
    """For each text the judge's answer and then each person's. Everyone slips as often."""
    chance = Random(seed)
    truths = [chance.random() < good for _ in range(texts)]
    return [[truth != (chance.random() < slips) for _ in range(people + 1)] for truth in truths]


def kappa_of(labels, between):
    counts = Counter()
    for judge, *people in labels:
        answers = [SimpleNamespace(action="approve", verdicts={"tone": one}) for one in people]
        counts.update(answer_counts(Audit(answers, {"tone": judge})))
    return Agreement(counts, between, "tone").kappa


def task_of(labels):
    return AnnotationTask(
        [(who, text, one) for text, row in enumerate(labels) for who, one in enumerate(row)]
    )


@pytest.mark.parametrize("people", [1, 2, 3, 5])
def test_kappa_is_that_of_nltk(people):
    for seed in range(3):
        labels = seeded_labels(seed, 40, people)
        pairs = [(judge, one) for judge, *theirs in labels for one in theirs]
        assert kappa_of(labels, "judge").value == pytest.approx(task_of(pairs).kappa())  # Cohen's
        if people > 1:
            fleiss = task_of([row[1:] for row in labels]).pi()
            assert kappa_of(labels, "people").value == pytest.approx(fleiss)


@pytest.mark.parametrize(("between", "people"), [("judge", 1), ("people", 3)])
def test_the_interval_holds_the_true_kappa(between, people):
    yes = 0.7 * 0.88 + 0.3 * 0.12
    by_chance = yes**2 + (1 - yes) ** 2
    true = (0.88**2 + 0.12**2 - by_chance) / (1 - by_chance)
    intervals = [kappa_of(seeded_labels(seed, 30, people), between).interval for seed in range(150)]
    assert sum(low <= true <= high for low, high in intervals) >= 0.93 * len(intervals)


def test_kappa_claims_nothing_where_one_side_never_says_no():
    assert kappa_of([[True, True]] * 20, "judge").value is None
    assert "says nothing" in kappa_of([[True, True]] * 19 + [[True, False]], "judge").remark
    assert kappa_of([[True, True], [False, False]] * 5, "judge").remark == "too few to be sure"
