"""Numbers, names, ids and quotations that the sources must vouch for."""

import re
from collections.abc import Iterator

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.checks.phrases import find_phrases
from reviewloop.engine.checks.working import shares_worked_out, worked_out
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.denied import Denied
from reviewloop.engine.grounding.hours import Hours
from reviewloop.engine.grounding.names import Names
from reviewloop.engine.grounding.numbers import Numbers
from reviewloop.engine.grounding.printed import Printed
from reviewloop.engine.grounding.quotes import Quotes
from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources, likeliest
from reviewloop.engine.grounding.wording import Wording
from reviewloop.engine.reading.ids import read_ids
from reviewloop.engine.reading.locales import LANGUAGES
from reviewloop.engine.reading.names import NAMED_IN, Name, read_names
from reviewloop.engine.reading.quotations import read_quotations
from reviewloop.engine.reading.spans import overlapping
from reviewloop.engine.reading.units import PERCENT
from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.rubrics.schema import Texts
from reviewloop.engine.visible_text.rewriting import Span


class _Grounded(Check):
    FORBIDS = GROUNDS = True
    SPARES_MARKUP = True  # <!-- Footer, 2 columns --> claims nothing

    sources: Expression
    """Searched to any depth."""
    accept: Texts | None = None
    """Names and terms that need no source, such as your own firm's name."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        accepted = find_phrases(self.accept or [], draft.text)
        for report in self._look_up(draft, Sources.of(facts, self.sources)):
            if not (isinstance(report, Finding) and _lies_in(accepted, report)):
                yield report

    def _look_up(self, draft: Draft, sources: Sources) -> Iterator[Report]:
        raise NotImplementedError


class NumbersGrounded(_Grounded):
    """A number, percentage or quantity, in digits or in words, is not in the sources. It may be rounded."""

    LANGUAGES = tuple(LANGUAGES)

    derived: bool = False
    """Also accept a sum, difference, product or percentage whose working the draft shows."""

    def _look_up(self, draft: Draft, sources: Sources) -> Iterator[Report]:
        stated = sources.index(Numbers).stated_in(draft) if draft.figures else []
        yield Examined(len(stated))
        accepted = set()
        if self.derived:
            figures = [one.figure for one in stated if one.figure]
            grounded = {one.figure.value for one in stated if one.figure and one.places}
            accepted = worked_out([one for one in figures if one.unit != PERCENT], grounded, draft)
            accepted |= shares_worked_out(figures, grounded | accepted)
        for one in stated:
            if one.places:
                yield likeliest(one.places, draft, one.start, one.end)
            elif not (one.figure and one.figure.value in accepted):
                yield _ungrounded("says", draft, one.start, one.end)
        yield from sources.index(Hours).misstated_in(draft)


class NamesGrounded(_Grounded):
    """A person, firm, product, place or code is not in the sources, or a field denies a feature."""

    LANGUAGES = NAMED_IN

    def _look_up(self, draft: Draft, sources: Sources) -> Iterator[Report]:
        names = list(read_names(draft.plain, draft.sentences, sources.locale.language))
        yield Examined(len(names))
        for name in names:
            yield from _looked_up(name, sources.index(Names), draft)
        if sources.locale.language == "en":
            yield from sources.index(Denied).affirmed_in(draft)


class IdsGrounded(_Grounded):
    """An id, such as `#W4923227`, `ZFA04Y` or `card_4421`, is not in the sources."""

    def _look_up(self, draft: Draft, sources: Sources) -> Iterator[Report]:
        amounts = draft.amounts if sources.locale.language in LANGUAGES else []
        ids = [
            span for span in read_ids(draft.plain, sources.locale.language) if not overlapping(amounts, *span)
        ]
        yield Examined(len(ids))
        for start, end in ids:
            if place := next(_places_of_id(draft.plain[start:end], sources), None):
                yield place.evidence(start, end)
            else:
                yield _ungrounded("gives the id", draft, start, end)


class QuotesGrounded(_Grounded):
    """Words in quotation marks are not in the sources. Case and punctuation may differ."""

    def _look_up(self, draft: Draft, sources: Sources) -> Iterator[Report]:
        quotations = read_quotations(draft.text)
        yield Examined(len(quotations))
        for start, end in quotations:
            places = sources.index(Quotes).places_of(draft.text[start:end])
            if places is not None:
                yield from (likeliest(some, draft, start, end) for some in places)
            else:
                said = shorten(draft.text[start:end])
                fix = "Quote the sources' exact words, or take the quotation marks away."
                yield Finding(f'quotes "{said}", which is not in the sources', fix, start, end)


def _lies_in(spans: list[Span], finding: Finding) -> bool:
    return any(start <= (finding.start or 0) and (finding.end or 0) <= end for start, end in spans)


def _places_of_id(id: str, sources: Sources) -> Iterator[Where]:
    yield from filter(_is_whole_id, sources.index(Wording).find(keys_of(id)))
    yield from sources.index(Printed).places_of(id)  # in other groups, as an IBAN is


def _is_whole_id(place: Where) -> bool:
    """ZFA04 is not ZFA04Y. But people do give an id by its digits alone."""
    start, end = place.span or (0, 0)
    beside = place.source.text[max(start - 1, 0) : start] + place.source.text[end : end + 1]
    return not place.span or place.text.isdigit() or not re.search("[A-Za-z0-9]", beside)


def _looked_up(name: Name, known: Names, draft: Draft) -> Iterator[Report]:
    start, end = name[0].start, name[-1].end
    if places := known.places_of(name):
        yield likeliest(places, draft, start, end)
    elif by_part := known.places_by_part(name):
        for part, places in zip(name, by_part, strict=True):
            yield likeliest(places, draft, part.start, part.end)
    elif places := known.places_of_acronym(draft.plain, name):
        yield likeliest(places, draft, start, end)
    else:
        yield _ungrounded("names", draft, start, end)


def _ungrounded(verb: str, draft: Draft, start: int, end: int) -> Finding:
    said = shorten(draft.text[start:end])
    return Finding(f"{verb} {said}, which is not in the sources", f"Correct or remove {said}.", start, end)
