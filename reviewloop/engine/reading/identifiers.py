"""Numbers and addresses that belong to a person. Patterns find them, and libraries say which are real."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

import phonenumbers
import regex
from babel.core import get_global
from stdnum import iban, luhn
from stdnum.util import get_cc_module

from reviewloop.engine.reading.folding import UNSPACED
from reviewloop.engine.reading.locales import Locale

Span = tuple[int, int]
Finder = Callable[[str, str], Iterator[Span]]  # of a text, and the region that it is for

_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?:[ ]?[A-Z0-9]){11,30}\b")
_CARD = re.compile(r"(?<![\w-])[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{3,6}){2,4})(?!\w)")
# A device's number has 15 digits and the same checksum, but of cards only American Express's are so short.
_CARD_DIGITS = re.compile(r"3[47]\d{13}|3[0689]\d{12}|4\d{12}|\d{16,19}")
# Neither react@18.2.0 nor git@host is anyone's.
_EMAIL = re.compile(
    r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?!v?\d+\.[\dx]+\b)(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2}[\w-]{0,61}"
)
_IMAGE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg)\Z")  # as in logo@2x.png
_ALONE_BEFORE = r"(?<![\w#$€£-]) (?<!\d[.,]) (?<![^\W\d]/) (?!\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b)"
_ALONE_AFTER = r"(?=x\d|(?![\w-]|[.,:]\d))"
# A bare run of digits is an order number as often as a phone number. It needs a phone's layout, or words.
_BARE_NUMBER = re.compile(rf"{_ALONE_BEFORE} (?<!\+) \d{{9,13}} {_ALONE_AFTER}", re.VERBOSE)
_PHONE_WORDS_BEFORE = re.compile(
    r"""(?: (?<![a-z]) (?:
          (?:cell)?phone | t[eé]l | t[eé]l[eé](?:f|ph)oo?n\w* | mobile? | cell | handy(?:nummer)? | rufnummer
        | fax | whatsapp | mon[ ]portable | móvil | telemóvel | cell?ulare? | (?:my|contact|callback)[ ]number
        | call | dial )
        (?: [ _]?(?:number|no|nr) (?:[ ](?:for|of|on)[ ][^\d\n.]{1,25}?[ ]is)? | [ ]\(\w+\) )?
        (?: [ ](?:is|ist|lautet|est|es|è|é|le|el|il|to|at|me|us) ){0,2}
      | \b (?: call(?:ed|ing)? | ring | phone | text | reach(?:ed)? | contact(?:ed)? | whatsapp | sms
        | (?:an)?rufen? | erreich\w+ | appele[rz] | joindre | ll[aá]m[ae]\w* | bel(?:len)? | chiam\w+
        | ligue ) \b [^\d\n.]{0,30}? [ ](?:at|on|unter|au|le|al|op|para)
      | (?:手机|电话|致电|拨打|電話|携帯|전화|휴대폰|연락처) [^\d\n]{0,5}
    ) [^\w#]{0,8} \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_PHONE_WORDS_AFTER = re.compile(r"(?i) is (?:my|our) (?:phone|mobile|cell)|\w{1,3} ?(?:전화|연락|お?電話)")
_PHONE = re.compile(
    rf"""{_ALONE_BEFORE} (?:
        \+\d (?:[ .()/-]{{0,2}}\d){{7,14}}
      | (?:1[ .-])? (?:\(\d{{3}}\)[ ]?|\d{{3}}[ .-]) \d{{3}}[ .-]\d{{4}}
      | (?<!\d{{3}}[ ]) \(?0\d{{1,4}}\)? [ /-]{{1,3}} \d{{2,8}} (?:[ -]\d{{2,4}}){{0,3}}
      | 0\d (?:\.\d\d){{4}}
      | [6-9]\d\d (?:[ ]\d\d){{3}}
      | (?P<regional> (?<!\d[ ]) (?:\(\d{{2,4}}\)[ ]?|\d{{2,5}}[ -]) \d{{3,8}} (?:[ -]\d{{2,5}}){{0,2}} )
    ) {_ALONE_AFTER}""",
    re.VERBOSE,
)
# Those whose look gives them away in any region, by their module in python-stdnum.
_DISTINCT_IDS = {
    "us.ssn": r"\d{3}-\d\d-\d{4}",
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "ch.ssn": r"756\.\d{4}\.\d{4}\.\d\d",
    "cn.ric": r"\d{17}[\dX]",
    "es.dni": r"\d{8}-?[A-Z]",
    "es.nie": r"[XYZ]-?\d{7}-?[A-Z]",
    "fr.nir": r"[12] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3} ?\d\d",
    "it.codicefiscale": r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]",
    "mx.curp": r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d",
}
_OWN_IDS = {
    "CA": "ca.sin",
    "DE": "de.idnr",
    "IN": "in_.aadhaar",
    "JP": "jp.in_",
    "NL": "nl.bsn",
    "PL": "pl.pesel",
    "US": "us.ssn",
}
_BRITISH_ID = re.compile(r"\b[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z](?: ?\d\d){3} ?[A-D]\b")  # it has no checksum
_ID = re.compile(r"(?<![\w#$€£.-])[A-Z]{0,6}-?\d(?:[A-Z\d]|[ .-](?=\d)|-(?=[A-Z]\b)){7,24}(?!\w)")
_CALLED_SSN = re.compile(r"(?i)\b(?:ssn|social security)\D{0,20}\Z")
# A particle or a prefix in another script. A capital would make the digits part of a code.
_AFFIX = r"[[\p{L}\p{M}]--[\p{Latin}\p{Inherited}\p{Lu}]]"
_ATTACHED = regex.compile(rf"{_AFFIX}-?(?=[A-Za-z\d+(])|(?<=[A-Za-z\d])-?{_AFFIX}", regex.V1)


def region_of(locale: Locale) -> str:
    likeliest = get_global("likely_subtags").get(locale.language, "")
    return locale.cldr.territory or str(likeliest).rpartition("_")[2]


def compact(text: str) -> str:
    return re.sub(r"\W", "", text)


def ibans(text: str, region: str) -> Iterator[Span]:
    return _checksummed(_IBAN, text, lambda number: iban.is_valid(number, check_country=False))


def cards(text: str, region: str) -> Iterator[Span]:
    return _checksummed(
        _CARD, text, lambda digits: bool(_CARD_DIGITS.fullmatch(digits)) and luhn.is_valid(digits)
    )


def email_addresses(text: str, region: str) -> Iterator[Span]:
    return (found.span() for found in _EMAIL.finditer(_spaced(text)) if not _IMAGE.search(found[0]))


def phone_numbers(text: str, region: str) -> Iterator[Span]:
    spaced = _spaced(text)
    for start, end in (found.span() for found in _BARE_NUMBER.finditer(spaced)):
        if _PHONE_WORDS_BEFORE.search(text, max(start - 60, 0), start) or _PHONE_WORDS_AFTER.match(text, end):
            yield start, end
    yield from _laid_out_as_phones(spaced, region)


def possible_phone_numbers(text: str, region: str) -> Iterator[Span]:
    """A source vouches for a bare number, whatever it calls it."""
    spaced = _spaced(text)
    yield from (found.span() for found in _BARE_NUMBER.finditer(spaced))
    yield from _laid_out_as_phones(spaced, region)


def national_ids(text: str, region: str) -> Iterator[Span]:
    text = _spaced(text)
    yield from (found.span() for found in _BRITISH_ID.finditer(text))
    for found in _ID.finditer(text):
        kinds = [_stdnum(name) for name, look in _DISTINCT_IDS.items() if re.fullmatch(look, found[0])]
        # Nearly any nine digits are a valid American one.
        if region != "US" or _CALLED_SSN.search(text, max(found.start() - 40, 0), found.start()):
            kinds.append(
                _stdnum(_OWN_IDS[region]) if region in _OWN_IDS else get_cc_module(region, "personalid")
            )
        if any(kind and kind.is_valid(found[0]) for kind in kinds):
            yield found.span()


def _laid_out_as_phones(spaced: str, region: str) -> Iterator[Span]:
    for found in _PHONE.finditer(spaced):
        if len(compact(found[0])) >= 9 and (not found["regional"] or _is_dialled_in(region, found[0])):
            yield found.span()


def _checksummed(pattern: re.Pattern[str], text: str, valid: Callable[[str], bool]) -> Iterator[Span]:
    for found in pattern.finditer(_spaced(text)):
        # What follows, such as an expiry date, may have been swept up with the number.
        ends = [gap.start() for gap in re.finditer(r"\s|$", found[0])]
        if length := next((end for end in reversed(ends) if valid(compact(found[0][:end]))), None):
            yield found.start(), found.start() + length


def _spaced(text: str) -> str:
    """In 番号は4111…です and 4111…입니다, the letters bound the number as spaces would."""
    if text.isascii():
        return text
    text = UNSPACED.sub("\0", re.sub(r"(?<=\d)ー(?=\d)", "-", text))
    return _ATTACHED.sub(lambda affix: "\0" * len(affix[0]), text)


def _is_dialled_in(region: str, written: str) -> bool:
    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(written, region))
    except phonenumbers.NumberParseException:
        return False


@cache
def _stdnum(name: str) -> Any:
    return import_module(f"stdnum.{name}")
