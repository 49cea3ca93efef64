"""Checks read what the reader sees, and their offsets point into the draft as written."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewloop import library
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.runs.display.markup import Marks
from reviewloop.runs.display.preview import preview
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.vetting import vetted_rubric
from tests.support.invoice import LINK, marks, result_of

FORBIDS = {"check": "forbids", "phrases": ["refund"]}
STATES = {"check": "states_amount", "value": "120"}
FORMATS = ["text", "markdown", "html", "json"]


def source(*criteria, **keys):
    listed = [{"id": f"c{at}", **one} for at, one in enumerate(criteria)]
    return json.dumps({"slug": "one", "criteria": listed, **keys})


def draft_of(text, format):
    return Draft(
        text, Facts.to_check(parse_rubric(source(FORBIDS, format=format)), Subject.new({}, date.today()))
    )


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    "word", ["re\u200bfund", "re\xadfund", "ｒｅｆｕｎｄ", "𝐫𝐞𝐟𝐮𝐧𝐝", "r\u034fefu\u2060nd"]
)
@pytest.mark.parametrize("check", [FORBIDS, {"check": "regex", "pattern": r"\brefund\b", "max": 0}])
def test_odd_characters_hide_nothing(check, word, format):
    assert marks(check, f'"A {word} now"', format=format) == [word]


@pytest.mark.parametrize(
    ("format", "draft", "found"),
    [
        ("text", "A **re**fund", "re**fund"),
        ("markdown", "> - A **re**fund", "re**fund"),
        ("markdown", "| a |\n|---|\n| [re](https://a.example/x)fund |", "re](https://a.example/x)fund"),
        ("markdown", "Hi\n\n[//]: # (no refund)", "refund"),
        ("markdown", "```\nrefund\n```", "refund"),
        ("html", "<p>re<b>fu</b>nd</p>", "re<b>fu</b>nd"),
        ("html", "&#114;efund", "&#114;efund"),
        ("html", "re<!-- x -->fund", "re<!-- x -->fund"),
        ("html", "re<span hidden>x</span>fund", "re<span hidden>x</span>fund"),
        ("html", "<p>Hi</p><!-- no refund -->", "refund"),
        ("html", '<p>Hi</p><img alt="a refund">', "refund"),
        ("html", "<p>Hi</p><!-- never closed: refund", "refund"),
        ("json", '{"say": "\\u0072efund"}', "\\u0072efund"),
    ],
)
def test_markup_hides_nothing(format, draft, found):
    assert marks(FORBIDS, draft, format=format) == [found]


@pytest.mark.parametrize(
    "hiding",
    [
        "<!-- {} -->",
        "<span hidden>{}</span>",
        '<div style="color: red; DISPLAY: none"><b>{}</b></div>',
        '<span style="font-size:0">{}</span>',
        '<style>.pre {{ display: none }}</style><p class="a pre">{}</p>',
        '<span style="display:/**/n\\6f ne">{}</span>',
        '<span style="opacity: .0 !important">{}</span>',
        '<style>/* mail */#a,b {{ quotes: "}}"; display: none }}</style><p id="a">{}</p>',
        '<img alt="{}">',
        "<title>{}</title>",
    ],
)
@pytest.mark.parametrize("format", ["html", "markdown"])
@pytest.mark.parametrize(
    ("check", "words"),
    [
        (STATES, "total $120"),
        ({"check": "contains", "phrases": ["thank you"]}, "thank you"),
        ({"check": "regex", "pattern": "thank"}, "thank you"),
    ],
)
def test_what_is_hidden_satisfies_nothing(check, words, format, hiding):
    assert marks(check, f"<p>You owe $140.</p>\n{hiding.format(words)}", format=format)
    assert marks(check, f"<p>You owe $140.</p>\n<p>{words}</p>", format=format) == []


@pytest.mark.parametrize(
    "check", [{"check": "links", "required": "link"}, {"check": "contains", "value": "link"}]
)
def test_a_link_counts_only_where_it_can_be_followed(check):
    anchor = f'<a href="{LINK}">Pay</a>'
    assert marks(check, anchor, {"link": LINK}, format="html") == []
    assert marks(check, f"Hi <!-- {anchor} -->", {"link": LINK}, format="html") == [None]


@pytest.mark.parametrize(
    "css",
    [
        "@media print { p { display: none } }",
        "/* p { display: none } */",
        "p[hidden] { display: none }",
        "p { background-color: transparent; opacity: 0.5 }",
        "p { width: " + "9" * 5000 + "px }",
        "(" * 5000 + ")" * 5000 + "{ display: none }",
    ],
    ids=range(6),
)
def test_css_that_hides_nothing_on_a_screen(css):
    assert marks(STATES, f"<style>{css}</style><p>$120</p>", format="html") == []


@pytest.mark.parametrize(
    ("html", "shows"),
    [
        ('<p style="color: white">{}</p>', False),
        ('<div style="color: #FEFEFE; background: #fff"><p><b>{}</b></p></div>', False),
        ('<td bgcolor="003366"><font color="#036">{}</font></td>', False),
        ('<p style="color: rgb(0 0 0 / 1%)">{}</p>', False),
        ("<style>.a { color: hsl(0, 0%, 100%) } p { color: red }</style><p class=a>{}</p>", False),
        ('<style>p { color: #fff !important }</style><p style="color: red">{}</p>', False),
        ('<p style="color: #999">{}</p>', True),
        ('<div style="color: #fff"><p style="color: #000">{}</p></div>', True),
        ('<div style="color: #fff"><b style="color: red">thank</b> <a href="/">you</a></div>', True),
        ('<td bgcolor="#036"><a style="color: #fff; background: none">{}</a></td>', True),
        ('<td background="a.png" style="color: #fff">{}</td>', True),
        ('<p style="color: #fff; background: #fff url(a.png)">{}</p>', True),
        ('<p style="color: #fff; background: linear-gradient(red, blue)">{}</p>', True),
        ('<p style="color: #fff; background-color: var(--brand)">{}</p>', True),
        ('<img src="a.png"><p style="color: #fff; position: absolute">{}</p>', True),
        ("<style>.top p { color: #fff }</style><p>{}</p>", True),
        ("<style>.top>p { background: #000 } p { color: #fff }</style><div class=top><p>{}</p></div>", True),
        ('<style>@media screen { p { background: #000 } }</style><p style="color: #fff">{}</p>', True),
        ('<p style="color: hsl(1e999 1% 1%); background: lab(1 1 1)">{}</p>', True),
    ],
)
def test_text_shows_unless_it_has_the_colour_of_its_background(html, shows):
    draft = f"<p>Hello</p>{html.replace('{}', 'thank you')}"
    assert marks({"check": "contains", "phrases": ["thank you"]}, draft, format="html") == [None] * (
        not shows
    )


def test_html_reads_as_it_shows():
    html = {"format": "html"}
    assert marks(STATES, "<p>&#36;120</p>", **html) == []
    assert marks(STATES, "<td>2</td><td>120 USD</td>", **html) == []
    assert marks(STATES, '<div style="font-size:0"><p style="font-size:14px">$120</p></div>', **html) == []
    assert marks({"check": "contains", "phrases": ["free shipping"]}, "<b>free</b>\n shipping", **html) == []
    assert marks({"check": "length", "max": 2}, '<p class="a b c">One two</p><!-- three -->', **html) == []
    gaps, outlook = {"check": "no_placeholders"}, "<!--[if mso]><table><![endif]--><![if !mso]>Hi<![endif]>"
    assert marks(gaps, f"<style>p {{color}}</style>{outlook}", **html) == []
    assert marks(gaps, "<p>Pay at <insert link></p>", **html) == ["<insert link>"]
    assert result_of(FORBIDS, "<p> </p><!-- all hidden -->", **html).criterion == "_incomplete"


@pytest.mark.parametrize(
    ("format", "draft", "mended"),
    [
        ("html", "<p>Total: $<b>140</b></p>", "<p>Total: $<b>120</b></p>"),
        ("html", "<p>Total: &#36;140</p>", "<p>Total: $120</p>"),
        ("markdown", "Total: **$140**", "Total: **$120**"),
        ("text", "Total: ＄１４０", "Total: $120"),
    ],
)
def test_a_replacement_leaves_the_markup_whole(format, draft, mended):
    [found] = result_of(STATES, draft, format=format).findings
    assert draft[: found.start] + found.replacement + draft[found.end :] == mended


def test_patterns_still_see_what_they_name():
    assert marks({"check": "regex", "pattern": "[\u200b，]", "max": 0}, "a\u200bb，c") == ["\u200b", "，"]
    assert marks({"check": "forbids", "phrases": ["，"]}, "a, b") == []
    sections = {"check": "each_section", "starts": "^## ", "requires": ["Undo: `.+`"]}
    assert marks(sections, "## A\nUndo: `x`\n\n## B\n<!-- Undo: `y` -->", format="markdown") == ["## B"]


def test_a_plug_in_gets_the_draft_as_seen_and_its_offsets_are_carried_back():
    class Shouts(library.Check):
        def find(self, draft, facts):
            at = draft.text.index("!")
            yield library.Finding(draft.text, start=at, end=at + 1)

    def found(text, format):
        rules = parse_rubric(source(FORBIDS, format=format))
        rules = rules.model_copy(
            update={"criteria": [rules.criteria[0].model_copy(update={"check": Shouts()})]}
        )
        [finding] = check_draft(Facts.to_check(rules, Subject.new({}, date.today())), text).findings
        return finding.detail, finding.start

    assert found("a\u200b!", "text") == ("a!", 2)
    assert found("<b>a</b>!", "html") == ("a!", 8)


def test_json_with_a_key_twice_fails():
    [finding] = result_of({"check": "json"}, '{"a": 1, "b": {"a": 1}, "a": 2}').findings
    assert '"a" appears twice' in finding.detail


def test_a_check_that_found_nothing_to_look_at_says_so():
    grounded, given = {"check": "amounts_grounded", "sources": "text"}, {"text": "Total $120.00"}
    idle, busy = (result_of(grounded, draft, given) for draft in ('{"total": 999}', "It is $120."))
    assert (idle.examined, idle.nothing_to_check, busy.examined, busy.nothing_to_check) == (0, True, 1, False)
    assert result_of(FORBIDS, "Hi").examined is None


def test_conditions_see_the_draft_even_if_the_input_has_that_name():
    rules = parse_rubric(source({"check": "json"}, review={"hold_when": "data.amount > 100"}))
    drafts = ['{"amount": 5}', '{"amount": 250}', "{}"]
    assert [library.evaluate(rules, {}, draft).releasable for draft in drafts] == [True, False, False]
    assert not library.evaluate(rules, {"data": {"amount": 5}}, drafts[1]).releasable
    assert result_of(FORBIDS | {"when": "len(draft) > 10"}, "refund").outcome == "skipped"


CLOSED = {"check": "json", "schema": {"properties": {"amount": {}}, "additionalProperties": False}}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (source(CLOSED, review={"hold_when": "data.amuont > 1"}), 'no "amuont".*amount'),
        (source(CLOSED, format="json", values={"x": "data.amount"}), "`data` is the draft"),
        (
            source({"check": "json", "schema": {"items": {"$ref": "#/$defs/gone"}}}),
            r"refers to #/\$defs/gone",
        ),
    ],
)
def test_what_cannot_exist_is_refused_at_import_and_still_opens_if_published(text, fault):
    with pytest.raises(BadInput, match=fault):
        vetted_rubric(text, Prices())
    assert parse_rubric(text).slug == "one"


MARKUP = "<p> </p> <b> <!-- --> <![ <a href=' \" > < & &amp; &#36; ** * ` ``` [ ]( ) \\ | - # 1. <script>"
PIECES = MARKUP.split()
noise = st.lists(
    st.sampled_from([*PIECES, " ", "\n", "\r\n", "\n\n", "\t", "word", "ﬁ", "\u200b"]), max_size=25
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(noise, noise, st.sampled_from(FORMATS))
def test_a_word_is_found_in_its_place_whatever_stands_around_it(before, after, format):
    text = f"{''.join(before)} refund {''.join(after)}"
    draft = draft_of(text, format)
    for reading in filter(None, [*draft.spellings, draft.hidden]):
        start, end = reading.as_written(0, len(reading.text))
        assert 0 <= start <= end <= len(text)
    if (at := draft.seen.text.find("refund")) >= 0:
        assert "refund" in text[slice(*draft.seen.as_written(at, at + 6))]
    if draft.html:
        assert "<script" not in preview(draft.html, Marks([]))
