"""One operator's queue with one team and with 100: python -m benchmarks.many_teams [ITEMS_FOR_EACH]

Each team has three rubrics and as many open items. Those of the measured team are the oldest, and due last.
"""

import sys
from datetime import timedelta
from typing import Any

from benchmarks.scratch import copy_of, median_ms, scratch_database

RUBRIC = "slug: {}\ncriteria: [{{id: total, check: states_amount, value: 120}}]"


def main(each: str = "1000") -> None:
    from django.db import connection
    from django.test import Client

    from escalations.models import Escalation
    from reviewloop.core.actions import add_token, add_user
    from reviewloop.core.db import writing
    from reviewloop.core.teams import add_team
    from reviewloop.engine.requests.item import Item
    from reviewloop.rubrics.actions import publish
    from reviewloop.rubrics.models import Rubric
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.runs.models import Run
    from reviewloop.worker.workload import Workload

    def fill(team: str, due_in: timedelta) -> None:
        add_team(team, actor=None)
        add_user(f"{team}-program", "client", None, "", [team], actor=None)
        for slug in (f"{team}-{letter}" for letter in "abc"):
            publish(RUBRIC.format(slug), team=team, actor=None)
            [first] = submit(
                Rubric.named(slug, None), [Submission.new(Item({}, "You owe $140."))], actor=None
            )
            Workload().execute(first.pk)
            first = Run.objects.get(pk=first.pk)
            first.escalations.update(due_at=first.created_at + due_in)
            parts: list[Any] = [first.texts, first.rounds.get(), first.results.get(), first.escalations.get()]
            with writing():
                runs = Run.objects.bulk_create(copy_of(first) for _ in range(int(each) // 3))
                for part in parts:
                    type(part).objects.bulk_create(copy_of(part, run_id=run.pk) for run in runs)

    fill("ours", timedelta(days=2))
    operator = add_user("operator", "operator", "a long enough password", "", ["ours"], actor=None)
    browser = Client(headers={"Authorization": f"Bearer {add_token(operator, actor=None)}"})
    browser.force_login(operator, "django.contrib.auth.backends.ModelBackend")

    def ask(method: str, url: str) -> None:
        assert getattr(browser, method)(url, content_type="application/json").status_code == 200

    def put_back() -> None:
        Escalation.objects.filter(claimant=operator).update(claimant=None, claimed_until=None)

    def measure() -> dict[str, float]:
        if connection.vendor == "postgresql":  # as autovacuum soon would
            connection.cursor().execute("ANALYZE")
        return {
            "queue page": median_ms(lambda: ask("get", "/queue/"), 60),
            "claim": median_ms(lambda: ask("post", "/api/v1/escalations/claim"), 60, before=put_back),
            "runs page": median_ms(lambda: ask("get", "/runs/"), 60),
        }

    alone = measure()
    for number in range(99):
        fill(f"team{number}", timedelta(days=1))
    for name, among_many in measure().items():
        print(f"{name:<12}{alone[name]:6.1f} ms, then {among_many / alone[name]:.2f} times that")


if __name__ == "__main__":
    with scratch_database():
        main(*sys.argv[1:])
