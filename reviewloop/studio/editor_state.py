"""A rubric as one admin has it before them: their own draft, or else the current version."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Q, QuerySet

from reviewloop.core.errors import NotFound
from reviewloop.core.forms import pretty
from reviewloop.core.models import DEFAULT_TEAM, User
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.conversation_input import as_input
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.engine.rubrics.conversation_fields import fields_given
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.engine.yaml_files.faults import Fault, Faulty
from reviewloop.rubrics.actions import require_teams_own
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.vetting import vetted_rubric
from reviewloop.studio.models import Case, RubricDraft, team_of
from reviewloop.studio.outline import Outline


@dataclass
class EditorState:
    slug: str
    current: RubricVersion | None
    draft: RubricDraft  # has no row until something is saved
    source: str
    based_on: int
    copied: str = ""  # see RubricDraft

    @classmethod
    def of(cls, slug: str, user: User) -> "EditorState":
        rubric = Rubric.visible_to(user).select_related("current").filter(slug=slug).first()
        current = rubric.current if rubric else None
        drafts = RubricDraft.visible_to(user).filter(slug=slug)
        draft = drafts.filter(author=user).first() or RubricDraft(slug=slug, author=user)
        if draft.source is not None:
            return cls(slug, current, draft, draft.source, draft.based_on, draft.copied)
        if current:
            return cls(slug, current, draft, current.source, current.number)
        if begun := drafts.exclude(source=None).order_by("updated_at").last():
            return cls(slug, None, draft, begun.source or "", 0, begun.source or "")
        raise NotFound(f'There is no rubric "{slug}".')

    def at_version(self, number: str | None) -> "EditorState":
        """A published version in the draft's place, as if it had just been edited from the current one."""
        if number in (None, "draft"):
            return self
        versions = RubricVersion.objects.filter(rubric__slug=self.slug)
        version = number and number.isdecimal() and versions.filter(number=int(number[:9])).first()
        if not (version and self.current):
            raise NotFound("There is no such version.")
        return replace(self, source=version.source, based_on=self.current.number)

    @cached_property
    def team(self) -> str:
        return team_of(self.slug) or DEFAULT_TEAM

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(f"{self.based_on} {self.source}".encode()).hexdigest()

    @property
    def title(self) -> str:
        if self.rules:
            return self.rules.title
        with suppress(BadInput, LookupError, TypeError):  # a new draft has a name before it has a criterion
            return self.current.rubric.name if self.current else str(read_document(self.source).data["name"])
        return self.slug

    @property
    def changed(self) -> bool:
        return self.current is None or self.source.strip() != self.current.source.strip()

    @property
    def outdated(self) -> bool:
        return self.changed and self.current is not None and self.based_on != self.current.number

    @property
    def publishable(self) -> bool:
        return self.rules is not None and self.changed and not self.outdated

    @property
    def other_drafts(self) -> QuerySet[RubricDraft]:
        drafts = RubricDraft.visible_to(self.draft.author).filter(slug=self.slug).exclude(source=None)
        return drafts.exclude(author=self.draft.author).select_related("author")

    @property
    def common_source(self) -> str:
        """What this draft and the current version both began from."""
        if base := RubricVersion.objects.filter(rubric__slug=self.slug, number=self.based_on).first():
            return base.source
        first = RubricVersion.objects.filter(rubric__slug=self.slug, number=1).values("author")
        ours = RubricDraft.objects.filter(Q(author=self.draft.author) | Q(author__in=first), slug=self.slug)
        return ours.exclude(copied="").order_by("pk").values_list("copied", flat=True).first() or "{}"

    @property
    def cases(self) -> QuerySet[Case]:
        return Case.visible_to(self.draft.author).filter(slug=self.slug)

    @property
    def rules(self) -> engine.Rubric | None:
        return self._read[0]

    @property
    def faults(self) -> list[Fault]:
        return self._read[1]

    @property
    def first_fault(self) -> str:
        return self.outline.in_words(self.faults[0]) if self.outline else str(self.faults[0])

    @cached_property
    def outline(self) -> Outline | None:
        """None for a file that no form could show."""
        with suppress(BadInput):
            return Outline(self.source)
        return None

    @cached_property
    def gateway(self) -> engine.Gateway | None:
        """Even while the rest has faults."""
        return _gateway_in(self.source)

    @cached_property
    def named_as(self) -> list[str]:
        """The keys under which a gateway names it, be that published or in a draft of this admin's."""
        author = self.draft.author
        drafts = RubricDraft.visible_to(author).filter(author=author, source__contains=self.slug)
        gateways = filter(None, (_gateway_in(draft.source or "") for draft in drafts))
        return Rubric.named_as(self.slug) + [key for one in gateways for key in one.keys_naming(self.slug)]

    @property
    def conversation_fields(self) -> dict[str, str]:
        return fields_given(self.named_as) if self.gateway or self.named_as else {}

    def fill_sample(self) -> None:
        """From a case, but not from a customer's, since erasure would not find the copy."""
        if not (self.draft.sample_draft or self.draft.sample_input) and (
            case := self.cases.filter(Q(sample=True) | Q(run=None, about=None)).last()
        ):
            self.draft.sample_input = pretty(case.input)
            self.draft.sample_draft = case.draft
        if not self.draft.sample_input and self.conversation_fields:
            empty = as_input([]) | {"tool": "", "other_calls": []}
            self.draft.sample_input = pretty({name: empty[name] for name in self.conversation_fields})

    def require_rules(self) -> engine.Rubric:
        if self.rules is None:
            raise BadInput(f"Mend the rubric first. {self.first_fault}")
        return self.rules

    @cached_property
    def prices(self) -> Prices:
        return current_prices()

    @cached_property
    def _read(self) -> tuple[engine.Rubric | None, list[Fault]]:
        try:
            rules = vetted_rubric(self.source, self.prices)
            require_teams_own(rules, self.team)
        except BadInput as error:
            return None, error.faults if isinstance(error, Faulty) else [Fault((), str(error))]
        if rules.slug != self.slug:
            message = f'this rubric is "{self.slug}". For another slug, make a new rubric'
            return None, [Fault(("slug",), message, "slug")]
        return rules, []


def _gateway_in(source: str) -> engine.Gateway | None:
    with suppress(BadInput):
        if isinstance(written := read_document(source).data, dict):
            return engine.gateway_as_written(written)
    return None
