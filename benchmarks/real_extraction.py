"""Has a real model extract made-up invoices through the service, and compares the results with the truth.

Set the model as for `serve`, and run:
    PYTHONPATH=client python -m benchmarks.real_extraction MODEL_URL [COUNT]
"""

import json
import sys
from collections import Counter

from reviewloop_client import Client

from benchmarks.made_up_invoices import invoice
from benchmarks.service import served
from reviewloop.engine.data.changes import changes_between
from reviewloop.engine.data.fields import dotted
from reviewloop.engine.exact_json import as_draft
from reviewloop.rubrics.examples import examples

FIRST = 100  # none of the example's own


def main(model_url: str, count: str = "12") -> None:
    rubric = examples()["invoice-extraction"].source + "loop: {timeout_s: 1800}\n"
    outcomes = Counter[str]()
    with served(model_url, 1, ("import_rubric", rubric)) as (api, _):
        client = Client(str(api.base_url.join("/")), api.headers["authorization"].split()[1])
        for pdf, truth in map(invoice, range(FIRST, FIRST + int(count))):
            run = client.review("invoice-extraction", {}, files=[("invoice.pdf", pdf)])
            rounds = run.json["rounds"]
            outcome = "repaired" if run.status == "passed" and rounds[1:] else run.status
            best = run.output or rounds[run.json["best_round"] - 1]["draft"]
            wrong = [dotted(change.path) for change in changes_between(as_draft(truth), best) or ()]
            outcomes[f"{outcome}, {'wrong' if wrong else 'right'}"] += 1
            found = [[one["detail"] for one in round["findings"]] for round in rounds]
            print(
                truth["supplier"], outcome, "wrong:", wrong, json.dumps(found, ensure_ascii=False), flush=True
            )
    print(dict(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
