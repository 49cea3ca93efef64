"""Names and terms that people keep marking as false alarms, and that their criterion could accept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from escalations.models import Decision
from reviewloop.engine.checks.base import Check, reports_of
from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.units import PERCENT
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.studio.learning.groups import EXAMPLES, Group
from reviewloop.studio.learning.privacy import SEVERAL, Privacy
from reviewloop.studio.learning.remarks import Kind, Remark, round_of, words_of

_LONGEST = 80  # characters

Term = tuple[str, str]  # a criterion's id, and the words that it flagged, in small letters


class FalseAlarms:
    """Under the rules in an admin's draft."""

    def __init__(self, rules: Rubric, privacy: Privacy, decisions: Iterable[Decision]) -> None:
        self.rules = rules
        self.privacy = privacy
        self.decisions = decisions
        self.checks = {
            one.id: one.check for one in rules.criteria if one.check and can_accept(type(one.check))
        }

    def sifted(self, remarks: list[Remark]) -> tuple[list[Group], list[Remark]]:
        """A group for each term to offer, and the other remarks. A term no longer flagged is in neither."""
        groups = []
        for term, marks in self._recurring(remarks).items():
            with suppress(CheckError):  # the rules no longer fit those runs
                drafts = list(map(self._draft_of, marks[:EXAMPLES]))
                if _is_flagged(term, self.checks[term[0]], drafts):
                    if not self._is_worth_accepting(term, marks, drafts):
                        continue
                    groups.append(Group(self.privacy, [replace(one, kind=Kind.TERM) for one in marks]))
                remarks = [one for one in remarks if _marked_in(one) != term]
        return groups, remarks

    def _recurring(self, remarks: list[Remark]) -> dict[Term, list[Remark]]:
        """One mark for each run."""
        marks: dict[Term, dict[int, Remark]] = defaultdict(dict)
        for remark in remarks:
            if (term := _marked_in(remark)) and remark.criterion in self.checks:
                marks[term].setdefault(remark.run.pk, remark)
        return {term: list(by_run.values()) for term, by_run in marks.items() if len(by_run) >= SEVERAL}

    def _draft_of(self, mark: Remark) -> Draft:
        text, _ = round_of(mark.run, mark.round)
        return Draft(text, Facts(self.rules, mark.run.request))

    def _is_worth_accepting(self, term: Term, marks: list[Remark], drafts: list[Draft]) -> bool:
        words = marks[0].words
        if _is_a_figure(Draft(words, drafts[0].facts)) or not self.privacy.is_the_firms_term(words):
            return False
        upheld = self._upheld[term] - {one.run.pk for one in marks}
        accepting = self.checks[term[0]].model_copy(update={"accept": [words]})
        return len(upheld) < len(marks) and not _is_flagged(term, accepting, drafts)

    @cached_property
    def _upheld(self) -> dict[Term, set[int]]:
        """The runs in which people agreed with the finding."""
        runs = defaultdict(set)
        for decision in self.decisions:
            for term in self._upheld_by(decision):
                runs[term].add(decision.run_id)
        return runs

    def _upheld_by(self, decision: Decision) -> Iterator[Term]:
        """They took the words out, or refused a draft in which the review had found nothing else."""
        text, findings = round_of(decision.run, decision.round)
        draft = Draft(text, Facts(self.rules, decision.run.request))
        faults = {text[one.start : one.end] for one in findings if one.severity == "blocker"}
        for finding in (one for one in findings if one.criterion in self.checks):
            written = text[finding.start : finding.end]
            if written not in (decision.text or text) or (faults == {written} and not decision.releases):
                yield finding.criterion, words_of(finding, draft).casefold()


def can_accept(kind: type[Check] | None) -> bool:
    return kind is not None and "accept" in kind.model_fields


def _marked_in(remark: Remark) -> Term | None:
    is_mark = remark.kind == Kind.OVERRULED and 0 < len(remark.words) <= _LONGEST
    return (remark.criterion, remark.words.casefold()) if is_mark else None


def _is_flagged(term: Term, check: Check, drafts: list[Draft]) -> bool:
    return any(
        isinstance(report, Finding) and words_of(report, draft).casefold() == term[1]
        for draft in drafts
        for report in reports_of(check, draft)
    )


def _is_a_figure(term: Draft) -> bool:
    """An amount or a bare number, which would be let through wherever it stood."""
    bare = (one for one in term.figures if one.unit in (None, PERCENT))
    is_bare = any(one.end - one.start == len(term.text) for one in bare)
    return is_bare or bool(term.amounts) or not any(map(str.isalpha, term.text))
