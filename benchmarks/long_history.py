"""The trends page with 1,000 runs and with 100,000: python -m benchmarks.long_history"""

import time
from datetime import timedelta
from random import Random

from benchmarks.scratch import copy_of, median_ms, scratch_database

RUBRIC = """\
slug: job
criteria:
  - {id: total, check: states_amount, value: 120}
  - {id: thanks, check: contains, phrases: [thank you]}
  - {id: placeholders, check: no_placeholders}
"""
PADDING = "These words bring the draft to twenty kilobytes. " * 410


def main() -> None:
    from django.test import Client
    from django.utils import timezone

    from reviewloop.core.actions import add_user
    from reviewloop.core.db import writing
    from reviewloop.engine.item import Item
    from reviewloop.rubrics.actions import publish
    from reviewloop.rubrics.models import Rubric
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.runs.models import Result, Round, Run
    from reviewloop.trends.tally import tally
    from reviewloop.worker.workload import Workload

    publish(RUBRIC, actor=None)
    drafts = [Submission(Item({}, f"Thank you. You owe ${total}. {PADDING}")) for total in (120, 140)]
    for run in submit(Rubric.named("job", None), drafts, actor=None):
        Workload().execute(run.pk)
    kinds = [(run, run.rounds.get(), list(run.results.all())) for run in Run.objects.order_by("pk")]
    browser, chance, now = Client(), Random(1), timezone.now()
    manager = add_user("manager", "manager", "a long enough password", actor=None)
    browser.force_login(manager, "django.contrib.auth.backends.ModelBackend")

    def open_page() -> None:
        assert b"Findings per criterion" in browser.get("/trends/?tz=America/Los_Angeles").content

    def measure(size: int) -> float:
        """The runs are spread evenly over the page's 30 days and the 30 before."""
        lacking = size - Run.objects.count()
        for start in range(0, lacking, 2000):
            numbers = range(start, min(start + 2000, lacking))
            chosen = [
                (kinds[chance.random() < 0.1], now - timedelta(60 * (1 - n / lacking))) for n in numbers
            ]
            with writing():
                runs = Run.objects.bulk_create(
                    copy_of(kind[0], created_at=at, finished_at=at) for kind, at in chosen
                )
                copies = [(run.pk, kind) for run, (kind, _) in zip(runs, chosen, strict=True)]
                Round.objects.bulk_create(copy_of(kind[1], run_id=id) for id, kind in copies)
                Result.objects.bulk_create(
                    copy_of(result, run_id=id) for id, kind in copies for result in kind[2]
                )
        started = time.perf_counter()
        tally()
        print(f"{size:,} runs were tallied at {lacking / (time.perf_counter() - started):,.0f} a second")
        return median_ms(open_page, 15)

    short, long = measure(1_000), measure(100_000)
    print(f"The trends page: {short:.0f} ms, then {long / short:.2f} times that")


if __name__ == "__main__":
    with scratch_database():
        main()
