"""Template tags for the frame of every page."""

import re
from datetime import datetime
from decimal import Decimal

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from reviewloop.engine.yaml_files.merging import ABSENT
from reviewloop.engine.yaml_files.writing import as_yaml

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: RequestContext, route: str, label: str, *args: object, exact: bool = False) -> str:
    url = reverse(route, args=args)
    path = context.request.path
    if path == url or (path.startswith(url) and not exact):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.filter
def duration(seconds: float | None) -> str:
    """In two units, as in "2 h 25 min"."""
    if seconds is None:
        return "–"
    for (large, small), size, per in ((("d", "h"), 3_600, 24), (("h", "min"), 60, 60), (("min", "s"), 1, 60)):
        many, rest = divmod(round(seconds / size), per)
        if many:
            return f"{many} {large} {rest} {small}" if rest else f"{many} {large}"
    return _roughly(seconds)


def _roughly(seconds: float) -> str:
    for unit, size in (("d", 86_400), ("h", 3_600), ("min", 60)):
        if seconds >= size * (1 if size == 60 else 1.5):
            return f"{round(seconds / size)} {unit}"
    return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def relative(at: datetime) -> str:
    seconds = (at - timezone.now()).total_seconds()
    if -60 < seconds <= 0:
        return "just now"
    return f"in {_roughly(seconds)}" if seconds > 0 else f"{_roughly(-seconds)} ago"


@register.filter
def with_code(text: str) -> SafeString:
    """Help texts mark code as the docs do, with backticks."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def trimmed(number: Decimal | None) -> str:
    return "–" if number is None else f"{number.normalize():f}"


@register.filter
def as_written(part: object) -> str:
    """One side of a clash."""
    if part is ABSENT:
        return "(removed)"
    return part if isinstance(part, str) else as_yaml(part).removesuffix("...\n").strip()
