"""Users of each role, with a signed-in browser and an API token, and a worker to run by hand."""

from collections import Counter
from copy import copy
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from tests.support import invoice

PASSWORD = "correct horse battery"


class Browser(Client):
    def agree(self, url, data=None):
        """Sends a form that asks first, and says yes."""
        asked = self.post(url, data)
        assert asked.status_code == 428, asked.text
        return self.post(url, (data or {}) | {"confirmed": asked.context["asked"].token})


class Person:
    def __init__(self, name, role, *teams):
        from reviewloop.core import actions

        self.user = actions.add_user(name, role, PASSWORD, f"{name}@example.com", teams, actor=None)
        self.token = actions.add_token(self.user, actor=None)
        self.web = Browser()
        self.web.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def with_token(self, **limits):
        from reviewloop.core import actions

        other = copy(self)
        other.token = actions.add_token(self.user, **limits, actor=None)
        return other

    def get(self, route, **query):
        return Client().get(f"/api/v1{route}", query, headers=self._bearer())

    def post(self, route, body=None, method="post", **headers):
        call = getattr(Client(), method)
        return call(f"/api/v1{route}", body or {}, "application/json", headers=self._bearer() | headers)

    def claim(self):
        return self.post("/escalations/claim").json()

    def decide(self, item, action, **more):
        return self.post(
            f"/escalations/{item['id']}/decision", {"action": action, "version": item["version"], **more}
        )

    def _bearer(self):
        return {"Authorization": f"Bearer {self.token}"}


def _person(name, role):
    return pytest.fixture(name=name)(lambda db: Person(name, role))


operator, colleague = _person("operator", "operator"), _person("colleague", "operator")
manager, admin, program = (
    _person("manager", "manager"),
    _person("admin", "admin"),
    _person("program", "client"),
)


def publish(*more_criteria, team=None, **keys):
    from reviewloop.rubrics import actions
    from reviewloop.rubrics.models import Rubric

    return Rubric.named(
        actions.publish(invoice.source(*more_criteria, **keys), team=team, actor=None)[0].rules.slug, None
    )


def queue_run(draft=None, rubric=None, reference=None, input=invoice.ORDER, **options):
    from reviewloop.engine.requests.item import Item
    from reviewloop.runs.actions import Submission, submit

    return submit(
        rubric or publish(), [Submission.new(Item(input, draft, reference), **options)], actor=None
    )[0]


def case_of(item, should_fail, known, today=None, **more):
    from reviewloop.studio.cases import new_case

    subject = item.subject(today or timezone.localdate())
    return new_case(subject, item.draft, should_fail, known, reference=item.reference, **more)


def work(count=True):
    """Does all that a worker would do now. Without `count`, the trends are left out."""
    from reviewloop.core import leases
    from reviewloop.trends.tally import tally
    from reviewloop.worker.dispatch import next_runs
    from reviewloop.worker.workload import KINDS, Workload

    for _ in range(1000):
        _do_chores()
        due = [(id, "run") for id, _ in next_runs(50, Counter())]
        due += [
            (id, name)
            for name, kind in KINDS.items()
            if name != "run"
            for id, _ in leases.due(kind.model, 50)
        ]
        if not due:
            return count and tally()
        for id, kind in due:
            Workload().execute(id, kind)
    raise AssertionError("the runs never came to rest")


def _do_chores():
    """Each only if there are rows of its kind. Plain SQL finds that out in a tenth of the ORM's time."""
    from escalations.actions.effects import carry_out_due
    from reviewloop.core import sql
    from reviewloop.lifecycle.actions import lapse_late_approvals, lapse_overdue_items
    from reviewloop.lifecycle.bulk import carry_out_bulks
    from reviewloop.lifecycle.callers import follow_lapsed_callers
    from reviewloop.pipelines.actions import follow_reviews

    chores = {
        carry_out_due: "escalations_decision WHERE commit_at IS NOT NULL",
        follow_lapsed_callers: "runs_waitingcaller UNION ALL SELECT 1 FROM runs_run WHERE awaits_handover",
        lapse_late_approvals: "runs_run WHERE resumable_until IS NOT NULL",
        lapse_overdue_items: "escalations_escalation WHERE lapses",
        carry_out_bulks: "escalations_bulk",
        follow_reviews: "pipelines_steprun",
    }
    for chore, rows in chores.items():
        if sql.rows(f"SELECT 1 FROM {rows} LIMIT 1"):
            chore()


def finished(*args, count=True, **options):
    run = queue_run(*args, **options)
    work(count)
    return fresh(run)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def skip_waits():
    """Brings every wait, lease and time to undo to its end."""
    from escalations.models import Bulk, Decision
    from reviewloop.worker.workload import KINDS

    past = timezone.now() - timedelta(seconds=1)
    for kind in KINDS.values():
        kind.model.objects.update(not_before=past)
    Decision.objects.exclude(commit_at=None).update(commit_at=past)
    Bulk.objects.update(starts_at=past)


def many_finished(count, draft, rubric, **options):
    """Runs of one draft. With `terms=USER_TEXT` they are a gateway's, whose callers have had an answer."""
    from reviewloop.engine.requests.item import Item
    from reviewloop.runs.actions import Submission, submit

    runs = submit(rubric, [Submission.new(Item(invoice.ORDER, draft), **options)] * count, actor=None)
    work(count=False)
    return runs


def wait_for(run, seconds=600):
    """A caller at the gateway begins to wait for a person. Returns the caller's id."""
    from reviewloop.lifecycle.callers import attend

    attend(caller := uuid4(), [run], until := timezone.now() + timedelta(seconds=seconds))
    run.waiting_callers.update(lapses_at=until)
    return caller
