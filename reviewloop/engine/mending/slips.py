"""Where a draft has slipped on one value, and on nothing else.

That takes three things. The draft itself calls the wrong mention what the rubric calls the value. Every other
mention is accounted for. And no other words may rest on the wrong value.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any, Generic, Literal, TypeVar

from reviewloop.engine.checks.working import worked_out
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_amount, as_date, as_time, iso_moment_in, leaves
from reviewloop.engine.grounding.values import source_dates, source_numbers, to_cents
from reviewloop.engine.mending import wording
from reviewloop.engine.mending.understanding import is_a_slip_of, is_understood, unknown_words, without
from reviewloop.engine.reading.amounts import Amount, format_amount, restyle_amount
from reviewloop.engine.reading.calendar_words import any_of, month_names, weekday_names
from reviewloop.engine.reading.dates import DateMention, restyle_date
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.times import TimeMention, read_times, restyle_time
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.results import Finding

Mention = TypeVar("Mention", Amount, DateMention, TimeMention)
Role = Literal["the value", "another", "unclear"]

_MOST_MENTIONS = 60  # in a longer list, a total's place is never sure
_MAIN_ROLE = {0}  # the first of a wording's roles, which a value has unless its name gives another
_WORDS_AFTER = re.compile(r"(?:[ *_]+[^\s.,;:!?]+){0,4}")
_CLAUSE_ENDS = re.compile(r"[;!?]|, (?:and|but|so) | - ")
_ASIDE_BEGINS = re.compile(r"[,;:(] ?(?!\d)| - |—|(?= which )")
_LABEL_ABOVE = re.compile(r"[^\n.!?]*\s*$")


@dataclass(frozen=True)
class _Search(Generic[Mention]):
    draft: Draft
    value: Expression
    words: wording.Wording
    mentions: Sequence[Mention]
    says: Callable[[Mention], Hashable]  # equal for two mentions of the same thing
    is_known: Callable[[Mention], bool]  # the sources account for it
    is_right: Callable[[Mention], bool] = lambda one: False
    has_the_value: Callable[[Mention], bool] = lambda one: False  # though perhaps in a wrong currency

    def wrong(self) -> list[Mention]:
        """The mentions that stand in the value's place, if that is beyond doubt."""
        if len(self.mentions) > _MOST_MENTIONS:
            return []
        roles = [(one, self._role(index)) for index, one in enumerate(self.mentions)]
        suspects = [one for one, role in roles if role == "the value" and not self.is_right(one)]
        if len({self.says(one) for one in suspects}) != 1 or self._is_remarked_on(suspects):
            return []

        slip = self.says(suspects[0])
        others = [one for one in self.mentions if self.says(one) != slip]
        if not all(map(self.is_known, others)):
            return []

        repeats = [(one, role) for one, role in roles if self.says(one) == slip]
        is_given = self.is_known(suspects[0]) and not self.has_the_value(suspects[0])
        if is_given and not any(role == "another" for _, role in repeats):
            return []  # the draft may truly speak of that other field, under a name that is like the value's
        # A figure of the input may also stand in a place of its own. An invented one has only this place.
        doubtful_role = "unclear" if self.is_known(suspects[0]) else "another"
        if any(role == doubtful_role for _, role in repeats):
            return []

        wrong = [one for one, role in repeats if role != "another"]
        in_digits = all(re.search(r"\d", one.text) for one in wrong)
        return wrong if in_digits and all(is_understood(one, self.draft) for one in wrong) else []

    def _is_remarked_on(self, mentions: list[Mention]) -> bool:
        """Then other words may rest on the wrong value."""
        text = fold(without(self.draft, self.draft.dates, "0"))  # a date's own commas begin no aside
        if self.words.depends.search(text) or wording.REASONING.search(text):
            return True
        headings = (
            line for line in text[: mentions[-1].start].splitlines()[:-1] if not re.search(r"[.!?\d]", line)
        )
        if any(map(wording.OF_ANOTHER.search, headings)):
            return True
        for one in mentions:
            start, end = self.draft.sentence_at(one.start)
            asides = _ASIDE_BEGINS.split(text[one.end : end])[1:]
            if wording.DOUBTS.search(text, start, end) or not all(map(self._is_plain, asides)):
                return True
        return False

    def _is_plain(self, aside: str) -> bool:
        """It gives another fact, or has only words that are known to say nothing about the value."""
        if re.search(r"\d|\x00", aside):  # a number, or a link that folding has blanked
            return True
        return bool(wording.ASIDE.match(" ".join(unknown_words(aside, self.draft))))

    def _role(self, index: int) -> Role:
        """What the words around a mention say that it is."""
        clause = self._clause(index)
        name = fold(self.value.label(""))
        roles_in_clause = self.words.roles_in(clause)
        roles_in_name = self.words.roles_in(name)
        own_roles = roles_in_name or _MAIN_ROLE

        has_other_role = bool(roles_in_clause - own_roles)
        if has_other_role or self.words.hedges.search(clause) or _names_a_part(clause, self.draft):
            return "another"

        if name and not roles_in_name and not self.words.bare.search(name):  # such as "the rent"
            noun = name.rpartition(" ")[2]
            return "the value" if noun in clause else "unclear"
        if roles_in_clause == own_roles:
            return "the value"
        return "the value" if own_roles == _MAIN_ROLE and self.words.bare.search(clause) else "unclear"

    def _clause(self, index: int) -> str:
        """The words on both sides of a mention that are about it, and not about its neighbours."""
        text = fold(self.draft.text)
        before = self._words_before(index, text)
        after = self._words_after(index, text)
        return wording.INCLUSIVE.sub("", f"{before}\n{after}")

    def _words_before(self, index: int, text: str) -> str:
        mention = self.mentions[index]
        start, _ = self.draft.sentence_at(mention.start)
        has_letters = re.search(r"[^\W\d]", text[start : mention.start])
        # In a table, its label may be the cell before.
        if not has_letters and (label := _LABEL_ABOVE.search(text, max(start - 40, 0), start)):
            start = label.start()
        if index > 0 and (of_previous := wording.A_PIECE.match(text, self.mentions[index - 1].end)):
            start = max(start, of_previous.end())
        return _CLAUSE_ENDS.split(text[start : mention.start])[-1].rstrip()

    def _words_after(self, index: int, text: str) -> str:
        mention = self.mentions[index]
        following = self.mentions[index + 1] if index + 1 < len(self.mentions) else None
        _, end = self.draft.sentence_at(mention.start)
        if following:
            end = min(end, following.start)
        found = _WORDS_AFTER.match(text, mention.end, max(end, mention.end))
        words = found[0] if found else ""
        if following and not text[mention.end + len(words) : following.start].strip():
            return wording.LEADS_TO_A_SUM.sub("", words)
        return words


def amount_slips(value: Expression, draft: Draft) -> list[Finding]:
    facts = draft.facts
    signed = as_amount(facts.require(value), facts.locale)
    right = to_cents(signed)
    given = source_numbers(facts.everything, facts.locale)
    derived = worked_out(draft.amounts, given, draft)
    search = _Search(
        draft,
        value,
        wording.AMOUNTS,
        draft.amounts,
        says=lambda one: one.value,
        is_known=lambda one: one.value in given | derived,
        is_right=lambda one: one.value == right and facts.currency in (None, *one.currencies),
        has_the_value=lambda one: one.value == right,
    )
    wrong = search.wrong()
    if not wrong or signed <= 0 or not is_a_slip_of(wrong[0].value, right):
        return []
    said = wrong[0].value
    foreign = [one for one in wrong if facts.currency not in (None, *one.currencies)]
    others = [one for one in draft.amounts if one not in wrong]
    rest = {one.value for one in others}
    if _has_an_unpriced_adjustment(draft):
        return []
    if foreign and said != right:
        return []  # it may be a conversion
    summed = any(
        draft.sentence_at(one.start)[0] <= other.start < one.start for one in wrong for other in others
    )
    if (summed or _works_out(said, wrong[0], others, draft)) and not _works_out(
        right, wrong[0], others, draft
    ):
        return []  # it may be the sum of a part
    if rest - given - worked_out(others, given, draft) or (said != right and _echoed(said, draft, given)):
        return []
    return [
        _put(one, format_amount(right, facts.currency, facts.locale))
        if one in foreign
        else _put(one, restyle_amount(one, right, facts.locale))
        for one in wrong
    ]


def date_slips(value: Expression, draft: Draft) -> list[Finding]:
    facts = draft.facts
    right = as_date(facts.require(value), facts.locale)
    given = source_dates([facts.everything, facts.today], facts.locale)

    def is_known(one: DateMention) -> bool:
        years = given.get((one.month, one.day), set())
        return bool(years if one.year is None else years & {one.year, None})

    wrong = [one for one in draft.dates if one.same_day(right)]  # then only its weekday is wrong
    if not wrong:
        search = _Search(draft, value, wording.DATES, draft.dates, lambda one: (one.month, one.day), is_known)
        wrong = search.wrong()
    elif not all(is_understood(one, draft) for one in wrong):
        return []
    in_a_range = any(part.start == part.end for one in wrong for part in one.parts.values())
    if not wrong or in_a_range or _date_echoed(wrong[0], right, draft):
        return []
    if any(_may_be_in_the_other_order(one, right) for one in wrong):
        return []
    return [_put(one, restyle_date(one, right, facts.locale)) for one in wrong]


def time_slips(value: Expression, draft: Draft) -> list[Finding]:
    facts = draft.facts
    right = as_time(facts.require(value), facts.locale)
    if (moment := iso_moment_in(facts.require(value))) and moment.tzinfo:
        return []  # the draft may give it in the reader's zone
    given = set[time]()
    for leaf in leaves(facts.everything):
        if isinstance(leaf, str):
            given.update(reading for one in read_times(leaf, facts.locale) for reading in one.readings)
    search = _Search(
        draft,
        value,
        wording.TIMES,
        draft.times,
        says=lambda one: one.readings,
        is_known=lambda one: not given.isdisjoint(one.readings),
    )
    return [_put(one, restyle_time(one, right, facts.locale)) for one in search.wrong()]


def _may_be_in_the_other_order(said: DateMention, right: date) -> bool:
    """Whoever wrote 3/4/2027 for the third of April was not wrong."""
    in_digits = not re.search(r"[^\W\d]", said.text[said.parts["month"].start - said.start])
    return in_digits and said.day != said.month and (said.day, said.month) == (right.month, right.day)


def _put(wrong: Amount | DateMention | TimeMention, right: str) -> Finding:
    return Finding("", start=wrong.start, end=wrong.end, replacement=right)


def _names_a_part(clause: str, draft: Draft) -> bool:
    """Whether it is about some rows of a list in the input, and not all."""

    def is_named(row: Any) -> bool:
        texts = (fold(leaf) for leaf in leaves(row) if isinstance(leaf, str))
        return any(word.rstrip("s") in clause for text in texts for word in re.findall(r"[a-z]{4,}", text))

    return any(len({is_named(row) for row in rows}) == 2 for rows in _lists_in(draft.facts.input))


def _lists_in(value: Any) -> list[list[Any]]:
    if isinstance(value, dict):
        return [rows for part in value.values() for rows in _lists_in(part)]
    return [value] if isinstance(value, list) else []


def _has_an_unpriced_adjustment(draft: Draft) -> bool:
    """Such as "We kept a small fee.", which may be what sets the figure apart from the value."""
    priced = {draft.sentence_at(one.start) for one in draft.amounts}
    return any(
        wording.ADJUSTS.search(fold(draft.text[slice(*span)])) for span in set(draft.sentences) - priced
    )


def _works_out(value: Decimal, place: Amount, others: list[Amount], draft: Draft) -> bool:
    """Whether the draft's other amounts would add up to this value."""
    tried = Amount(place.start, place.end, place.text, value, place.currencies)
    amounts = sorted([*(one for one in others if one.value != value), tried], key=lambda one: one.start)
    return value in worked_out(amounts, {one.value for one in others} - {value}, draft)


def _echoed(said: Decimal, draft: Draft, given: set[Decimal]) -> bool:
    """As in "140 points" or a link's `?amount=14000`."""
    rest = without(draft, [*draft.amounts, *draft.dates, *draft.times])
    numbers = {Decimal(digits) for digits in re.findall(r"\d{1,18}", rest)}
    return bool(numbers & {said // 1, said * 100} - given)


def _date_echoed(said: DateMention, right: date, draft: Draft) -> bool:
    """As in "see you Tuesday", "on the 14th" or a link's `20270314`."""
    language = draft.facts.locale.language
    rest = without(draft, draft.dates)
    weekdays = [name for name, day in weekday_names(language, "wide").items() if day != right.weekday()]
    months = [
        name for name, month in month_names(language, "wide").items() if month == said.month != right.month
    ]
    ordinal = rf"\b(?:the (?!{right.day}\D)\d\d?|{said.day})(?:st|nd|rd|th)\b(?! floor)"
    in_words = rf"\b(?:{any_of(weekdays + months)})|{ordinal}"
    in_digits = rf"20\d\d\D?{said.month:02}\D?{said.day:02}"
    return bool(re.search(in_words, fold(rest)) or re.search(in_digits, rest))  # folding blanks the links
