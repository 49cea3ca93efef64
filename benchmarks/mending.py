"""How many spoilt texts code mends, and how many of them wrongly: python -m benchmarks.mending DATA_FOLDER"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.checks import rows
from benchmarks.made_up_letters import Letter, letter
from reviewloop import library
from reviewloop.engine.reading.amounts import read_amounts, restyle_amount
from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reading.times import read_times
from reviewloop.engine.rubrics.rubric_file import parse_rubric


def outcome(spoilt: Letter) -> str:
    """The rubrics have no writer, so whatever is released took no call."""
    run = library.run(spoilt.rubric, spoilt.input, spoilt.wrong)
    if len(run.rounds) == 1:
        return "not caught" if run.output else "left"
    same = _facts(run.rounds[-1].draft, spoilt) == _facts(spoilt.right, spoilt)
    return "mended wrongly" if not same else "mended" if run.output else "mended, and held for another reason"


def _facts(text: str, about: Letter) -> list[Any]:
    locale = get_locale(about.rubric.locale)
    return [
        [(one.value, one.currencies) for one in read_amounts(text, locale)],
        [(one.year, one.month, one.day, one.weekday) for one in read_dates(text, locale)],
        [one.readings for one in read_times(text, locale)],
    ]


def retail(folder: Path, *, told: bool) -> Iterator[Letter]:
    """Each amount of each reply is changed in turn. If `told`, the rubric knows it as the total."""
    criteria: list[Any] = [
        {"id": "a", "check": "amounts_grounded", "sources": "tool_results", "derived": True}
    ]
    criteria += [{"id": "b", "check": "states_amount", "value": "total"}] * told
    rubric = parse_rubric(json.dumps({"slug": "a", "loop": {"mend": True}, "criteria": criteria}))
    chance = Random(1)
    locale = get_locale(rubric.locale)
    for row in rows(folder / "retail_replies.jsonl"):
        text = row["draft"]
        for one in read_amounts(text, locale):
            wrong = restyle_amount(one, one.value + Decimal(chance.randint(1, 5000)) / 100, locale)
            input = row["input"] | {"total": float(one.value)}
            yield Letter(rubric, input, text, text[: one.start] + wrong + text[one.end :])


if __name__ == "__main__":
    print("Made-up letters:", Counter(outcome(letter(seed)) for seed in range(1000)))
    for told in (False, True):
        print(f"Retail replies, told={told}:", Counter(map(outcome, retail(Path(sys.argv[1]), told=told))))
