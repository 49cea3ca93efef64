"""The example tickets through a real worker and whatever model is set: python -m benchmarks.real_pipeline

It says how each went, and records the replies for the demo.
"""

import json
import time

from benchmarks.scratch import scratch_database
from reviewloop.runtime.llm.calling import call_model


def main() -> None:
    from reviewloop.commands.demo.replay import PIPELINE_RECORDINGS, as_recorded, pipeline_key
    from reviewloop.engine.loop.prompts import Request
    from reviewloop.engine.loop.rounds import Reply
    from reviewloop.pipelines import actions, examples, versions
    from reviewloop.pipelines.report import run_json
    from reviewloop.rubrics.actions import publish
    from reviewloop.rubrics.examples import examples as rubrics
    from reviewloop.worker.process import Worker
    from reviewloop.worker.workload import Workload

    lines = []

    def ask(request: Request, timeout: float) -> Reply:
        reply = call_model(request, timeout)
        lines.append(json.dumps({"key": pipeline_key(request), "reply": as_recorded(reply)}) + "\n")
        return reply

    publish(rubrics()["support-reply"].source, actor=None)
    version, _ = versions.save(examples.source(), actor=None)
    Worker(Workload(lambda job: ask)).start()
    for ticket in examples.tickets():
        run = actions.start(version, ticket, actor=None)
        started = time.monotonic()
        while run.status == "running":
            time.sleep(1)
            run.refresh_from_db()
        report = run_json(run)
        steps = ", ".join(f"{step['id']} {step['status']}" for step in report["steps"])
        print(f"{run.reference}: {run.status} after {report['usage']['calls']} calls", end=" ")
        print(f"and {time.monotonic() - started:.0f} s; {steps}\n  {run.output or run.error}", flush=True)
    PIPELINE_RECORDINGS.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    with scratch_database():
        main()
