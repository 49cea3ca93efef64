"""What the desk shows and offers while a text is mended."""

import html
import json
import re
import sys

import pytest

from escalations.models import Decision, SavedEdit
from reviewloop.engine.data.shapes import Shape
from reviewloop.runs.display.plain import plain_error
from tests.support.invoice import RIGHT, TONE, WRONG_TOTAL, result_of
from tests.support.model_server import verdict
from tests.support.people import finished, publish, skip_waits, work

FIRST, SECOND = "We gift wrap it.", "A drone brings it."
INVENTED = f"{FIRST} {SECOND} {RIGHT}"
FINDS_BOTH = """
import json, re, sys
draft = json.load(sys.stdin)["draft"]
found = re.finditer("gift wrap|drone", draft)
print(json.dumps({"findings": [{"detail": "made up", "start": m.start(), "end": m.end()} for m in found]}))
"""
CLAIMS = {"id": "claims", "check": "command", "name": "claims"}


@pytest.fixture
def claims(configure):
    configure(f"[programs.claims]\ncommand = {json.dumps([sys.executable, '-Sc', FINDS_BOTH])}")


def desk_of(run):
    return run.escalations.latest("pk").get_absolute_url()


def typed(person, run, text):
    form = {"text": text, "round": 1, "window": "one", "seen": 99}
    SavedEdit.objects.all().delete()
    return person.web.post(f"{desk_of(run)}edit/", form, headers={"HX-Request": "true"}).text


def marks(page):
    return re.findall(r"<mark class[^>]*>([^<]*)</mark>", page)


def highlighted(page):
    return re.findall(r'<button id="(\w+)" class="[^"]*primary', page)


def fixes(page):
    return {words: to for to, words in re.findall(r'name="fix" value="(\w+)"[^>]*>\s*Put in (\S+)', page)}


def with_three_wrong_fields():
    rules = [
        {"id": key, "check": "expression", "that": f"data.{key} == {right}", "field": key}
        for right, key in enumerate("abc", 1)
    ]
    return finished('{"a": 0, "b": 0, "c": 0}', publish(criteria=rules, format="json"))


def test_a_fix_reaches_its_own_field_whatever_was_typed_meanwhile(operator):
    run = with_three_wrong_fields()
    fix = fixes(operator.web.get(desk_of(run)).text)["2"]
    operator.web.post(f"{desk_of(run)}edit/", {"text": '{"a": 1, "b": 7, "c": 0}', "fix": fix, "round": 1})
    assert SavedEdit.objects.get().text == '{"a": 1, "b": 2, "c": 0}'


def test_a_fix_that_no_longer_applies_changes_nothing_and_says_so(operator):
    run, edit = finished(WRONG_TOTAL), WRONG_TOTAL.replace("$140", "$150")
    fix = fixes(operator.web.get(desk_of(run)).text)["$120"]
    page = operator.web.post(f"{desk_of(run)}edit/", {"text": edit, "fix": fix, "round": 1}, follow=True)
    assert (SavedEdit.objects.get().text, "no longer applies" in page.text) == (edit, True)


def test_a_slow_finding_stays_on_the_sentence_that_was_not_edited(operator, claims):
    run = finished(INVENTED, publish(CLAIMS))
    page = typed(operator, run, INVENTED.replace(FIRST, "👍 Hello."))
    assert (marks(page), "checks pass" in page, highlighted(page)) == (["drone"], False, ["edit"])
    page = typed(operator, run, f"A van brings it. {RIGHT}")
    assert (marks(page), "The quick checks pass" in page, highlighted(page)) == (
        [],
        True,
        ["approve", "release"],
    )


def test_it_stays_after_a_release_came_back_and_does_not_decide_the_next(operator, claims):
    run = finished(WRONG_TOTAL, publish(CLAIMS))
    operator.web.post(desk_of(run), {"action": "release", "version": 1, "text": INVENTED})
    skip_waits()
    work()
    edit = INVENTED.replace(FIRST, "Hello.")
    assert marks(typed(operator, run, edit)) == ["drone"]
    version = run.escalations.get().version
    operator.web.post(desk_of(run), {"action": "release", "version": version, "text": edit})
    assert Decision.objects.get().status == "queued"


def test_it_follows_its_row(operator, claims):
    rows = [{"note": FIRST, "n": 1}, {"note": SECOND, "n": 2}]
    run = finished(json.dumps({"rows": rows}), publish(criteria=[CLAIMS], format="json"))
    page = typed(operator, run, json.dumps({"rows": rows[1:]}, indent=2))
    assert (marks(page), re.findall(r'data-about="(.*?)"', page)) == (["drone"], ["rows.0.note"])


def test_the_later_verdict_on_a_sentence_counts(operator, model):
    model.judge = [verdict(tone="drone"), verdict(tone="gift wrap")]
    run = finished(INVENTED, publish(TONE))
    operator.web.post(desk_of(run), {"action": "release", "version": 1, "text": f"Hi. {INVENTED}"})
    skip_waits()
    work()
    assert marks(typed(operator, run, f"Hello. {INVENTED}")) == ["gift wrap"]


@pytest.mark.parametrize("action", ["approve", "release"])
def test_overruling_the_judge_is_not_highlighted_and_asks_first(operator, model, action):
    model.judge = [verdict(tone="Pay")]
    run = finished(RIGHT, publish(TONE))
    page = operator.web.get(desk_of(run)).text
    assert (highlighted(page), page.count("Overrule the judge")) == (["edit"], 2)
    form = {"action": action, "version": 1, "text": RIGHT}
    assert (operator.web.post(desk_of(run), form).status_code, Decision.objects.count()) == (428, 0)
    operator.web.agree(desk_of(run), form)
    assert Decision.objects.get().overruled == ["tone"]


def test_overruling_from_a_second_tab_asks_too(operator, model):
    model.judge = [verdict(tone="Pay")]
    url = desk_of(finished(RIGHT, publish(TONE)))
    operator.web.post(url, {"action": "reject", "version": 1, "reason": "Curt"})
    assert operator.web.post(url, {"action": "approve", "version": 1}).status_code == 428
    assert Decision.objects.get().action == "reject"


def words_on(person, url):
    """With what shows on hover."""
    page = person.web.get(url).text
    return html.unescape(re.sub(r"<[^>]*>", "", page) + " ".join(re.findall(r'title="(.*?)"', page)))


def test_operators_read_labels_and_plain_words_and_admins_also_the_code(operator, admin):
    line = {"properties": {"amount": {"type": "number"}, "sku": {"pattern": "^[0-9]{4}$"}}}
    schema = {"properties": {"lines": {"items": line}, "tax": {"required": ["2024"]}}}
    criteria = [
        {"id": "few_lines", "check": "expression", "that": "len(data.lines) < 2"},
        {"id": "signed", "check": "regex", "pattern": "Yours,? truly"},
    ]
    draft = {"lines": [{"amount": 1}, {"amount": None, "sku": "x"}], "tax": {}}
    run = finished(json.dumps(draft), publish(criteria=criteria, format="json", schema=schema))
    code = ["len(data.lines)", "^[0-9]{4}$", "Yours,? truly"]
    for url in (desk_of(run), run.get_absolute_url()):
        words = words_on(operator, url)
        assert "Lines › 2 › Amount: must be a number, but is empty" in words
        assert "Tax › 2024: is missing" in words
        assert [one for one in (*code, "ines.1", "few_lines", "`") if one in words] == []
        assert all(one in words_on(admin, url) for one in code)
    assert "lines.1.amount" in [finding["field"] for finding in operator.claim()["findings"]]


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ({"review": {"hold_when": "total > 100"}}, "total > 100", "Its rule looks at: Total."),
        ({"review": {"hold_when": "total / 0 > 1"}}, "total / 0", "could not be worked out"),
        (
            {"criteria": [{"id": "in_stock", "check": "contains", "value": "stock_id"}]},
            "stock_id",
            "Stock id",
        ),
    ],
)
def test_why_a_run_stopped_is_said_without_code(operator, admin, keys, code, said):
    run = finished(RIGHT, publish(**keys))
    for url in (desk_of(run), run.get_absolute_url()):
        words = words_on(operator, url)
        assert (said in words, code in words, "in_stock" in words) == (True, False, False)
        assert code in words_on(admin, url)


def test_an_error_in_plain_words_is_left_as_it_is():
    scan = "photo.png is a scan, with no text to check against, so a person has to compare"
    assert plain_error(scan) == scan
    assert "KeyError" not in plain_error("the check crashed: KeyError: 'x'")


def test_a_denied_feature_is_named_by_its_label():
    check, given = {"check": "names_grounded", "sources": "fares"}, {"fares": [{"is_refundable": False}]}
    [finding] = result_of(check, "The ticket is refundable.", given).findings
    assert finding.detail.endswith("no under Fares › 1 › Is refundable")


@pytest.mark.parametrize(
    ("given", "edited", "kind"),
    [([2, "n/a"], [], None), ([2, None], ["12 50"], "number"), (["7"], [7], None), ([], ["x"], "string")],
)
def test_a_column_has_a_kind_only_if_its_values_agree(given, edited, kind):
    assert Shape().fitted_to(given, edited).kind == kind


@pytest.mark.parametrize(
    ("schema", "draft", "detail"),
    [
        ({"enum": ["EUR", 1]}, '"Euro"', 'must be "EUR" or 1, but is the text "Euro"'),
        ({"maximum": 1.5}, "2.50", "must be at most 1.5, but is 2.50"),
        ({"minItems": 1}, "[]", "must have at least 1 row"),
        (
            {"properties": {"a": {}}, "additionalProperties": False},
            '{"a": 1, "b": 2}',
            'may not have the field "b"',
        ),
        ({"pattern": "^a"}, '"b"', "has the wrong form (`'b' does not match '^a'`)"),
    ],
)
def test_a_breach_of_the_schema_is_plain_and_precise(schema, draft, detail):
    [finding] = result_of(
        {"check": "json", "schema": {"properties": {"it": schema}}}, f'{{"it": {draft}}}'
    ).findings
    assert finding.detail == f"it: {detail}"
