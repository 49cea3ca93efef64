"""The trends with 1,000 runs and with 100,000: python -m benchmarks.long_history [RUBRICS]"""

import sys
import time
from datetime import datetime, timedelta
from functools import partial
from random import Random

from benchmarks.scratch import copy_of, median_ms, scratch_database

RUBRIC = """\
slug: job
criteria:
  - {id: total, check: states_amount, value: 120}
  - {id: thanks, check: contains, phrases: [thank you]}
  - {id: placeholders, check: no_placeholders}
"""
PADDING = "These words bring the draft to two kilobytes. " * 44
DAY = timedelta(days=1)
PAGES = {
    "The overview": "",
    "The overview in another time zone": "tz=America/Los_Angeles",
    "A rubric's page": "rubric=job0&tz=America/Los_Angeles",
}


def main(rubrics: str = "50") -> None:
    from django.test import Client
    from django.utils import timezone

    from escalations.models import Escalation, State
    from reviewloop.core.actions import add_user
    from reviewloop.core.blocks import quarter
    from reviewloop.core.db import writing
    from reviewloop.engine.requests.item import Item
    from reviewloop.rubrics.actions import publish
    from reviewloop.rubrics.models import Rubric
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.runs.billing.spend import fold_spend
    from reviewloop.runs.models import Result, Round, Run, Spend
    from reviewloop.trends.tally import tally
    from reviewloop.worker.workload import Workload

    versions = [publish(RUBRIC.replace("job", f"job{n}"), actor=None)[0] for n in range(int(rubrics))]
    drafts = [Submission.new(Item({}, f"Thank you. You owe ${total}. {PADDING}")) for total in (120, 140)]
    for run in submit(Rubric.named("job0", None), drafts, actor=None):
        Workload().execute(run.pk)
    kinds = [(run, run.rounds.get(), list(run.results.all())) for run in Run.objects.order_by("pk")]
    item = Escalation.objects.get()
    browser = Client()
    chance = Random(1)
    now = timezone.now()
    manager = add_user("manager", "manager", "a long enough password", actor=None)
    browser.force_login(manager, "django.contrib.auth.backends.ModelBackend")

    def add_runs(times: list[datetime]) -> None:
        """Each has one call. A tenth are escalated, and decided a day later."""
        chosen = [(kinds[chance.random() < 0.1], chance.choice(versions), at) for at in times]
        runs = Run.objects.bulk_create(
            copy_of(kind[0], rubric_id=one.rubric_id, version_id=one.pk, created_at=at, finished_at=at)
            for kind, one, at in chosen
        )
        copies = [(run, kind, at) for run, (kind, _, at) in zip(runs, chosen, strict=True)]
        Round.objects.bulk_create(copy_of(kind[1], run_id=run.pk) for run, kind, _ in copies)
        Result.objects.bulk_create(copy_of(one, run_id=run.pk) for run, kind, _ in copies for one in kind[2])
        call = {"kind": Spend.Kind.RUN, "span": 0, "calls": 1, "unpriced_calls": 0, "nano_usd": 10**6}
        Spend.objects.bulk_create(
            Spend(rubric_id=run.rubric_id, start=quarter(at), **call) for run, _, at in copies
        )
        Escalation.objects.bulk_create(
            copy_of(
                item, run_id=run.pk, rubric_id=run.rubric_id, opened_at=at, due_at=at + DAY / 6, **closed(at)
            )
            for run, kind, at in copies
            if kind is kinds[1]
        )

    def closed(opened_at: datetime) -> dict[str, object]:
        return {"state": State.CLOSED, "closed_at": opened_at + DAY} if opened_at + DAY < now else {}

    def open_page(query: str) -> None:
        assert b"Errors stopped" in browser.get(f"/trends/?{query}").content

    def measure(size: int) -> list[float]:
        """The runs are spread evenly over the page's 30 days and the 30 before."""
        lacking = size - Run.objects.count()
        for start in range(0, lacking, 2000):
            with writing():
                add_runs(
                    [now - 60 * DAY * (1 - n / lacking) for n in range(start, min(start + 2000, lacking))]
                )
        started = time.perf_counter()
        tally()
        fold_spend()
        print(f"{size:,} runs were counted at {lacking / (time.perf_counter() - started):,.0f} a second")
        return [median_ms(partial(open_page, query), 15) for query in PAGES.values()]

    for page, short, long in zip(PAGES, measure(1_000), measure(100_000), strict=True):
        print(f"{page}: {short:.0f} ms, then {long / short:.2f} times that")


if __name__ == "__main__":
    with scratch_database():
        main(*sys.argv[1:])
