"""How a language and region write numbers, dates and times."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

import babel
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol, get_territory_currencies

from reviewloop.engine.errors import CheckError

# Those in which amounts, dates, times and numbers are read.
LANGUAGES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "nl": "Dutch",
    "it": "Italian",
    "pt": "Portuguese",
    "ja": "Japanese",
    "zh": "Chinese",
}
IDEOGRAPHIC = ("ja", "zh")

_TAG = re.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z]{4})?(?:[-_](?:[A-Za-z]{2}|[0-9]{3}))?")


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

    def __hash__(self) -> int:
        return hash(self.tag)

    @cached_property
    def alphabetic(self) -> "Locale":
        """For the readers of words in Latin letters, which in Japanese and Chinese are English.

        Raises CheckError for a language that has no reader.
        """
        if why := why_unread(self.language, LANGUAGES):
            raise CheckError(why)
        return replace(self, language="en") if self.language in IDEOGRAPHIC else self


@lru_cache(maxsize=256)
def get_locale(tag: str) -> Locale:
    """The locale for a tag such as en-US, en_GB, de or zh-Hant-TW, in any letter case."""
    with suppress(babel.UnknownLocaleError, ValueError):
        if _TAG.fullmatch(tag.strip()):
            return _load(tag.strip().replace("_", "-").lower())
    raise CheckError(f'unknown locale "{tag}"; use a language, alone or with a region as in en-GB')


def why_unread(language: str, readable: Collection[str]) -> str | None:
    if language in readable:
        return None
    names = format_list([babel.Locale(code).english_name or code for code in readable], locale="en_GB")
    return f"this reads {names}, but not {babel.Locale(language).english_name}"


@cache
def _load(tag: str) -> Locale:
    language, region, script, *_ = babel.parse_locale(tag, "-")
    cldr = babel.Locale.parse(tag, "-")
    if region and region != cldr.territory:  # Babel falls back to the language's likeliest region
        raise babel.UnknownLocaleError(tag)
    short_date = cldr.date_formats["short"].pattern
    # Where the short form starts with the year, as in Canada, only the long one shows the spoken order.
    order = cldr.date_formats["long"].pattern if short_date.startswith("y") else short_date
    return Locale(
        tag="-".join(filter(None, [language, script, region])),
        language=cldr.language,
        decimal_mark=get_decimal_symbol(cldr),
        group_mark=get_group_symbol(cldr),
        symbol_first=cldr.currency_formats["standard"].pattern.startswith("¤"),
        month_first=order.find("M") < order.find("d"),
        dotted_dates="." in short_date,
        own_currencies=frozenset(get_territory_currencies(region or "")),
        cldr=cldr,
    )
