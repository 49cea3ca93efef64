"""Invented facts in summaries that people labelled: python -m benchmarks.grounding DATA_FOLDER [--local]

The checks were developed on every second source of each domain. The figures for the others are given apart.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.answers import RUBRIC
from benchmarks.checks import cpu_ratio, facts_for, peak_memory, rows
from benchmarks.local_model import ByModel
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.reviews.review import check_draft

# Balanced accuracy of QAFactEval, GPT-4 and people, from Laban et al. 2023.
PUBLISHED = {
    "sales_email": (63.6, 79.5, 87.4),
    "ectsum": (72.6, 87.0, 95.4),
    "qmsumm": (62.4, 79.6, 90.7),
    "news": (74.4, 83.3, 90.0),
}

Flags = Callable[[Facts, str], bool]


def by_code(facts: Facts, summary: str) -> bool:
    review = check_draft(facts, summary)
    assert not review.having(Outcome.ERRORED)
    return not review.passed


def table(sources: list[dict[str, Any]], flags: Flags) -> Iterator[str]:
    rates: dict[str, list[tuple[float, float]]] = {"all": [], "unseen": []}
    for domain, published in PUBLISHED.items():
        counts = {"all": Counter[tuple[bool, bool]](), "unseen": Counter[tuple[bool, bool]]()}
        for number, row in enumerate(row for row in sources if row["domain"] == domain):
            facts = Facts.to_check(RUBRIC, Subject.new({"source": row["source"]}, date.today()))
            outcomes = [(one["supported"], flags(facts, one["text"])) for one in row["summaries"]]
            counts["all"].update(outcomes)
            counts["unseen"].update(outcomes if number % 2 else [])
        for part, n in counts.items():
            caught, alarms = (n[label, True] / (n[label, True] + n[label, False]) for label in (False, True))
            rates[part].append((caught, alarms))
            yield f"{domain:<12}{part:<7}{_worded(caught, alarms)}" + (
                f"; published {published}" if part == "all" else ""
            )
    for part, pairs in rates.items():
        yield f"{'mean':<12}{part:<7}{_worded(*map(mean, zip(*pairs, strict=True)))}"


def _worded(caught: float, alarms: float) -> str:
    return (
        f"caught {caught:.1%}, false alarms {alarms:.1%}, balanced accuracy {(1 + caught - alarms) / 2:.1%}"
    )


def growth(sources: list[dict[str, Any]]) -> str:
    text = "\n\n".join(row["source"] for row in sources)
    summary = sources[0]["summaries"][0]["text"] + ' "Dear"'

    runs = count()  # a source that was read before would be kept

    def check(length: int) -> object:
        source = f"{text[:length]} {next(runs)}"
        return check_draft(Facts.to_check(RUBRIC, Subject.new({"source": source}, date.today())), summary)

    long, short = partial(check, len(text)), partial(check, len(text) // 10)
    slow, quick = cpu_ratio(long, short, 7)
    memory = peak_memory(long) / peak_memory(short)
    took = f"{slow / quick:.1f} times the time ({slow:.2f} s), {memory:.1f} the memory"
    return f"Sources ten times as long, at {len(text) // 1000} KB: {took}"


def main(data: Path, local: bool) -> None:
    sources = rows(data / "summaries.jsonl")
    replies = rows(data / "retail_replies.jsonl")
    print("Numbers, names and quotes", *table(sources, by_code), growth(sources), sep="\n")
    flagged = sum(
        not check_draft(facts_for({"check": "no_chatter"}, {}), row["draft"]).passed for row in replies
    )
    print(f"no_chatter flags {flagged} of {len(replies)} retail replies", flush=True)
    if local:
        print("Claims, by: local")
        for line in table(sources, model := ByModel()):
            print(line, flush=True)
        print(model.speed())


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--local" in sys.argv)
