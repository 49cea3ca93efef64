"""The queue with 1,000 open items and with 100,000: python -m benchmarks.long_queue"""

from typing import Any

from benchmarks.scratch import copy_of, median_ms, scratch_database

RUBRIC = "slug: job\ncriteria: [{id: total, check: states_amount, value: 120}]"


def main() -> None:
    from django.db import connection
    from django.test import Client

    from escalations.models import Escalation
    from reviewloop.core.actions import add_token, add_user
    from reviewloop.core.db import writing
    from reviewloop.engine.requests.item import Item
    from reviewloop.rubrics.actions import publish
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.runs.models import Run
    from reviewloop.worker.workload import Workload

    rubric = publish(RUBRIC, actor=None)[0].rubric
    rubric.refresh_from_db()
    [first] = submit(rubric, [Submission.new(Item({}, "You owe $140."))], actor=None)
    Workload().execute(first.pk)
    first = Run.objects.get(pk=first.pk)
    parts = [
        first.texts,
        first.rounds.get(),
        first.results.get(),
        first.findings.get(),
        first.escalations.get(),
    ]
    operator = add_user("operator", "operator", "a long enough password", actor=None)
    browser = Client(headers={"Authorization": f"Bearer {add_token(operator, actor=None)}"})
    browser.force_login(operator, "django.contrib.auth.backends.ModelBackend")
    held: dict[str, Any] = {}

    def ask(method: str, url: str, body: object = None) -> Any:
        answer = getattr(browser, method)(url, body, content_type="application/json")
        assert answer.status_code == 200
        return answer

    def claim() -> None:
        held.update(ask("post", "/api/v1/escalations/claim").json())

    def decide() -> None:
        edit = {"action": "edit", "version": held["version"], "text": "You owe $120."}
        ask("post", f"/api/v1/escalations/{held['id']}/decision", edit)

    def measure(size: int) -> dict[str, float]:
        while (lacking := size - Escalation.objects.filter(state="open").count()) > 0:
            with writing():
                runs = Run.objects.bulk_create(copy_of(first) for _ in range(min(lacking, 5000)))
                for part in parts:
                    type(part).objects.bulk_create(copy_of(part, run_id=run.pk) for run in runs)
        if connection.vendor == "postgresql":  # as autovacuum soon would
            connection.cursor().execute("ANALYZE")
        claim()
        return {
            "queue page": median_ms(lambda: ask("get", "/queue/")),
            "runs page": median_ms(lambda: ask("get", "/runs/")),
            "desk": median_ms(lambda: ask("get", f"/queue/{held['id']}/")),
            "claim": median_ms(claim, before=decide),
            "decision": median_ms(decide, before=claim),
        }

    short, long = measure(1_000), measure(100_000)
    for name in short:
        print(f"{name:<12}{short[name]:6.1f} ms, then {long[name] / short[name]:.2f} times that")


if __name__ == "__main__":
    with scratch_database():
        main()
