"""`claims_grounded` with `by: local` on whole answers: python -m benchmarks.local_model DATA_FOLDER

The check was developed on every second source of each task. The figures for the others are given apart.
"""

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any

from benchmarks.answers import RUBRIC
from benchmarks.checks import rows
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.entailed import Entailments, entailed
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.runtime.entailment import entailments, model_name

HALVES = ("developed", "other")
Outcomes = Counter[tuple[bool, bool]]  # by whether an answer is flawed, and whether it was flagged


class ByModel:
    """Whether the check flags a text. Each pair is scored once, and not at all if code flags the text."""

    def __init__(self, cache: Path | None = None) -> None:
        self._cache = cache
        kept = rows(cache) if cache and cache.exists() else []
        self._scores = {tuple(row["pair"]): row["score"] for row in kept if row["model"] == model_name()}
        self._counts = Counter[str]()
        self._seconds = 0.0
        entailments([("It is loaded.", "It is ready.")])

    def __call__(self, facts: Facts, text: str) -> bool:
        def flags(model: Entailments) -> bool:
            reports = entailed(Draft(text, facts).seen, Expression.parse("source"), model)
            return any(isinstance(report, Finding) for report in reports)

        if flags(lambda pairs: [1.0] * len(pairs)):
            return True
        self._counts["texts"] += 1
        return flags(self._entailments)

    def speed(self) -> str:
        if not self._counts["scored"]:
            return "Every score was in the cache"
        for_a_pair = self._seconds / self._counts["scored"]
        return f"{for_a_pair * self._counts['asked'] / self._counts['texts']:.2f} s of CPU for a text"

    def _entailments(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        new = [pair for pair in pairs if pair not in self._scores]
        started = time.process_time()
        self._scores.update(zip(new, entailments(new), strict=True))
        self._seconds += time.process_time() - started
        self._counts.update(asked=len(pairs), scored=len(new))
        if self._cache:
            kept = ({"model": model_name(), "pair": pair, "score": self._scores[pair]} for pair in new)
            with self._cache.open("a") as file:
                file.writelines(json.dumps(row) + "\n" for row in kept)
        return [self._scores[pair] for pair in pairs]


def outcomes_of(sources: list[dict[str, Any]], model: ByModel) -> Outcomes:
    outcomes = Outcomes()
    for row in sources:
        facts = Facts.to_check(RUBRIC, Subject.new({"source": row["source"]}, date.today()))
        outcomes.update((bool(one["invented"]), model(facts, one["text"])) for one in row["answers"])
    return outcomes


def summary(outcomes: Outcomes) -> str:
    alarms, caught = outcomes[False, True], outcomes[True, True]
    sound, flawed = alarms + outcomes[False, False], caught + outcomes[True, False]
    return (
        f"sound flagged {alarms / (sound or 1):5.1%} of {sound:3}; "
        f"flawed flagged {caught / (flawed or 1):5.1%} of {flawed:3}; "
        f"F1 {2 * caught / (caught + alarms + flawed or 1):.1%}"
    )


def table(sources: list[dict[str, Any]], model: ByModel, sample: int | None) -> Iterator[str]:
    tasks = sorted({row["task"] for row in sources})
    found = {}
    for first, half in enumerate(HALVES):
        for task in tasks:
            chosen = [row for row in sources if row["task"] == task][first::2]
            random.Random(0).shuffle(chosen)
            found[half, task] = outcomes_of(chosen[:sample], model)
    for half in (*HALVES, "both"):
        for task in (*tasks, "all"):
            parts = (
                one for key, one in found.items() if half in (key[0], "both") and task in (key[1], "all")
            )
            yield f"{half:<10}{task:<10}{summary(sum(parts, Outcomes()))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a file that keeps the model's scores between runs")
    parser.add_argument("--sample", type=int, help="how many sources to take from each half of each task")
    options = parser.parse_args()
    model = ByModel(options.cache)
    print(*table(rows(options.data / "answers.jsonl"), model, options.sample), model.speed(), sep="\n")


if __name__ == "__main__":
    main()
