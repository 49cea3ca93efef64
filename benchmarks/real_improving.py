"""Has a real model write invoice emails without mending and with it, and then tries Improve's proposal.

Set the model as for `serve`, and run: python -m benchmarks.real_improving REPLIES_FILE [ORDERS]
The same request gets the same reply, which that file keeps. So both loops begin with the same first drafts,
and a run that was cut short goes on where it was.
"""

import hashlib
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from benchmarks.made_up_letters import order
from benchmarks.scratch import scratch_database
from reviewloop.commands.demo.replay import as_recorded
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.rubrics.examples import examples
from reviewloop.runtime.llm.calling import call_model

SLUG = "invoice-email"
AT_ONCE = 8
SHORT = {"max_tokens": 400}  # a small model sometimes never ends


class Remembering:
    """One job's way to the model."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.tries = Counter[str]()
        file.touch()
        self.replies = dict(map(json.loads, file.read_text(encoding="utf-8").splitlines()))

    def __call__(self, request: Request, timeout: float) -> Reply:
        asked = hashlib.sha256((request.system + request.prompt).encode()).hexdigest()
        self.tries[asked] += 1  # an unusable reply is asked for again in the same words
        if (key := f"{asked} {self.tries[asked]}") not in self.replies:
            self.replies[key] = as_recorded(
                call_model(replace(request, use=request.use.model_copy(update=SHORT)), timeout)
            )
            with self.file.open("a", encoding="utf-8") as lines:
                print(json.dumps([key, self.replies[key]]), file=lines)
        return Reply(**self.replies[key])


def main(replies: str, orders: str = "36") -> None:
    from reviewloop.core.actions import add_user
    from reviewloop.engine.requests.item import Item
    from reviewloop.rubrics.actions import publish
    from reviewloop.rubrics.models import Rubric
    from reviewloop.runs.actions import Submission, submit
    from reviewloop.studio.learning.comparing import PAIRS, compare
    from reviewloop.studio.learning.improving import Lessons
    from reviewloop.worker.workload import Workload

    workload = Workload(lambda job: Remembering(Path(replies)))

    def write(*, mend: bool) -> None:
        publish(
            examples()[SLUG].source.replace("mend: true", f"mend: {mend}\n  timeout_s: 36000"), actor=None
        )
        rubric = Rubric.named(SLUG, None)
        counts = Counter[str]()
        runs = submit(rubric, [Submission.new(Item(order(seed))) for seed in range(int(orders))], actor=None)
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(workload.execute, [run.pk for run in runs]))
        for run in runs:
            run.refresh_from_db()
            counts.update([run.status, *run.calls.values_list("role", flat=True)])
            counts["mends"] += run.rounds.filter(by="code").count()
        each = (counts["writer"] + counts["judge"]) / max(counts["passed"], 1)
        print(f"mend: {mend}, {dict(counts)}; {each:.2f} calls for each released text", flush=True)

    write(mend=False)
    write(mend=True)
    lessons = Lessons(
        Rubric.named(SLUG, None), add_user("admin", "admin", "a long enough password", actor=None)
    )
    offers = [offer for offer, _ in lessons.proposal()]
    print(*(offer.text for offer in offers), sep="\n", flush=True)
    trial = lessons.start(offers, int(orders))
    workload.execute(trial.pk, "trial")
    trial.refresh_from_db()
    print(trial.status, trial.trouble, *compare(PAIRS.validate_python(trial.result["pairs"])), sep="\n")


if __name__ == "__main__":
    os.environ.update(REVIEWLOOP_LEASE_SECONDS="86400")
    with scratch_database():
        main(*sys.argv[1:])
