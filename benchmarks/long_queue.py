"""The queue and search with 1,000 open items and with 100,000: python -m benchmarks.long_queue

The items are a flood with one cause, and five with another. Each draft is 40 words drawn by Zipf's law.
"""

from collections.abc import Callable
from functools import partial
from itertools import accumulate, product
from random import Random
from statistics import median
from typing import Any
from urllib.parse import urlencode

from benchmarks.scratch import copy_of, median_ms, scratch_database

RUBRIC = "slug: job\ncriteria: [{id: total, check: states_amount, value: 120}]"
WORDS = [f"word{rank}" for rank in range(1, 20_001)]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
SEARCHED = ("/search/", "/api/v1/runs", "/api/v1/escalations", "/queue/")
SEARCHES = {
    "a word in every run": "owe",
    "a word in 5%": "word75",
    "a word in 0.5%": "word750",
    "a word in the oldest 5,000": "voucher",
    "a word in five runs": "invoice",
    "a word in none": "zyzzyva",
    "a phrase": '"your invoice"',
}


def draft_of(run_id: int, chance: Random) -> str:
    return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=40)) + " voucher" * (run_id <= 5_000)


def main() -> None:
    from django.db import connection
    from django.test import Client

    from escalations.models import Escalation
    from reviewloop.core.actions import add_token, add_user
    from reviewloop.core.db import writing
    from reviewloop.engine.requests.item import Item
    from reviewloop.engine.requests.request import USER_TEXT
    from reviewloop.rubrics.actions import publish
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.runs.models import Round, Run
    from reviewloop.runs.search.index import index_changed_runs
    from reviewloop.worker.workload import Workload

    rubric = publish(RUBRIC, actor=None)[0].rubric
    rubric.refresh_from_db()
    invoices = [Submission.new(Item({}, "Your invoice is for $140."))] * 5
    chat = Submission.new(Item({}, "You owe $140."), terms=USER_TEXT)
    for run in submit(rubric, [*invoices, chat], actor=None):
        Workload().execute(run.pk)
    first = Run.objects.latest("pk")
    round = first.rounds.get()
    chance = Random(1)
    parts = [
        first.texts,
        first.results.get(),
        first.findings.get(),
        first.escalations.get(),
    ]
    operator = add_user("operator", "operator", "a long enough password", actor=None)
    browser = Client(headers={"Authorization": f"Bearer {add_token(operator, actor=None)}"})
    browser.force_login(operator, "django.contrib.auth.backends.ModelBackend")
    flood = first.escalations.get().cause_id
    held: dict[str, Any] = {}

    def ask(method: str, url: str, body: object = None) -> Any:
        answer = getattr(browser, method)(url, body, content_type="application/json")
        assert answer.status_code == 200
        return answer

    def claim() -> None:
        held.update(ask("post", f"/api/v1/escalations/claim?cause={flood}").json())

    def decide() -> None:
        edit = {"action": "edit", "version": held["version"], "text": "You owe $120."}
        ask("post", f"/api/v1/escalations/{held['id']}/decision", edit)

    def steadied(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
        """As a multiple of a page that no queue can slow, since the machine's speed drifts."""
        fixed = partial(ask, "get", "/password/")
        return median(median_ms(work, 5, before) / median_ms(fixed, 5) for _ in range(7))

    def measure(size: int) -> dict[str, float]:
        while (lacking := size - Escalation.objects.filter(state="open").count()) > 0:
            with writing():
                runs = Run.objects.bulk_create(copy_of(first) for _ in range(min(lacking, 5000)))
                for part in parts:
                    type(part).objects.bulk_create(copy_of(part, run_id=run.pk) for run in runs)
                drafts = (draft_of(run.pk, chance) for run in runs)
                Round.objects.bulk_create(
                    copy_of(round, run_id=run.pk, draft=draft)
                    for run, draft in zip(runs, drafts, strict=True)
                )
        index_changed_runs()
        if connection.vendor == "postgresql":  # as autovacuum soon would
            connection.cursor().execute("VACUUM ANALYZE")
        claim()
        pages = {"queue page": "/queue/", "news": "/queue/news/", "runs page": "/runs/"}
        pages["desk"] = f"/queue/{held['id']}/"
        for route, (name, q) in product(SEARCHED, SEARCHES.items()):
            pages[f"{route}, {name}"] = f"{route}?{urlencode({'q': q})}"
        pages["/api/v1/runs, a word in 0.5%, five results"] = "/api/v1/runs?q=word750&limit=5"
        times = {name: steadied(partial(ask, "get", url)) for name, url in pages.items()}
        return times | {"claim": steadied(claim, before=decide), "decision": steadied(decide, before=claim)}

    short, long = measure(1_000), measure(100_000)
    for name in short:
        print(f"{name:<50}{long[name] / short[name]:.2f} times as long")


if __name__ == "__main__":
    with scratch_database():
        main()
