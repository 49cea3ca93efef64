"""Real answers, cut into a model's pieces, go through the gate of a live stream.

python -m benchmarks.sentences DATA_FOLDER
"""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from statistics import median

from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.engine.streaming.gate import SentenceGate

RUBRIC = parse_rubric("""\
slug: answers
format: markdown
criteria:
  - {id: amounts, check: amounts_grounded, sources: source}
  - {id: numbers, check: numbers_grounded, sources: source}
  - {id: names, check: names_grounded, sources: source}
  - {id: quotes, check: quotes_grounded, sources: source}
  - {id: chatter, check: no_chatter}
""")
_PIECE = re.compile(r"\s?(?:\w{1,4}|[^\w\s]|\s)")


def main(data: Path) -> None:
    counts: Counter[str] = Counter()
    first_after, shares = [], []
    for line in (data / "answers.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        subject = replace(Subject.new({"source": row["source"]}, date.today()), is_interim=True)
        facts = Facts.to_check(RUBRIC, subject)
        for text in (answer["text"].strip() for answer in row["answers"]):
            failed = check_draft(facts, text).blocked_by(Outcome.FAILED)
            starts = [one.start for result in failed for one in result.findings if one.start is not None]
            gate = SentenceGate(facts)
            first_at, failed_on_the_way = None, False
            for piece in _PIECE.finditer(text):
                if gate.has_new_sentence(text[: piece.end()]):
                    if gate.release(text[: piece.end()]):
                        first_at = first_at or piece.end()
                    failed_on_the_way |= bool(gate.failing)
            counts["answers"] += 1
            counts["failing"] += bool(failed)
            counts["with words of a finding sent"] += any(start < len(gate.sent) for start in starts)
            counts["passing, but with a start that failed"] += failed_on_the_way and not failed
            if not failed and len(spans := sentences(text)) > 1:
                shares.append(len(gate.sent) / len(text))
                first_after.append((first_at or len(text)) - spans[0][1])
    print(", ".join(f"{count:,} {what}" for what, count in counts.items()))
    print(f"Of a passing answer with several sentences, {median(shares):.0%} is out before its end (median).")
    late = sum(after > 20 for after in first_after) / len(first_after)
    print(
        f"The first goes {median(first_after):.0f} characters after its end, and later than 20 in {late:.0%}."
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
