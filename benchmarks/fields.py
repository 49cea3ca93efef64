"""`fields_grounded` on real invoices: python -m benchmarks.fields FOLDER

The folder has each NAME.pdf with its true fields in NAME.json, as invoice2data's tests/compare does.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from reviewloop import library
from reviewloop.engine.data.fields import Field, Fields
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runtime.documents.local_attachments import attachment_at

RUBRIC = parse_rubric("{slug: a, format: json, criteria: [{id: a, check: fields_grounded, sources: files}]}")
CURRENCIES = ("USD", "EUR", "INR", "CAD", "CHF")


def changed(field: Field, written: str) -> Iterator[str]:
    """Another currency; each digit in turn, one higher; or else another last letter."""
    digits = [at for at, character in enumerate(written) if character.isdigit()]
    if field.value in CURRENCIES:
        yield from (f'"{other}"' for other in CURRENCIES if other != field.value)
    elif digits and "\\" not in written:
        yield from (f"{written[:at]}{int(written[at]) % 9 + 1}{written[at + 1 :]}" for at in digits)
    else:
        yield json.dumps(field.value.strip()[:-1] + "q")


def main(folder: str) -> None:
    counts = Counter[str]()
    for pdf in sorted(Path(folder).glob("*.pdf")):
        [truth] = json.loads(pdf.with_suffix(".json").read_text(encoding="utf-8"))
        truth.pop("desc", None)  # composed by invoice2data, and not on the page
        text = json.dumps(truth, ensure_ascii=False)
        files = [attachment_at(pdf)]
        flagged = {finding.field for finding in library.evaluate(RUBRIC, {}, text, files=files).findings}
        for field in Fields(text).values:
            counts["true, flagged" if field.name in flagged else "true, accepted"] += 1
            if field.name in flagged:
                continue
            for wrong in changed(field, text[field.start : field.end]):
                review = library.evaluate(
                    RUBRIC, {}, text[: field.start] + wrong + text[field.end :], files=files
                )
                caught = any(finding.field == field.name for finding in review.findings)
                counts["changed, caught" if caught else "changed, missed"] += 1
                if not caught:
                    print("missed", pdf.name, field.name, field.value, wrong)
    print(dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
