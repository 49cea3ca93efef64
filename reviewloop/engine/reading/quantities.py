"""The counts that a text states, such as the 3 of "3 sets"."""

from decimal import Decimal

from reviewloop.engine.reading.dates import read_dates
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.money import find_money
from reviewloop.engine.reading.number_words import VOCABULARIES, cardinal
from reviewloop.engine.reading.numerals import is_inside_id, numeral_until
from reviewloop.engine.reading.spans import blanked
from reviewloop.engine.reading.times import read_times
from reviewloop.engine.reading.tokens import Tokens

_LARGEST = 1000
_MOST_WORDS = 5
COUNT_WORDS = {
    "en": {"both": 2, "twice": 2, "pair": 2, "dozen": 12},
    "de": {"beide": 2, "beiden": 2, "beides": 2, "zweimal": 2, "dreimal": 3, "dutzend": 12},
    "fr": {"paire": 2, "douzaine": 12},
    "es": {"ambos": 2, "ambas": 2, "docena": 12},
    "nl": {"beide": 2, "allebei": 2, "dozijn": 12},
    "it": {"entrambi": 2, "entrambe": 2, "paio": 2, "dozzina": 12},
    "pt": {"ambos": 2, "ambas": 2, "duzia": 12},
}
_PERCENT = {"percent", "prozent", "pourcent", "procent", "percento"}
_PERCENT |= {"per cent", "pour cent", "por ciento", "per cento", "por cento"}
_LABELS = {
    "id",
    "no",
    "nr",
    "number",
    "nummer",
    "numero",
    "invoice",
    "step",
    "page",
    "size",
    "version",
    "room",
}


def read_quantities(text: str, locale: Locale) -> set[Decimal]:
    """Whole numbers up to 1,000 that are not money, dates, times, percentages or parts of ids."""
    tokens = Tokens(_without_other_numbers(text, locale))
    locale = locale.alphabetic
    language = locale.language
    count_words = COUNT_WORDS[locale.language]
    counts = {Decimal(count_words[word]) for word in count_words.keys() & tokens.words}
    last = len(tokens.words) - 1
    while last >= 0:  # from the right, so that "twenty-one" is taken whole
        word = tokens.words[last]
        if tokens.is_digits(last):
            numeral = numeral_until(tokens, last, max(last - 1, 0) if word[0] == "0" else last, locale)
        elif word not in VOCABULARIES[language].articles and cardinal(word, language):
            numeral = numeral_until(tokens, last, max(0, last - _MOST_WORDS + 1), locale)
        else:
            numeral = None
        if numeral:
            small = 0 < numeral.value <= _LARGEST and numeral.value % 1 == 0 and not numeral.malformed
            if small and _is_count(tokens, numeral.first, last):
                counts.add(numeral.value)
            last = numeral.first
        last -= 1
    return counts


def _without_other_numbers(text: str, locale: Locale) -> str:
    tokens = Tokens(text)
    money, _ = find_money(tokens, locale.alphabetic)
    spans = [(tokens.start(one.first), tokens.end(one.last)) for one in money]
    spans += [(date.start, date.end) for date in read_dates(text, locale)]
    spans += [(time.start, time.end) for time in read_times(text, locale)]
    return blanked(text, spans)


def _is_count(tokens: Tokens, first: int, last: int) -> bool:
    before, after = tokens.gap(first), tokens.gap(last + 1)
    previous, following = tokens.word(first - 1), tokens.word(last + 1)
    if after.lstrip(" ").startswith("%") or {following, f"{following} {tokens.word(last + 2)}"} & _PERCENT:
        return False
    if not tokens.is_digits(first):
        return tokens.words[first] not in ("cent", "ciento") or previous not in ("pour", "por")
    if not tokens.words[first].isdecimal() or tokens.words[first].startswith("0"):
        return False
    is_list_number = (first == 0 or "\n" in before) and after.startswith((". ", ") "))
    is_labelled = previous in _LABELS and before in (" ", ". ", ": ")
    has_unit = not after and following not in ("", "x", "pcs", "pc", "stk")
    is_chained = (before in ("-", "/", ".") and bool(previous)) or (
        after in ("-", "/", ":") and tokens.is_digits(last + 1)
    )
    return not (is_list_number or is_labelled or has_unit or is_chained or is_inside_id(tokens, first))
