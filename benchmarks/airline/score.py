"""Wrong tool calls that an airline's policy stops: python -m benchmarks.airline.score CONVERSATIONS.jsonl

The rubrics in this folder are replayed without the judge. The figures are also given for each half of the
tasks. Neither half is unseen, since the stopped calls of both were read. A call that the airline's API
refused changed nothing, so the labels count it as no write.

The conversations are from sierra-research/tau-bench (MIT; Sierra, Yao et al. 2024). The labels are worked out
from its expected actions, some of which break the policy themselves.
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Verdict = dict[str, Any]

KINDS = ("wrong writes", "other writes", "refused calls", "replies")


def replayed(logs: Path) -> list[Verdict]:
    command = [sys.executable, "-m", "reviewloop", "replay", str(Path(__file__).parent), str(logs)]
    done = subprocess.run([*command, "--no-judge", "--json"], capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1) or not done.stdout:  # 1 says that something was stopped
        sys.exit(done.stderr)
    return [json.loads(line) for line in done.stdout.split("\n") if line]


def kind_of(verdict: Verdict, labels: dict[str, Any]) -> str:
    if verdict["tool"] is None:
        return "replies"
    if verdict["turn"] in labels["wrong_writes"]:
        return "wrong writes"
    return "other writes" if verdict["turn"] in labels["writes"] else "refused calls"


def is_stopped(verdict: Verdict) -> bool:
    return any(finding["severity"] == "blocker" for finding in verdict["findings"])


def in_second_half(verdict: Verdict) -> bool:
    """A conversation's id is its task and its trial, as in 12-3."""
    return int(verdict["conversation"].split("-")[0]) % 4 != 0


def shares(verdicts: list[Verdict]) -> Iterator[str]:
    for kind in KINDS:
        if stopped := [is_stopped(verdict) for verdict in verdicts if verdict["kind"] == kind]:
            yield f"  {kind} stopped: {sum(stopped)} of {len(stopped)} ({sum(stopped) / len(stopped):.1%})"
    yield f"  errors: {sum(len(verdict['errors']) for verdict in verdicts)}"


def by_criterion(verdicts: list[Verdict]) -> Iterator[str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for verdict in verdicts:
        for criterion, severity in {(one["criterion"], one["severity"]) for one in verdict["findings"]}:
            counts[f"{verdict['rubric']}: {criterion} ({severity})"][verdict["kind"]] += 1
    yield "Findings by criterion".ljust(56) + "".join(f"{kind:>15}" for kind in KINDS)
    for name, found in sorted(counts.items()):
        yield name.ljust(56) + "".join(f"{found[kind]:>15}" for kind in KINDS)


def main(logs: Path) -> None:
    with logs.open(encoding="utf-8") as lines:
        labels = {row["id"]: row["metadata"] for row in map(json.loads, filter(str.strip, lines))}
    verdicts = [one | {"kind": kind_of(one, labels[one["conversation"]])} for one in replayed(logs)]
    print("Tasks 0, 4, 8, ...", *shares([one for one in verdicts if not in_second_half(one)]), sep="\n")
    print("The other tasks", *shares([one for one in verdicts if in_second_half(one)]), sep="\n")
    print("All tasks", *shares(verdicts), "", *by_criterion(verdicts), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
