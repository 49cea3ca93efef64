"""The people, firms, products, places and codes that a text names.

A capital makes a name, unless the word would have it anyway: first in its sentence, or in a heading. There a
dictionary decides. German gives every noun a capital, so its names need some other sign.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import babel
import regex

from reviewloop.engine.reading.calendar_words import month_names, weekday_names
from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.frames import NUMBERED
from reviewloop.engine.reading.locales import IDEOGRAPHIC, LANGUAGES
from reviewloop.engine.reading.units import unit_named
from reviewloop.engine.reading.words import key_of

NAMED_IN = [language for language in LANGUAGES if language not in IDEOGRAPHIC]

_TOKEN = regex.compile(
    r"""(?P<address> (?:https?://|www\.)\S++ | [\w.+-]{1,64}+@[\w.-]++ )
    | (?P<code>  # such as INV-1042, gift_card_12 and H5N1
        (?: \p{Lu}{1,12}-? | \p{L}[\p{L}_]{0,30}?(?:_|(?=\d{3})) | \p{Lu}\p{L}{0,30} )
        \d [\p{L}\d]*+ (?:[-_]\d[\p{L}\d]*+)*+
      )
    | (?:\p{Lu}\.){2,6} | Wi-Fi
    | [\p{L}\d][\p{L}\p{M}\d]*+ (?:&\p{Lu}\b)?""",
    regex.VERBOSE,
)
_PERIOD = regex.compile(r"Q[1-4]|H[12]|[FC]Y-?\d{2,4}|[Vv]\d+|[AP]M-\d\d?(?:[AP]M)?")
_OPENS = regex.compile(r"""[:"“„«(\[|\t\n¿¡–—•]|\s[-'‘]|\.\s""")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BEFORE_A_NAME = _set("""
    mr mrs ms mx miss dr prof dear hi hello hey herr herrn frau liebe lieber hallo firma mme mlle monsieur
    madame bonjour cher chere sr sra srta hola estimado estimada dhr mevr mevrouw meneer beste sig dott
    gentile ciao ola
""")
# These take a capital beside a name, and are no part of it.
_TITLES = _set("""
    president vice governor gov senator sen rep representative minister prime secretary mayor judge justice
    general captain colonel lieutenant sergeant officer chief director chairman chairwoman professor doctor
    pope king queen prince princess ambassador attorney sheriff commissioner chancellor coach chef detective
    deputy former downtown government city county
""")
_NUMBERED = _set(f"{NUMBERED} section table figure page chapter article item order invoice")
_LEGAL_FORMS = _set("inc ltd llc corp co plc gmbh ag kg ug sa sarl sas sl bv nv spa srl lda ltda")
NOBODY = _set("""
    grusse kollegen kolleginnen leute btw iva mwst agb cpf tbd eod cta
    sir customer client valued team all there everyone friend damen herren kunde kundin usted ud uds lei suo
    sua ceo cfo cto coo faq faqs pdf url api usb sms vat roi crm seo kpi kpis asap fyi eta pin zip atm dvd
    lcd led gps yoy eps gaap ebitda saas utc gmt est cet pst rsvp diy vip iban sku csv html json wifi
    internet her covid covid19 q&a r&d
""")


@dataclass(frozen=True)
class NamePart:
    start: int
    end: int
    text: str
    is_code: bool = False
    is_common: bool = False  # it is also an everyday word


Name = list[NamePart]


def read_names(text: str, sentences: Sequence[tuple[int, int]], language: str) -> Iterator[Name]:
    for start, end in sentences:
        name: Name = []
        for part in _parts(text, start, end, language):
            if name and text[name[-1].end : part.start] not in (" ", "-"):
                yield name
                name = []
            name.append(part)
        if name:
            yield name


def is_known(word: str, language: str) -> bool:
    return _lemma(word, language) is not None


def is_common(word: str, language: str) -> bool:
    lemma = _lemma(word.lower(), language)
    return lemma is not None and (lemma.islower() or language == "de")


@cache
def places(language: str) -> frozenset[str]:
    locale = babel.Locale(language)
    countries = (name for code, name in locale.territories.items() if code.isalpha() and " " not in name)
    return frozenset(
        [*countries, *(zone.get("city") or id.rpartition("/")[2] for id, zone in locale.time_zones.items())]
    )


def _parts(text: str, start: int, end: int, language: str) -> Iterator[NamePart]:
    tokens = list(_TOKEN.finditer(text, start, end))
    heading_ends = _end_of_heading(text, tokens, end)
    for at, token in enumerate(tokens):
        word = token[0]
        if token["address"] or word[0].isdigit() or _PERIOD.fullmatch(word):
            continue
        if token["code"] and key_of(word).replace("-", "") not in NOBODY:
            yield NamePart(*token.span(), word, is_code=True)
        elif _may_be_a_name(word, language) and _is_name(tokens, at, token.end() <= heading_ends, language):
            yield NamePart(*token.span(), word, is_common=word.istitle() and is_common(word, language))


def _is_name(tokens: list[regex.Match[str]], at: int, in_heading: bool, language: str) -> bool:
    token = tokens[at]
    word = tokens[at][0]
    before, after = (key_of(tokens[i][0]) if 0 <= i < len(tokens) else "" for i in (at - 1, at + 1))
    gap = token.string[tokens[at - 1].end() : token.start()] if at else ""
    if after.isdigit() and key_of(word).removesuffix("s") in _NUMBERED:
        return False
    if before.endswith(".") and is_common(word, language):  # the dot of "I.V." may end a sentence too
        return False
    if (before[:1].isdigit() or before in ("degrees", "degree")) and unit_named(word, language):
        return False
    if word.isupper():
        return not is_common(word, language)
    if not word[1:].islower():  # iPhone, but not the polite "informarLa"
        return not word[:3].islower()
    if (before in BEFORE_A_NAME and len(gap) <= 2) or after in _LEGAL_FORMS:
        return True
    if language == "de":
        return word in places(language)
    if in_heading or at == 0 or (at == 1 and before.isdigit()) or _OPENS.search(gap):
        return not _is_made_of_common_words(word, language) and (language == "en" or is_known(word, language))
    return True


def _is_made_of_common_words(word: str, language: str) -> bool:
    """No dictionary has every "Standouts" and "Overdiagnosis"."""
    if is_common(word, language):
        return True
    halves = ((word[:at], word[at:]) for at in range(3, len(word) - 3) if 7 < len(word) < 30)
    return not is_known(word, language) and any(
        all(is_common(half, language) for half in pair) for pair in halves
    )


def _end_of_heading(text: str, tokens: list[regex.Match[str]], end: int) -> int:
    """A sentence may be a heading, or begin with a label, in which each longer word has a capital."""

    def has_capitals(until: int) -> bool:
        return all(not word[0].islower() for word in tokens if word.end() <= until and len(word[0]) > 4)

    if has_capitals(end) and (text[end - 1] != "." or all(word[0].istitle() for word in tokens)):
        return end
    colon = text.find(":", tokens[0].start(), end) if tokens else -1
    return colon if colon >= 0 and has_capitals(colon) else 0


def _may_be_a_name(word: str, language: str) -> bool:
    if word == word.lower() or is_currency(word):
        return False
    word = word.removesuffix("s") if word[:-1].isupper() or word.endswith("days") else word  # TVs, Mondays
    key = key_of(word).replace(".", "").replace("-", "")
    calendar = month_names(language, "abbreviated"), weekday_names(language, "abbreviated")
    is_general = any(key in words for words in (NOBODY, BEFORE_A_NAME, _TITLES, _LEGAL_FORMS, *calendar))
    return not is_general and len(key) > (2 if word.isupper() else 1)


@lru_cache(maxsize=8192)
def _lemma(word: str, language: str) -> str | None:
    return _dictionary(language).get(word)


@cache
def _dictionary(language: str) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY  # few rubrics need it

    return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(language)
