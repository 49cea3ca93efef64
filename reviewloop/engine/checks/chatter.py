"""Words that a model meant for whoever asked it, and not for the text's reader."""

import re
from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import BeforeValidator, Field

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.checks.chatter_rules import LEADS_TO_A_PREAMBLE, RULES, Kind, Rule
from reviewloop.engine.exact_json import unfenced
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.schema import listed

_EDGE = 400  # characters at either end, where a preamble or a closing offer stands
_LONGEST_NOTE = 1500
_PARAGRAPH = re.compile(r"\n[^\S\n]*+\n[^\S\n]*+(?![-*•] |\d+[.)] )(?=\S)")


class NoChatter(Check):
    """The draft holds words that were not meant for its reader, such as "Sure! Here is the email:"."""

    FORBIDS = True
    READS = "written"

    kinds: Annotated[list[Kind], BeforeValidator(listed), Field(min_length=1)] = list(get_args(Kind))

    def may_be_under_way(self, text: str, facts: Facts) -> bool:
        return "preamble" in self.kinds and LEADS_TO_A_PREAMBLE.match(text) is not None

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        if "fence" in self.kinds and not draft.is_data and (inside := _inside_a_fence(draft.text)):
            fix = "Give the text without the fence."
            yield Finding("stands inside a code fence", fix, 0, len(draft.text), "fence", replacement=inside)
        written = draft, draft.text.lower()
        seen = written if draft.seen is draft else (draft.seen, draft.seen.text.lower())
        for rule in RULES:
            if rule.kind in self.kinds:
                yield from _against(rule, *(written if rule.where == "markup" else seen))


def _against(rule: Rule, reading: Draft, lowered: str) -> Iterator[Finding]:
    start, end = _stretch_for(rule, reading.text)
    if rule.may_be_in(lowered[start:end]):
        for found in rule.matches(reading.text, start, end):
            words = found.lastgroup or 0
            detail = f'holds {rule.called}: "{shorten(found[words])}"'
            fix = "Leave it out, and give the bare text."
            yield reading.placed(Finding(detail, fix, *found.span(words), rule.kind))


def _stretch_for(rule: Rule, text: str) -> tuple[int, int]:
    match rule.where:
        case "start":
            return 0, _EDGE
        case "end":
            return max(len(text) - _EDGE, 0), len(text)
        case "last paragraph":  # with any list under it. A text's only paragraph is the text itself
            gaps = _PARAGRAPH.finditer(text, max(len(text) - _LONGEST_NOTE, 0))
            return max((gap.end() for gap in gaps), default=len(text)), len(text)
    return 0, len(text)


def _inside_a_fence(text: str) -> str | None:
    start, end = unfenced(text)
    return text[start:end].strip("\r\n") if start and text.lstrip()[:3] not in text[start:end] else None
