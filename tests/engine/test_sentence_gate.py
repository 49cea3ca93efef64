"""However a text is cut into pieces, all that the gate has let out passes, and no later piece faults it."""

import json
import os
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric, require_no_dead_ends
from reviewloop.engine.streaming import gate as gate_module
from reviewloop.engine.streaming.continuation import Continuation
from reviewloop.engine.streaming.gate import SentenceGate

TEXTS = int(os.environ.get("GATE_TEXTS", 120))
SOURCE = 'Express is $120, or $12.50 on March 14, 2027. The terms say "Returns are free. Keep the box".'
CRITERIA = [
    {"id": "amounts", "check": "amounts_grounded", "sources": "source"},
    {"id": "dates", "check": "dates_grounded", "sources": "source"},
    {"id": "quotes", "check": "quotes_grounded", "sources": "source"},
    {"id": "words", "check": "forbids", "phrases": ["free shipping", "voucher", "No. Never"]},
    {"id": "promise", "check": "regex", "pattern": r"refund[^\n]*guaranteed", "max": 0},
    {"id": "links", "check": "links", "allowed_hosts": ["shop.example"]},
    {"id": "gaps", "check": "no_placeholders"},
    {"id": "chatter", "check": "no_chatter"},
    {"id": "secrets", "check": "no_secrets"},
    {"id": "topic", "check": "contains", "phrases": ["never said"]},
]
SOUND = [
    *("Express is $120.", "It is $12.50, or so.", "It comes on March 14, 2027.", "Thanks, Dr. Lee!"),
    *(
        "See https://shop.example/a.",
        "[Read this. Then pay](https://shop.example/b).",
        "**Note. This is bold.**",
    ),
    *('It says "Returns are free. Keep the box".', "- One item\n- Another item\n", "# A heading\n", "好的。"),
]
# Each would begin soundly, were it cut at a full stop or a line break within it.
FAULTY = [
    *(
        "It is $120.50 now.",
        "You get free\n\nshipping today.",
        "- It is free\n**shipping** too.",
        "No. Never.",
    ),
    *("[Read this. Then pay](https://evil.example/b).", "See https://shop.example.evil.example/a."),
    *('It says "Returns are free. Keep the change".', "Dear [Your name. In full], hello."),
    *("A refund is due. It is guaranteed.", "The password:\n\nhunter2hunter2 is yours."),
    "Hello.\n\nI fixed the total to $12.50 as requested. That is all.",
]
ONLY_IN_MARKDOWN = [
    "It is <b>free</b>\n\nshipping.",
    "A vou<!-- Fine. Fine. -->cher.",
    "A vou**cher. Take it** now.",
    "A vou<b title='a. B'>cher</b>.",
]


def facts_for(format="text", criteria=CRITERIA, **keys):
    rubric = parse_rubric(json.dumps({"slug": "s", "format": format, "criteria": criteria} | keys))
    subject = replace(Subject.new({"source": SOURCE}, date(2027, 1, 1)), is_interim=True)
    return Facts.to_check(rubric, subject)


def cut(text, chance):
    """Into single characters, tokens or whole paragraphs."""
    longest, at = chance.choice([1, 5, 30, 300]), 0
    while at < len(text):
        at += chance.randint(1, longest)
        yield text[:at]


def let_out(gate, growing):
    """What has gone out after each piece."""
    for text in growing:
        if gate.has_new_sentence(text) and gate.release(text):
            yield gate.sent


def search(texts=TEXTS):
    for seed in range(texts):
        chance = Random(seed)
        format = chance.choice(["text", "markdown"])
        facts = facts_for(format)
        parts = chance.choices(SOUND, k=chance.randint(1, 4))
        faulty = FAULTY + ONLY_IN_MARKDOWN * (format == "markdown")
        parts.insert(chance.randint(0, len(parts)), faulty[seed % len(faulty)])
        text = "".join(part + chance.choice([" ", " ", "\n", "\n\n"]) for part in parts)
        faults = [
            one for result in check_draft(facts, text).blocked_by(Outcome.FAILED) for one in result.findings
        ]
        for sent in let_out(SentenceGate(facts), cut(text, chance)):
            assert text.startswith(sent), seed
            assert not any(result.blocks for result in check_draft(facts, sent).results), f"{seed}: it fails"
            assert all(len(sent) <= fault.start for fault in faults), f"{seed}: part of a fault went out"


def test_all_that_has_gone_out_passes_at_every_moment_and_holds_no_part_of_a_later_fault():
    search()


@pytest.mark.parametrize(
    ("name", "stand_in"),
    [
        ("Review.passed", True),
        ("sentence_ends", lambda text, _: [at + 1 for at, mark in enumerate(text) if mark == "."]),
        ("ends_with_a_stop", lambda text: True),
        ("leaves_something_open", lambda *_: False),
        ("SentenceGate._may_be_under_way", lambda *_: False),
    ],
)
def test_the_search_fails_without(name, stand_in, monkeypatch):
    monkeypatch.setattr(f"{gate_module.__name__}.{name}", stand_in)
    with pytest.raises(AssertionError):
        search(400)


@pytest.mark.parametrize("format", ["text", "markdown"])
@pytest.mark.parametrize("sound", SOUND)
def test_a_sound_sentence_goes_out_once_the_next_one_has(sound, format):
    text = f"{sound} Here is more. And"
    growing = (text[:end] for end in range(1, len(text) + 1))
    assert [*let_out(SentenceGate(facts_for(format)), growing)][-1] == f"{sound} Here is more."


def test_a_sentence_needs_only_the_space_after_it_and_those_before_a_fault_go_out():
    gate = SentenceGate(facts_for())
    assert [gate.release(text) for text in ("It is $120.", "It is $120. ")] == ["", "It is $120."]
    assert gate.release("It is $120. Good. It is $5. Fine. ") == " Good."
    assert gate.failing == "It is $120. Good. It is $5. Fine."


def test_an_assent_waits_to_see_whether_it_begins_a_preamble():
    gate = SentenceGate(facts_for())
    assert [gate.release(text) for text in ("Sure! ", "Sure! Here is the reply:\n\nIt is $120. ")] == ["", ""]
    assert SentenceGate(facts_for()).release("Sure!\nIt is $120. ") == "Sure!\nIt is $120."


def test_a_limit_on_the_whole_text_stops_it_at_that_limit():
    gate = SentenceGate(facts_for(criteria=[{"id": "short", "check": "length", "max": 5}]))
    assert gate.release("One two. Three four. Five six. Seven. ") == "One two. Three four."


@pytest.mark.parametrize(
    "keys",
    [
        {"review": {"hold_when": "len(source) > 0"}},
        {"criteria": [{"id": "x", "check": "no_secrets", "when": "len(source) == 0"}]},
        {"criteria": [{"id": "x", "check": "forbids", "value": "missing"}]},
    ],
)
def test_nothing_goes_out_that_would_wait_for_a_person_anyway(keys):
    assert SentenceGate(facts_for(**keys)).release("Hello there. ") == ""


@pytest.mark.parametrize("piece", ["This is one more sentence. ", "and on "])
def test_the_work_is_linear_in_the_length(piece, monkeypatch):
    """At a model's pace, on a clock of the test's own."""
    read, ends = [], gate_module.sentence_ends
    passed = check_draft(facts_for(), "Fine.")
    monkeypatch.setattr(gate_module, "check_draft", lambda facts, text: read.append(len(text)) or passed)
    monkeypatch.setattr(
        gate_module, "sentence_ends", lambda text, _: read.append(len(text)) or ends(text, "en")
    )

    def work_for(length):
        read.clear()
        gate, read_at = SentenceGate(facts_for(criteria=CRITERIA[:1])), 0
        for count in range(1, length // len(piece)):
            text, now = piece * count, count * len(piece) / 1000
            if now >= read_at + gate.rest_s(len(text)):
                read_at = now
                if gate.has_new_sentence(text):
                    gate.release(text)
        return sum(read) / length

    assert work_for(24_000) < 1.2 * work_for(6_000)


@pytest.mark.parametrize(
    ("written", "whole"),
    [
        ("It is $12.", "Hello. Welcome.\n\nIt is $12."),
        ("Hello. Welcome. It is $12. Hello.", "Hello. Welcome.\n\nIt is $12. Hello."),
        ("Welcome.\nIt is $12.", "Hello. Welcome.\nIt is $12."),
        ("**Hello!** WELCOME. It is $12.", "Hello. Welcome.\n\nIt is $12."),
        ("Welcome back.", "Hello. Welcome.\n\nWelcome back."),
        ("Hello. Welcome.", "Hello. Welcome."),
    ],
)
def test_a_continuation_repeats_nothing_and_only_ever_grows(written, whole):
    continuation = Continuation("Hello. Welcome.", "Hello. Welcome.\n\nIt is $5.")
    assert all(whole.startswith(continuation.joined(written[:end])) for end in range(len(written) + 1))
    assert continuation.joined(written, is_whole=True) == whole


@pytest.mark.parametrize(
    ("criterion", "keys", "why"),
    [
        ({"judge": "Warm"}, {}, '"x" asks the judge'),
        ({"check": "command", "name": "lint"}, {}, '"x" is a slow check'),
        ({"check": "expression", "that": "1 < 2"}, {}, '"x" is an expression'),
        ({"check": "no_secrets", "final_only": True}, {}, '"x" is `final_only`'),
        ({"check": "no_secrets", "when": "len(draft) > 9"}, {}, '"x" has a `when` that reads the draft'),
        ({"check": "no_secrets"}, {"review": {"hold_when": "'a' in draft"}}, "hold_when` reads the draft"),
    ],
)
def test_a_rubric_that_needs_the_whole_text_is_refused_by_name(criterion, keys, why):
    def vet(criterion, keys):
        gateway = {"models": ["*"], "stream": "sentences"}
        text = json.dumps({"slug": "s", "gateway": gateway, "criteria": [CRITERIA[0], criterion]} | keys)
        require_no_dead_ends(parse_rubric(text), text)

    with pytest.raises(BadInput, match=f"gateway.stream: .*{why}"):
        vet({"id": "x"} | criterion, keys)
    vet({"id": "x", "severity": "warning"} | criterion, {})
