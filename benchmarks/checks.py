"""How right and how quick the checks are: python -m benchmarks.checks DATA_FOLDER"""

import json
import multiprocessing
import re
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import anthropic

from benchmarks import reading
from reviewloop.engine.grounding.values import source_numbers
from reviewloop.engine.reading.amounts import read_amounts, restyle_amount
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Review
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.rubrics.examples import examples

Count = tuple[str, int, int]
PLANTS_PER_REPLY = 20
# Brings the example draft to 2 KB, with eight amounts, two dates and two links in all.
TERMS = """\
| Item | Quantity | Price | Sum |
| Candle set | 2 | $40.00 | $80.00 |
| Match jar | 1 | $7.50 | $7.50 |

Please pay the $87.50 by March 22. Earlier invoices are at https://pay.example.com/history.

"""
TERMS += (
    """\
Each candle is poured by hand, so its colour may differ a little from the picture. Trim the wick before
you light it, keep it away from draughts, and never leave it burning in an empty room. If anything
arrives damaged, write to us within 14 days, and we will gladly send you another one by the next post.
Thank you for choosing us.

"""
    * 5
)


def rows(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").split("\n") if line]


def facts_for(criterion: dict[str, Any], input: dict[str, Any]) -> Facts:
    rubric = parse_rubric(json.dumps({"slug": "benchmark", "criteria": [{"id": "it", **criterion}]}))
    return Facts.to_check(rubric, Subject.new(input, date.today()))


def criterion_for(instruction: str, given: dict[str, Any]) -> dict[str, Any]:
    """The criterion that says what an IFEval instruction says."""

    def bound(count: int) -> dict[str, int]:
        return {"min": count} if given["relation"] == "at least" else {"max": count - 1}

    match instruction.partition(":")[2]:
        case "no_comma":
            return {"check": "regex", "pattern": ",", "max": 0}
        case "number_words":
            return {"check": "length", "unit": "words", **bound(given["num_words"])}
        case "number_sentences":
            return {"check": "length", "unit": "sentences", **bound(given["num_sentences"])}
        case "forbidden_words":
            return {"check": "forbids", "phrases": given["forbidden_words"]}
        case "existence":
            return {"check": "contains", "phrases": given["keywords"], "whole_words": False}
        case "frequency":
            pattern = "(?i)" + re.escape(given["keyword"].strip())
            return {"check": "regex", "pattern": pattern, **bound(given["frequency"])}
        case "json_format":
            return {"check": "json"}
    raise ValueError(instruction)


def ifeval(data: Path) -> Iterator[Count]:
    agreed = [
        check_draft(
            facts_for(criterion_for(row["instruction_id"], row["kwargs"]), {}), row["response"]
        ).passed
        == row["followed"]
        for row in rows(data / "ifeval.jsonl")
    ]
    yield "Agreement with the IFEval checker", sum(agreed), len(agreed)


def retail(data: Path) -> Iterator[Count]:
    replies = rows(data / "retail_replies.jsonl")
    plain = {"check": "amounts_grounded", "sources": "tool_results"}
    for name, criterion in (("plain matching", plain), ("derived", plain | {"derived": True})):
        passes = [check_draft(facts_for(criterion, row["input"]), row["draft"]).passed for row in replies]
        yield f"Retail replies flagged, {name}", passes.count(False), len(passes)
    chance = Random(1)
    caught = [
        hit for row in replies for hit in _planted(facts_for(criterion, row["input"]), row["draft"], chance)
    ]
    yield "One amount changed: caught at that amount", sum(caught), len(caught)


def _planted(facts: Facts, draft: str, chance: Random) -> Iterator[bool]:
    amounts = read_amounts(draft, facts.locale)
    known = source_numbers(facts.everything, facts.locale)
    for _ in range(PLANTS_PER_REPLY if amounts else 0):
        amount = chance.choice(amounts)
        slip = Decimal(chance.choice([10, 100, 1000, 2000, 10_000, chance.randint(1, 5000)])) / 100
        wrong = abs(amount.value + slip * chance.choice([-1, 1]))
        if wrong not in known and wrong != amount.value:
            changed = (
                draft[: amount.start] + restyle_amount(amount, wrong, facts.locale) + draft[amount.end :]
            )
            yield any(finding.start == amount.start for finding in check_draft(facts, changed).findings)


def invoice_checks(copies: int = 1, *, terms: str = TERMS) -> Callable[[], Review]:
    """The example invoice's code checks, on its sound draft with the shop's terms below it."""
    example = examples()["invoice-email"]
    rubric = parse_rubric(example.source)
    item = example.good[0]
    draft: str = f"{item.draft}\n\n{terms}" * copies
    assert not check_draft(Facts.to_check(rubric, Subject.new(item.input, date.today())), draft).findings
    return lambda: check_draft(Facts.to_check(rubric, Subject.new(item.input, date.today())), draft)


def cpu_ratio(first: Callable[[], object], second: Callable[[], object], pairs: int) -> tuple[float, float]:
    """The median CPU seconds of each. They take turns, so that the machine's mood touches both alike."""
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(pairs):
        for work, taken in zip((first, second), times, strict=True):
            started = time.thread_time()
            work()
            taken.append(time.thread_time() - started)
    return median(times[0]), median(times[1])


def peak_memory(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


class _Stub(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        usage = {"input_tokens": 1, "output_tokens": 1}
        body = json.dumps(
            {"type": "message", "content": [{"type": "text", "text": "x" * 2000}], "usage": usage}
        )
        head = f"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n"
        self.wfile.write((head + body).encode())


def speed() -> Iterator[str]:
    stub = HTTPServer(("127.0.0.1", 0), _Stub)
    multiprocessing.get_context("fork").Process(target=stub.serve_forever, daemon=True).start()
    client = anthropic.Anthropic(base_url=f"http://127.0.0.1:{stub.server_port}", api_key="stub")
    call = partial(
        client.messages.create, model="stub", max_tokens=500, messages=[{"role": "user", "content": "Hi"}]
    )
    drafts = {"a 2 KB invoice": invoice_checks(), "2 KB of nine short invoices": invoice_checks(9, terms="")}
    for name, work in drafts.items():
        checks, sdk = cpu_ratio(work, call, 300)
        yield f"The checks on {name}: {checks / sdk:.2f} of one SDK call's CPU ({checks * 1e3:.2f} ms)"
    for copies in (1, 9):
        short, long = invoice_checks(copies), invoice_checks(10 * copies)
        slow, quick = cpu_ratio(long, short, 15)
        memory = peak_memory(long) / peak_memory(short)
        yield f"Ten times {2 * copies} KB: {slow / quick:.1f} times the time, {memory:.1f} times the memory"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for label, part, whole in (*reading.measure(folder), *ifeval(folder), *retail(folder)):
        print(f"{label}: {part} of {whole} ({part / whole:.1%})")
    print(*speed(), sep="\n")
