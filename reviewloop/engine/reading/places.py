"""Other names of a country, a state or a province: its codes, and the word for its people."""

from collections import defaultdict
from functools import cache

import babel
from babel.core import get_global

from reviewloop.engine.reading.words import keys_of


def codes_of_place(name: str, language: str) -> set[str]:
    """Such as CA for California, and DE and DEU for Germany."""
    return _codes(language).get(" ".join(keys_of(name)), set())


def kindred_of_place(name: str, language: str) -> set[str]:
    """France for French, and French for France."""
    return _by_language(language).get(name, set())


@cache
def _by_language(language: str) -> dict[str, set[str]]:
    """CLDR has no word for a people, but mostly it is that for their language, if the two codes are alike."""
    locale = babel.Locale(language)
    kindred = defaultdict(set)
    for code, tongue in locale.languages.items():
        home = get_global("likely_subtags").get(code, "").rpartition("_")[2]
        if len(code) == 2 and code[0] == home[:1].lower() and (country := locale.territories.get(home)):
            kindred[tongue].add(country)
            kindred[country].add(tongue)
    return dict(kindred)


@cache
def _codes(language: str) -> dict[str, set[str]]:
    import pycountry  # few drafts need it

    names = babel.Locale(language).territories
    pairs = [
        (names.get(country.alpha_2, country.name), code)
        for country in pycountry.countries
        for code in (country.alpha_2, country.alpha_3)
    ]
    pairs += [(region.name, region.code.partition("-")[2]) for region in pycountry.subdivisions]
    codes = defaultdict(set)
    for name, code in pairs:
        if len(code) > 1 and code.isalpha():
            codes[" ".join(keys_of(name))].add(code)
    return dict(codes)
