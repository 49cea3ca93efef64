"""Template filters, built in to every page."""

from decimal import Decimal
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from reviewloop.engine.data.fields import Fields
from reviewloop.engine.loop.history import StopReason
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runs.display import data, markup, plain, thread, wording
from reviewloop.runtime.rubric_testing.estimates import Estimate
from reviewloop.runtime.rubric_testing.expectations import ANY

register = template.Library()
register.filter("marked", markup.marked)
register.filter("changed_to", markup.differences)
register.filter("changed_lines", markup.changed_lines)
register.filter("conversation", thread.entries_in)
register.filter("why_it_stopped", wording.why_it_stopped)
register.filter("plain_stop_detail", wording.plain_stop_detail)
register.simple_tag(plain.plain_review)

_MOST_ROWS = 200


@register.filter
def stop_label(reason: str) -> str:
    return wording.STOP_LABELS[StopReason(reason)] if reason else ""


@register.filter
def named_in(criterion: str, rules: Rubric) -> str:
    return "Any criterion" if criterion == ANY else rules.label_of(criterion)


@register.filter
def plain_detail(stored: Any, rules: Rubric) -> str:
    """Of a stored finding, in a list that has not read its draft."""
    finding = Finding(stored.detail, field=stored.field, criterion=stored.criterion)
    return plain.plain_finding(finding, rules, Fields("")).detail


@register.filter
def spaced(word: str) -> str:
    return str(word).replace("_", " ")


@register.filter
def dollars(amount: Decimal | str | None) -> str:
    if amount is None or amount == "":
        return "unknown"
    return f"${Decimal(amount):,.2f}" if Decimal(amount) >= 1 else f"${Decimal(amount):.4f}"


@register.filter
def about(estimate: Estimate) -> str:
    return "price unknown" if estimate.usd is None else f"about {dollars(estimate.usd)}"


@register.filter
def beside_conversation(input: dict[str, Any]) -> dict[str, Any]:
    asked = [entry.text for entry in thread.entries_in(input) if entry.role == "user"]
    shown = {"system", "messages"}
    if [str(input.get("question")).strip()] == asked[-1:]:
        shown.add("question")
    if thread.has_calls(input):
        shown.add("calls")
    return {name: part for name, part in input.items() if name not in shown and part != []}


@register.filter
def fields_in(text: str) -> Any:
    """Its data, if it can be shown as fields."""
    return fields.data if data.fits_a_form(fields := Fields(text)) else None


@register.inclusion_tag("parts/differences.html")
def differences(before: str | None, after: str, rules: Rubric, code: bool = False) -> dict[str, Any]:
    """By field for data, and by word for a text."""
    fields = data.changed_fields(before or "", after, rules.data_shape)
    return {"before": before or "", "after": after, "fields": fields, "code": code}


@register.filter
def as_table(value: Any) -> SafeString:
    """JSON for a person to read: objects as rows, and lists of flat, like objects as columns."""
    if isinstance(value, dict) and value:
        rows = ((spaced(key), as_table(child)) for key, child in list(value.items())[:_MOST_ROWS])
        body = format_html_join("", '<tr><th scope="row">{}</th><td>{}</td></tr>', rows)
        return format_html('<table class="data">{}</table>{}', body, _more(value))
    if isinstance(value, list) and value:
        shown = value[:_MOST_ROWS]
        if all(_is_flat(row) and row.keys() == shown[0].keys() for row in shown):
            head = format_html_join("", '<th scope="col">{}</th>', ([spaced(key)] for key in shown[0]))
            cells = (
                format_html_join("", "<td>{}</td>", ([as_table(row[k])] for k in shown[0])) for row in shown
            )
            body = format_html_join("", "<tr>{}</tr>", zip(cells))
            return format_html(
                '<table class="data columns"><tr>{}</tr>{}</table>{}', head, body, _more(value)
            )
        entries = format_html_join("", "<li>{}</li>", ([as_table(child)] for child in shown))
        return format_html('<ul class="data">{}</ul>{}', entries, _more(value))
    if value in (None, "", [], {}):
        return format_html('<span class="muted">{}</span>', "empty")
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return format_html(
        "{}", f"{value:f}" if type(value) is Decimal else value
    )  # a draft's own stay as written


def _is_flat(row: Any) -> bool:
    return (
        isinstance(row, dict)
        and 0 < len(row) <= 5
        and not any(isinstance(v, dict | list) for v in row.values())
    )


def _more(whole: list[Any] | dict[str, Any]) -> str:
    left = len(whole) - _MOST_ROWS
    return format_html('<p class="muted">and {} more</p>', left) if left > 0 else ""
