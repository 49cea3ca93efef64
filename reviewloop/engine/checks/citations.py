"""Claims that must rest on a retrieved document."""

import re
from collections.abc import Iterator
from typing import Any, Self

import regex

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.checks.patterns import Pattern, matches
from reviewloop.engine.checks.phrases import find_phrases
from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_list, as_text
from reviewloop.engine.requests.provenance import Blanked
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.rubrics.schema import Count, Texts

_ID = r"\b(?P<id>[A-Z]{2,10}-\d{1,12})\b"
DEFAULT_PATTERN = _ID + r"[*_,]{0,3}\s?\(?(?i:v|version)\.?\s?(?P<version>\d{1,6}(?:\.\d{1,6}){0,3})\b"


class Citations(Check):
    """A cited id or version is not among the documents, or a sentence that needs a citation has none."""

    documents: Expression
    """A list of `{id, version}`."""
    pattern: Pattern | None = None
    """Groups `id` and `version`, or else the first two groups. The default reads `POL-114 v7`."""
    min: Count = 0
    """The fewest citations."""
    required_near: Texts | None = None
    """A sentence with one of these phrases must cite something."""

    def forbidding_part(self) -> Self:
        return self.model_copy(update={"min": 0, "required_near": None})

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        versions = _versions(facts.sources(self.documents))
        cited = list(
            matches(self.pattern, draft.text) if self.pattern else matches(DEFAULT_PATTERN, draft.plain)
        )
        known = ", ".join(
            f"{id} v{max(found)}" if any(found) else id for id, found in list(versions.items())[:8]
        )
        remedy = (
            f"Cite the document that says so ({known}), or remove the claim."
            if known
            else "Remove the claim."
        )

        yield Examined(len(cited))
        for citation in cited:
            id, version = _group(citation, "id", 1), _group(citation, "version", 2)
            name = citation[id] or citation[0]
            if name not in versions:
                yield Finding(f"cites {name}, which is not among the documents", remedy, *citation.span())
            elif version and citation[version] and _bare(citation[version]) not in versions[name]:
                newest, (start, end) = max(versions[name]), citation.span(version)
                right = draft.text[citation.start() : start] + newest + draft.text[end : citation.end()]
                detail, fix = f"cites {citation[0]}; the document is {right}", f"Cite {right}."
                yield Finding(detail, fix, *citation.span(), replacement=right if newest else None)
        if not self.pattern:
            yield from _invented_without_version(draft, cited, versions, remedy)
        if len(cited) < self.min:
            yield Finding(f"has {len(cited)} citations; the least is {self.min}", remedy)

        supported = {span for citation in cited for span in _sentences_of(citation.start(), draft)}
        claims = {draft.sentence_at(start) for start, _ in find_phrases(self.required_near or [], draft.text)}
        for start, end in sorted(claims - supported):
            yield Finding(f'"{shorten(draft.text[start:end])}" cites nothing', remedy, start, end)


def _versions(documents: Any) -> dict[str, set[str]]:
    versions: dict[str, set[str]] = {}
    for document in as_list(documents or []):
        if isinstance(document, Blanked):
            continue
        if not isinstance(document, dict) or document.get("id") is None:
            raise CheckError('each of the documents needs an "id" and a "version"')
        version = "" if document.get("version") is None else as_text(document["version"])
        versions.setdefault(as_text(document["id"]), set()).add(_bare(version))
    return versions


def _bare(version: str) -> str:
    return version.strip().lstrip("vV").removesuffix(".0")


def _group(citation: regex.Match[str], name: str, position: int) -> str | int:
    """The named group, else the one at that position, else 0."""
    if citation.re.groupindex:
        return name if name in citation.re.groupindex else 0
    return position if citation.re.groups >= position else 0


def _invented_without_version(
    draft: Draft, cited: list[regex.Match[str]], versions: dict[str, set[str]], remedy: str
) -> Iterator[Finding]:
    """POL-999 beside POL documents is a citation, though INV-1042 is not."""
    prefixes, seen = {id.partition("-")[0] for id in versions}, {citation.start() for citation in cited}
    for found in re.finditer(_ID, draft.plain):
        if found.start() not in seen and found[0] not in versions and found[0].partition("-")[0] in prefixes:
            yield Finding(f"cites {found[0]}, which is not among the documents", remedy, *found.span())


def _sentences_of(offset: int, draft: Draft) -> Iterator[tuple[int, int]]:
    """A citation supports its sentence, and the one before if it stands in brackets after the full stop."""
    start, end = draft.sentence_at(offset)
    yield start, end
    if start and offset - start < 20 and re.fullmatch(r"[(\[]+(\w+:? )?", draft.text[start:offset]):
        yield draft.sentence_at(start - 1)
