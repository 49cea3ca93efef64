"""How a language and region write numbers, dates and times."""

import re
from dataclasses import dataclass, field
from functools import cache

import babel
from babel.numbers import get_decimal_symbol, get_group_symbol, get_territory_currencies

from reviewloop.engine.errors import CheckError

LANGUAGES = {"en": "English", "de": "German", "fr": "French", "es": "Spanish"}

_TAG = re.compile(r"([A-Za-z]{2})(?:[-_]([A-Za-z]{2}|[0-9]{3}))?")


@dataclass(frozen=True)
class Locale:
    tag: str
    language: str
    decimal_mark: str
    group_mark: str
    symbol_first: bool
    month_first: bool
    dotted_dates: bool
    own_currencies: frozenset[str]
    cldr: babel.Locale = field(compare=False, repr=False)


def get_locale(tag: str) -> Locale:
    """The locale for a tag such as en-US, en_GB or de, in any letter case."""
    match = _TAG.fullmatch(tag.strip())
    if match and match[1].lower() in LANGUAGES:
        language, region = match[1].lower(), (match[2] or "").upper()
        if babel.localedata.exists(f"{language}_{region}" if region else language):
            return _load(language, region)
    supported = ", ".join(f"{name} ({code})" for code, name in LANGUAGES.items())
    raise CheckError(f'unknown locale "{tag}"; use {supported}, alone or with a region as in en-GB')


@cache
def _load(language: str, region: str) -> Locale:
    cldr = babel.Locale(language, region or None)
    short_date = cldr.date_formats["short"].pattern
    # Where the short form starts with the year, as in Canada, only the long one shows the spoken order.
    order = cldr.date_formats["long"].pattern if short_date.startswith("y") else short_date
    return Locale(
        tag=f"{language}-{region}" if region else language,
        language=language,
        decimal_mark=get_decimal_symbol(cldr),
        group_mark=get_group_symbol(cldr),
        symbol_first=cldr.currency_formats["standard"].pattern.startswith("¤"),
        month_first=order.index("M") < order.index("d"),
        dotted_dates="." in short_date,
        own_currencies=frozenset(get_territory_currencies(region)),
        cldr=cldr,
    )
