"""Where a draft's links go."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Self
from urllib.parse import urlsplit

from pydantic import field_validator, model_validator

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_text
from reviewloop.engine.reading.links import Link, read_links
from reviewloop.engine.reading.spans import without_overlaps
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.rubrics.schema import Names, listed


class Links(Check):
    """A required link is absent, or a link goes to a host that is not allowed."""

    REQUIRES = True
    READS = "written"

    required: Expression | None = None
    """A link, or a list of links."""
    allowed_hosts: Names | None = None
    """Exact host names. `*.shop.example` allows the subdomains of `shop.example`."""

    @field_validator("allowed_hosts")
    @classmethod
    def _as_browsers_spell_them(cls, hosts: list[str] | None) -> list[str] | None:
        return hosts and [_host_rule(host.strip()) for host in hosts]

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if not self.required and not self.allowed_hosts:
            raise BadInput('give "required", "allowed_hosts" or both')
        return self

    def forbidding_part(self) -> Self | None:
        return self.model_copy(update={"required": None}) if self.allowed_hosts else None

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        links = _every_link(draft)
        yield Examined(len(links))
        if self.required:
            wanted = [as_text(url).strip() for url in listed(facts.require(self.required))]
            present = {_comparable(link.url) for link in links_to_follow(draft)}
            yield from (missing_link(url, draft, wanted) for url in wanted if _comparable(url) not in present)
        for link in links if self.allowed_hosts else []:
            if not any(_allows(rule, link.host) for rule in self.allowed_hosts or []):
                allowed = ", ".join(self.allowed_hosts or [])
                detail = f"links to {shorten(link.host or link.text)}; links may go only to {allowed}"
                yield Finding(detail, f"Remove the link {shorten(link.text)}.", link.start, link.end)


def links_to_follow(draft: Draft) -> list[Link]:
    """Those that the reader can reach."""
    return [link for link in draft.links if not link.is_label and not draft.is_concealed(link.start)]


def _every_link(draft: Draft) -> list[Link]:
    """As written, and those that only appear once markup and invisible characters are gone."""
    seen = (
        ()
        if draft.seen is draft
        else ((link, draft.seen.as_written(link.start, link.end)) for link in draft.seen.links)
    )
    return without_overlaps(draft.links, (replace(link, start=start, end=end) for link, (start, end) in seen))


def missing_link(url: str, draft: Draft, wanted: list[str]) -> Finding:
    """Points at the link that was probably meant to be this one, if there is one."""
    others = {link.url: link for link in draft.links[:50] if link.url not in wanted and len(link.url) < 500}
    for nearest in get_close_matches(url[:500], others, n=1, cutoff=0.75):
        link = others[nearest]
        detail, fix = f"links to {link.text}; the link is {url}", f"Replace {link.text} with {url}"
        return Finding(detail, fix, link.start, link.end, replacement=url)
    return Finding(f"does not give the link {url}", f"Add the link {url}")


def _host_rule(written: str) -> str:
    wildcard = "*." if written.startswith("*.") else ""
    name = written.removeprefix(wildcard)
    links = [] if set(name) & set("/:@* ") else read_links(f"https://{name}/")
    if not links or not links[0].host:
        raise BadInput(f'"{written}" is not a host name, such as shop.example')
    return wildcard + links[0].host


def _allows(rule: str, host: str) -> bool:
    return host.endswith(rule[1:]) if rule.startswith("*.") else host == rule


def _comparable(url: str) -> tuple[str, ...]:
    """Letter case matters after the host, and a closing slash does not."""
    try:
        parts = urlsplit(url if "://" in url else f"https://{url}")
    except ValueError:
        return (url,)
    return parts.scheme, parts.netloc.lower(), parts.path.rstrip("/"), parts.query, parts.fragment
