"""Dates and times of day."""

from collections.abc import Iterator
from datetime import date

from reviewloop.engine.checks.base import Check, misstated, unstated
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_date, as_time
from reviewloop.engine.grounding.sources import Sources, likeliest
from reviewloop.engine.grounding.values import source_dates
from reviewloop.engine.reading.dates import DateMention, format_date, restyle_date, weekday_name
from reviewloop.engine.reading.locales import LANGUAGES
from reviewloop.engine.reading.times import format_time, restyle_time
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, Report

Years = dict[tuple[int, int], set[int | None]]
_MOST_LISTED = 4


class _AboutTime(Check):
    LANGUAGES = tuple(LANGUAGES)


class StatesDate(_AboutTime):
    """The draft does not give the date. Without a year it matches on day and month; a wrong weekday fails."""

    REQUIRES = True

    value: Expression

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        day = as_date(facts.require(self.value), facts.locale)
        yield Examined(len(draft.dates))
        if any(mention.matches(day) for mention in draft.dates):
            return
        label = self.value.label("the right date")
        known = source_dates([facts.everything, facts.today], facts.locale) if draft.dates else {}
        suspects = [mention for mention in draft.dates if mention.same_day(day)] or [
            mention for mention in draft.dates if not _years_for(mention, known)
        ]
        if suspects:
            yield misstated(suspects[-1], label, restyle_date(suspects[-1], day, facts.locale))
        else:
            yield unstated(label, format_date(day, facts.locale))


class StatesTime(_AboutTime):
    """The draft does not give the time of day."""

    REQUIRES = True

    value: Expression

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        moment = as_time(facts.require(self.value), facts.locale)
        yield Examined(len(draft.times))
        if any(moment == reading.replace(second=0) for said in draft.times for reading in said.readings):
            return
        label = self.value.label("the right time")
        if draft.times:
            yield misstated(draft.times[0], label, restyle_time(draft.times[0], moment, facts.locale))
        else:
            yield unstated(label, format_time(moment, facts.locale))


class DatesGrounded(_AboutTime):
    """A date in the draft is not in the sources, cannot exist, or has the wrong weekday."""

    FORBIDS = GROUNDS = True

    sources: Expression
    """Searched to any depth, prose included."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        sources = Sources.of(facts, self.sources)
        places = sources.dates if draft.dates else {}
        known = {month_day: set(years) for month_day, years in places.items()}
        yield Examined(len(draft.dates))
        for mention in draft.dates:
            said = mention.text
            span = (mention.start, mention.end)
            years = _years_for(mention, known)
            days = [date(year, mention.month, mention.day) for year in sorted(filter(None, years))]
            if not mention.exists:
                yield Finding(f"says {said}, which is not a real date", f"Correct or remove {said}.", *span)
            elif not years:
                yield Finding(f"says {said}{_choices(known, facts)}", f"Correct or remove {said}.", *span)
            elif days and not any(map(mention.matches, days)):
                right = restyle_date(mention, days[-1], facts.locale)
                detail = f"says {said}; that day is a {weekday_name(days[-1], facts.locale)}"
                yield Finding(detail, f"Replace {said} with {right}.", *span, replacement=right)
            else:
                by_year = places[mention.month, mention.day]
                yield likeliest(
                    by_year.get(mention.year) or by_year.get(None) or [*by_year.values()][-1], draft, *span
                )


def _years_for(mention: DateMention, known: Years) -> set[int | None]:
    """The years in which the sources vouch for this mention."""
    years = known.get((mention.month, mention.day), set())
    if mention.year is None:
        return years
    return {mention.year} if mention.exists and years & {mention.year, None} else set()


def _choices(known: Years, facts: Facts) -> str:
    if 0 < len(known) <= _MOST_LISTED:
        days = sorted(date(year, *month_day) for month_day, years in known.items() for year in years if year)
        if 0 < len(days) <= _MOST_LISTED:
            return "; the sources give " + " and ".join(format_date(day, facts.locale) for day in days)
    return ", which is not in the sources"
