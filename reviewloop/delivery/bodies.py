"""A released text as the body of a mail."""

import nh3

from reviewloop.engine.visible_text.from_html import part_html
from reviewloop.engine.visible_text.from_markdown import markdown_parser
from reviewloop.engine.visible_text.rewriting import Rewritten

_ATTRIBUTES = {**nh3.ALLOWED_ATTRIBUTES, "*": {"hidden", "style"}}  # or what was hidden would show


def bodies(text: str, format: str) -> tuple[str, str | None]:
    """The plain part, and the HTML if there is any."""
    if format not in ("markdown", "html"):
        return text, None
    html = text if format == "html" else nh3.clean(markdown_parser().render(text), attributes=_ATTRIBUTES)
    return part_html(Rewritten(html), with_links=True).shown.text, html
