"""Large sources: the time that they get, and what is kept of them from turn to turn."""

import json
import threading
from datetime import date
from decimal import Decimal
from itertools import count

import pytest
from cachetools import TTLCache

from reviewloop.engine.errors import BadInput
from reviewloop.engine.grounding import kept, known_numbers, sources, wording
from reviewloop.engine.requests import item
from reviewloop.engine.requests.attachments import PLAIN_TEXT, Attachment
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews import review
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from tests.support.invoice import marks, result_of

CHECKS = [f"{kind}_grounded" for kind in ("amounts", "numbers", "dates", "quotes")] + ["no_pii"]
NUMBERS = {"check": "numbers_grounded", "sources": "tool_results"}
ROWS = [
    {"total": 100.5 + n, "due": "2027-03-14", "note": "paid in full", "mail": f"c{n}@example.com"}
    for n in range(40)
]
TABLE = "\n".join("| ${total} | {due} | {note} | {mail} |".format(**row) for row in ROWS)
RIGHT = 'The $107.50 of March 14, 2027 is "paid in full", says c7@example.com.'
WRONG = 'The $907.50 of March 15, 2027 is "not paid", says x@example.com.'


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Of an empty cache."""
    now = [0]
    entries = TTLCache(kept.MAX_BYTES, kept.KEPT_SECONDS, lambda: now[0], kept._entries.getsizeof)
    monkeypatch.setattr(kept, "_entries", entries)
    return now


@pytest.fixture
def reads(monkeypatch):
    """The first argument of each call to a reader."""
    seen = []

    def watch(module, name):
        reader = getattr(module, name)
        monkeypatch.setattr(module, name, lambda text, *rest: seen.append(text) or reader(text, *rest))

    watch(sources, "amounts_in")
    watch(sources, "dates_in")
    watch(known_numbers, "figures_in_prose")
    watch(wording, "spans_of")
    return seen


def turn(draft, *tool_results):
    criteria = [{"id": check, "check": check, "sources": "tool_results"} for check in CHECKS]
    rubric = parse_rubric(json.dumps({"slug": "turn", "criteria": criteria}))
    said = [{"role": "assistant", "text": "It may be $907.50."}]
    input = json.loads(json.dumps({"messages": said, "tool_results": tool_results}))
    return review.check_draft(Facts.to_check(rubric, Subject.new(input, date(2027, 3, 1))), draft).results


@pytest.mark.parametrize("large", [TABLE, ROWS], ids=["text", "rows"])
def test_a_later_turn_reads_only_what_is_new(large, reads):
    first = turn(RIGHT, large)
    assert {result.outcome for result in first} == {"passed"}
    reads.clear()
    assert turn(RIGHT, large, "Nothing more.") == first
    assert {result.outcome for result in turn(WRONG, large, "Nothing more.")} == {"failed"}
    assert set(reads) == {"Nothing more."}


def test_what_one_turn_added_does_not_ground_another():
    assert turn("It is $907.50.", TABLE, "$907.50")[0].outcome == "passed"
    assert turn("It is $907.50.", TABLE)[0].outcome == "failed"


def test_evidence_names_the_place_in_its_own_input():
    assert turn(RIGHT, ROWS)[0].evidence[0].source == "tool_results.0.7.total"
    assert turn(RIGHT, "Hello.", ROWS)[0].evidence[0].source == "tool_results.1.7.total"
    assert turn(RIGHT, TABLE)[0].evidence[0].source == "tool_results.0"
    assert turn(RIGHT, "Hello.", TABLE)[0].evidence[0].source == "tool_results.1"


def test_a_reading_serves_only_the_same_values_in_the_same_locale():
    def found(value, draft, locale):
        return marks(NUMBERS, draft, {"tool_results": [[TABLE, value]]}, locale=locale)

    assert found("1.859", "1859", "de") == []
    assert found("1.859", "1859", "en") == ["1859"]
    assert found(1.859, "1859", "de") == ["1859"]
    assert found("1.858", "1859", "de") == ["1859"]


def test_a_file_name_may_be_repeated_though_it_grounds_nothing():
    criteria = [{"id": check, "check": check, "sources": "files"} for check in ("no_pii", "numbers_grounded")]
    rubric = parse_rubric(json.dumps({"slug": "file", "criteria": criteria}))
    file = Attachment("212-555-0187", PLAIN_TEXT, "Hello.", 1, bytes)
    facts = Facts.to_check(rubric, Subject.new({}, date(2027, 3, 1), [file]))
    results = review.check_draft(facts, "Call 212-555-0187.").results
    assert [result.outcome for result in results] == ["passed", "failed"]


def test_a_small_source_is_not_kept():
    turn(RIGHT, ROWS[7])
    assert not kept._entries


def test_a_source_is_not_read_for_a_draft_with_nothing_to_look_up(reads):
    turn("Thank you.", TABLE)
    assert not reads
    assert not kept._entries


def test_a_reading_larger_than_the_cache_is_used_but_not_kept():
    assert kept.kept("key", lambda: "reading", lambda _: kept.MAX_BYTES + 1) == "reading"
    assert not kept._entries


def test_an_idle_process_drops_its_readings_within_ten_minutes(clock, monkeypatch):
    swept = threading.Event()
    monkeypatch.setattr(kept, "_SWEEPER", "this test's sweeper")
    last_sweep = 600 - kept.SWEEP_SECONDS

    def expire(time=None):
        if TTLCache.expire(kept._entries, time):
            swept.set()

    monkeypatch.setattr(kept._entries, "expire", expire)
    monkeypatch.setattr(kept, "SWEEP_SECONDS", 0.001)
    kept.kept("key", lambda: "words", len)
    clock[0] = last_sweep
    assert swept.wait(10)


@pytest.mark.parametrize(
    ("characters", "note"), [(10, "3 seconds"), (50_000, "8 seconds"), (2_000_000, None)]
)
def test_the_limit_on_time_grows_with_the_input(characters, note, monkeypatch):
    monkeypatch.setattr(review, "monotonic", count(step=100).__next__)
    monkeypatch.setattr(review, "thread_time", count(step=100).__next__)
    result = result_of({"check": "no_pii"}, "Hello.", {"text": "x" * characters})
    assert result.note == (f"the checks before it took the review's {note}" if note else "")


def nested(depth):
    return {"a": json.loads("[" * (depth - 1) + "]" * (depth - 1))}


@pytest.mark.parametrize(
    ("value", "error"),
    [
        ({"a": ["x\0"]}, r"U\+0000"),
        ({"\ud800": 1}, r"U\+D800"),
        ({"a": [float("-inf")]}, "-inf, which is not a number"),
        ({"a": Decimal("sNaN")}, "sNaN, which is not a number"),
        (nested(51), "nested more than 50"),
    ],
)
def test_a_faulty_object_is_refused(value, error):
    with pytest.raises(BadInput, match=error):
        item.require_object("input", value)


def test_text_that_only_looks_faulty_is_accepted():
    item.require_object("input", {"a": ["NaN", "Infinity", r"\u0000"]})


def test_a_sound_object_is_not_walked(monkeypatch):
    monkeypatch.delattr(item, "_require_json")
    item.require_object("input", {"rows": ROWS, "name": "Müller 😀", **nested(50)})
