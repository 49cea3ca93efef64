"""Amounts of money."""

import re
from collections.abc import Iterator
from decimal import Decimal

from reviewloop.engine.checks.base import Check, misstated, unstated
from reviewloop.engine.checks.phrases import find_phrases
from reviewloop.engine.checks.working import worked_out
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import as_amount
from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources, likeliest
from reviewloop.engine.grounding.values import source_numbers, to_cents
from reviewloop.engine.reading.amounts import Amount, format_amount, restyle_amount
from reviewloop.engine.reading.locales import LANGUAGES
from reviewloop.engine.reading.signs import Sign, are_opposed, words_sign_the_money
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, Report
from reviewloop.engine.rubrics.schema import Texts

_TOTAL_WORDS = r"total|due|owe|balance|gesamt|summe|betrag|montant|importe|totaal|bedrag|importo|valor"
_MOST_LISTED = 6


class _AboutAmounts(Check):
    LANGUAGES = tuple(LANGUAGES)


class StatesAmount(_AboutAmounts):
    """No amount of money in the draft equals the value."""

    REQUIRES = True

    value: Expression

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        signed = as_amount(facts.require(self.value), facts.locale)
        value = to_cents(signed)
        yield Examined(len(draft.amounts))
        right = (signed.copy_abs(), value)
        same = [
            one for one in draft.amounts if one.value in right and one.currencies and _in_currency(one, facts)
        ]
        if any(_has_the_sign(one, Sign.of(signed), self.value.source, draft) for one in same):
            return
        label = self.value.label("the right amount")
        if same:
            yield _wrong_sign(same[0], label)
        elif wrong := _likeliest_mistake(draft, facts, label):
            yield misstated(wrong, label, _written(value, draft, facts, like=wrong))
        else:
            yield unstated(label, _written(value, draft, facts))


class AmountsGrounded(_AboutAmounts):
    """An amount of money in the draft equals no number in the sources."""

    FORBIDS = GROUNDS = True

    sources: Expression
    """Searched to any depth. Leave out what the customer wrote, or their own figure will ground the reply."""
    derived: bool = False
    """Also accept an amount whose working the draft shows."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        sources = Sources.of(facts, self.sources)
        places = sources.amounts if draft.amounts else {}
        accepted = known = set(places)
        yield Examined(len(draft.amounts))
        if self.derived:
            accepted = known | worked_out([a for a in draft.amounts if _in_currency(a, facts)], known, draft)
        for amount in draft.amounts:
            if not _in_currency(amount, facts):
                right = format_amount(amount.value, facts.currency, facts.locale)
                fix = f"Give the amount in {facts.currency}."
                yield Finding(
                    f"says {amount.text}; amounts are in {facts.currency}",
                    fix,
                    amount.start,
                    amount.end,
                    replacement=right if amount.value in known else None,
                )
            elif amount.value in known:
                yield _looked_up(amount, places[amount.value], draft)
            elif amount.value not in accepted:
                yield _ungrounded(amount, known, facts)


class AmountLimit(_AboutAmounts):
    """An amount exceeds the limit."""

    FORBIDS = True

    limit: Expression
    near: Texts | None = None
    """Look only in sentences that have one of these phrases."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Report]:
        limit = as_amount(facts.require(self.limit), facts.locale)
        watched = {draft.sentence_at(start) for start, _ in find_phrases(self.near or [], draft.text)}
        amounts = [one for one in draft.amounts if not self.near or draft.sentence_at(one.start) in watched]
        yield Examined(len(amounts))
        for amount in amounts:
            if amount.value > limit:
                most = _written(limit.copy_abs(), draft, facts, like=amount)
                fix = f"Replace {amount.text} with {most} or less."
                yield Finding(f"says {amount.text}; the limit is {most}", fix, amount.start, amount.end)


def _in_currency(amount: Amount, facts: Facts) -> bool:
    return facts.currency is None or not amount.currencies or facts.currency in amount.currencies


def _looked_up(amount: Amount, places: list[Where], draft: Draft) -> Report:
    if agreeing := [one for one in places if _has_the_sign(amount, one.sign, one.source.name, draft)]:
        return likeliest(agreeing, draft, amount.start, amount.end)
    return _wrong_sign(amount, "the sources' figure")


def _has_the_sign(amount: Amount, sign: Sign, label: str, draft: Draft) -> bool:
    if not are_opposed(amount.sign, sign):
        return True
    return words_sign_the_money(amount.sign, draft.text[slice(*draft.sentence_at(amount.start))], label)


def _wrong_sign(amount: Amount, label: str) -> Finding:
    said, given = ("a credit", "positive") if amount.sign is Sign.MINUS else ("owed", "negative")
    fix = f"Say rightly whether {amount.text} is owed or is a credit."
    return Finding(f"gives {amount.text} as {said}, but {label} is {given}", fix, amount.start, amount.end)


def _written(value: Decimal, draft: Draft, facts: Facts, like: Amount | None = None) -> str:
    """The value as this draft would write it."""
    like = like or next(iter(draft.amounts), None)
    if like and like.currencies and _in_currency(like, facts):
        return restyle_amount(like, value, facts.locale)
    return format_amount(value, facts.currency, facts.locale)


def _likeliest_mistake(draft: Draft, facts: Facts, label: str) -> Amount | None:
    """The amount that stands in the value's place: one that is called so, or that the input never gives."""
    known = source_numbers(facts.everything, facts.locale)
    called = re.compile(
        rf"\b(?:{_TOTAL_WORDS}|{re.escape(label.split()[-1])})[^\d.!?]{{0,30}}$", re.IGNORECASE
    )

    def suspicion(amount: Amount) -> int:
        named = called.search(draft.text, max(amount.start - 50, 0), amount.start) is not None
        is_amiss = amount.value not in known or not amount.currencies or not _in_currency(amount, facts)
        return 2 * is_amiss + named

    suspect = max(reversed(draft.amounts), key=suspicion, default=None)  # a total tends to come last
    return suspect if suspect and suspicion(suspect) else None


def _ungrounded(amount: Amount, known: set[Decimal], facts: Facts) -> Finding:
    detail = f"says {amount.text}, which is not in the sources"
    fix = f"Correct or remove {amount.text}."
    if 0 < len(known) <= _MOST_LISTED:
        rounded = sorted({to_cents(number) for number in known})
        choices = ", ".join(restyle_amount(amount, number, facts.locale) for number in rounded)
        detail = f"says {amount.text}; the sources give {choices}"
    return Finding(detail, fix, amount.start, amount.end)
