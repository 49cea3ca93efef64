"""A markdown or HTML draft as its reader would see it, less its styles and whatever would load."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from reviewloop.engine.visible_text.elements import Part, parts_of
from reviewloop.engine.visible_text.rewriting import Rewritten
from reviewloop.runs.display.markup import Marks

_KEPT = {"b", "strong", "i", "em", "u", "s", "sub", "sup", "small", "code", "br", "hr"}
_KEPT |= {"p", "div", "pre", "blockquote", "ul", "ol", "li", "table", "thead", "tbody", "tr", "td", "th"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_ATTRIBUTES = {"*": {"class", "title", "data-cards"}, "ol": {"start"}}
_TOKEN = re.compile(r"&#?\w+;?|\w+|.", re.DOTALL)


def preview(source: Rewritten, marks: Marks) -> SafeString:
    """Built anew from its parts, so that none of its own attributes gets through. nh3 balances the tags."""
    built = "".join(
        piece for part in parts_of(source.text) if not part.hidden for piece in _shown(part, source, marks)
    )
    return mark_safe(nh3.clean(built, tags={*_KEPT, "span", "mark", "abbr"}, attributes=_ATTRIBUTES))


def _shown(part: Part, source: Rewritten, marks: Marks) -> Iterator[str]:
    given = part.attributes
    match part.kind, part.tag:
        case "text", _:
            tokens = _TOKEN.finditer(source.text, part.start, part.end)
            for cut, same in groupby(
                tokens, lambda token: marks.cut_before(source.as_written(*token.span())[0])
            ):
                yield marks.on(html.unescape("".join(token[0] for token in same)), cut)
        case "open", "a":
            yield format_html('<abbr title="{}">', given.get("href") or given.get("data-to", ""))
        case "close", "a":
            yield "</abbr>"
        case "open", "img":
            yield format_html(
                '<span class="chip" title="{}">image: {}</span>',
                given.get("src", "")[:300],
                given.get("alt") or "not loaded",
            )
        case "open", "ol":
            yield format_html('<ol start="{}">', given.get("start", "1"))
        case _, tag if tag in _HEADINGS:  # the page has headings of its own
            yield f'<p class="{tag}">' if part.kind == "open" else "</p>"
        case _, tag if tag in _KEPT:
            yield f"<{tag}>" if part.kind == "open" else f"</{tag}>"
