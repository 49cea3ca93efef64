"""Puts offered criteria to the one test, on the texts that people corrected, wrote or approved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.template.defaultfilters import pluralize

from escalations.corrections import Correction, decided
from escalations.models import RELEASING
from reviewloop.core.models import User
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run
from reviewloop.runtime.reviewing import facts_for
from reviewloop.runtime.rubric_testing.track_record import Text, TrackRecord, track_records
from reviewloop.studio.learning.groups import Group
from reviewloop.studio.learning.offers import Offer
from reviewloop.studio.learning.remarks import LATEST
from reviewloop.studio.models import Case


@dataclass(frozen=True, kw_only=True)
class Tried(Offer):
    record: TrackRecord | None  # None unless it is a check

    @property
    def stands(self) -> bool:
        return self.record is None or self.record.earns_an_offer()

    @property
    def note(self) -> str:
        """What is known of it, for the admin."""
        if self.is_for_the_judge:
            return "Untried, since that takes calls to the judge. A test case shows what it makes of this."
        return _in_words(self.record) if self.record else ""


class PeoplesTexts:
    """As `rules` would read them."""

    def __init__(
        self, rubric: Rubric, user: User, rules: engine.Rubric, corrections: Iterable[Correction]
    ) -> None:
        self.rubric = rubric
        self.user = user
        self.rules = rules
        self.corrections = corrections

    def records(self, offers: Sequence[tuple[Offer, Group]]) -> list[TrackRecord]:
        """For each offer of a check, and the group that it is meant for."""
        if not offers:
            return []
        criteria = []
        flawed: dict[str, Iterable[Text]] = {}
        for number, (offer, group) in enumerate(offers):
            criteria.append(engine.Criterion.model_validate(offer.as_criterion | {"id": str(number)}))
            flawed[str(number)] = [self._text(one.run, one.before) for one in group.corrections]
        return list(track_records(criteria, flawed=flawed, sound=self._sound).values())

    @cached_property
    def _sound(self) -> list[Text]:
        approvals = decided(self.rubric, self.user).filter(action__in=RELEASING, unchanged=True)
        written = [(one.run, one.after) for one in self.corrections]
        written += [(one.run, one.text or "") for one in approvals.order_by("-pk")[:LATEST]]
        good = Case.visible_to(self.user).filter(slug=self.rubric.slug, should_fail=[])
        return [
            *(self._text(run, text) for run, text in dict.fromkeys(written) if text.strip()),
            *(Text(facts_for(self.rules, case.subject), case.draft, case.title) for case in good),
        ]

    def _text(self, run: Run, text: str) -> Text:
        return Text(facts_for(self.rules, run.request.subject), text, run.title)


def _in_words(record: TrackRecord) -> str:
    drafts = len(record.caught) + len(record.missed)
    fails = f"It fails {len(record.caught)} of {drafts} draft{pluralize(drafts)} that people changed"
    sound = f"{record.sound} corrected or approved text{pluralize(record.sound)}"
    if not record.stopped:
        return f"{fails}, and passes all {sound}."
    return f"{fails}, and blocks {len(record.stopped)} of {sound}, such as {record.stopped[0][0]}."
