"""Template tags of the trends pages."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from reviewloop.trends.figures import Figure

register = template.Library()

_WIDTH, _HEIGHT = 100, 20


@register.simple_tag
def line_over_time(figures: list[Figure], title: str) -> SafeString | str:
    """A small line with no axes. It starts from zero, so that a slight change looks slight."""
    shown = [(at, figure) for at, figure in enumerate(figures) if figure.value is not None]
    if len(shown) < 2:
        return ""
    heights = [figure.share if figure.of else figure.value for _, figure in shown]
    top = max(height or 0 for height in heights) or 1
    points = " ".join(
        f"{_WIDTH * at / (len(figures) - 1):.0f},{_HEIGHT * (1 - (height or 0) / top):.1f}"
        for (at, _), height in zip(shown, heights, strict=True)
    )
    return format_html(
        '<svg class="line" viewBox="0 0 {} {}" preserveAspectRatio="none" role="img">'
        '<title>{}: from {} to {}</title><polyline points="{}"/></svg>',
        *(_WIDTH, _HEIGHT, title, shown[0][1].comparable, shown[-1][1].comparable, points),
    )
