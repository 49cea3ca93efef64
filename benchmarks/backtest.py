"""A backtest of 1,000 stored drafts and one of 10,000: python -m benchmarks.backtest"""

import hashlib
import time
import tracemalloc
from dataclasses import replace

from benchmarks.scratch import scratch_database

RUBRIC = """\
slug: job
criteria:
  - {id: total, check: states_amount, value: total}
"""
CHANGED = f"{RUBRIC}  - {{id: thanks, check: contains, phrases: [thank you]}}\n"
PADDING = "These words bring the draft to two kilobytes. " * 44


def everything_but_the_studio() -> str:
    from django.apps import apps

    digest = hashlib.sha256()
    for model in apps.get_models():
        if model._meta.app_label != "studio":
            for row in model._default_manager.order_by("pk").values_list().iterator():
                digest.update(repr(row).encode())
    return digest.hexdigest()


def main() -> None:
    from reviewloop.core.actions import add_user
    from reviewloop.engine.requests.item import Item
    from reviewloop.rubrics.actions import publish
    from reviewloop.rubrics.models import Rubric
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.studio import backtests, trials
    from reviewloop.trends.tally import tally
    from reviewloop.worker.workload import Workload

    publish(RUBRIC, actor=None)
    admin = add_user("admin", "admin", "a long enough password", actor=None)
    workload = Workload()
    drafts = (f"{'Thank you. ' * (n % 2)}You owe ${n + (n % 10 == 0)}. {PADDING}" for n in range(10_000))
    submissions = [Submission.new(Item({"total": n}, draft)) for n, draft in enumerate(drafts)]
    for run in submit(Rubric.named("job", None), submissions, actor=None):
        workload.execute(run.pk)
    tally()

    def peak_for(count: int) -> int:
        scope = replace(backtests.Scope.of_last(1, "job"), last_run=count)
        trial = trials.start(
            "job", "backtest", CHANGED, backtests.SCOPE.dump_python(scope, mode="json"), actor=admin
        )
        before = everything_but_the_studio()
        started = time.perf_counter()
        tracemalloc.start()
        workload.execute(trial.pk, "trial")
        peak = tracemalloc.get_traced_memory()[1]
        seconds = time.perf_counter() - started
        tracemalloc.stop()
        trial.refresh_from_db()
        assert (trial.status, trial.done, trial.changes.count()) == ("done", count, count * 0.4)
        assert everything_but_the_studio() == before
        print(f"{count:,} drafts: {peak / 2**20:.1f} MB at the peak, {seconds:.0f} s while traced")
        return peak

    small, large = peak_for(1_000), peak_for(10_000)
    print(f"Ten times the drafts take {large / small:.2f} times the memory, and no other table changed")


if __name__ == "__main__":
    with scratch_database():
        main()
