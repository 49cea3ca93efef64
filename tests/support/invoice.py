"""The order, the drafts and the rubrics that most tests use."""

import json
from datetime import date

from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric

LINK = "https://pay.example.com/i/1042"
ORDER = {
    "items": [{"name": "candle set", "qty": 3, "unit_price": 40}],
    "due_date": "2027-03-14",
    "link": LINK,
}
RIGHT = f"Your 3 candle sets at $40 come to $120, due March 14, 2027. Pay at {LINK}"
WRONG_TOTAL = RIGHT.replace("$120", "$140")
NO_DATE = RIGHT.replace(", due March 14, 2027", "")
WRONG_TOTAL_NO_DATE = NO_DATE.replace("$120", "$140")

CHECKS = [
    {"id": "total", "check": "states_amount", "value": "total"},
    {"id": "due_date", "check": "states_date", "value": "due_date"},
    {"id": "pay_link", "check": "contains", "value": "link"},
    {"id": "no_discount", "check": "forbids", "phrases": ["discount"], "on_fail": "escalate"},
]
TONE = {"id": "tone", "judge": "The email is warm."}
WRITER = {"instructions": "Write an invoice email."}


def source(*more_criteria, **keys):
    rubric = {
        "slug": "invoice",
        "name": "Invoice",
        "values": {"total": "sum([i.qty * i.unit_price for i in items])"},
        "criteria": [*CHECKS, *more_criteria],
    }
    return json.dumps(rubric | keys, indent=1)


def rubric(*more_criteria, **keys):
    return parse_rubric(source(*more_criteria, **keys))


def result_of(criterion, draft, input=None, **keys):
    """How one criterion fares on a draft."""
    rules = parse_rubric(json.dumps({"slug": "one", "criteria": [{"id": "it", **criterion}], **keys}))
    return check_draft(Facts.to_check(rules, Subject.new(input or {}, date(2027, 3, 1))), draft).results[0]


def marks(criterion, draft, input=None, **keys):
    """The words that each finding points at; None for a finding about something absent."""
    result = result_of(criterion, draft, input, **keys)
    assert result.outcome != "errored", result.note
    return [None if f.start is None else draft[f.start : f.end] for f in result.findings]
