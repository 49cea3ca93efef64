"""Whether a figure was read whole, with all that touches it. What is not known here is never mended."""

import re
from collections.abc import Sequence
from decimal import Decimal

from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.mending import wording
from reviewloop.engine.reading.amounts import Amount
from reviewloop.engine.reading.calendar_words import weekday_names
from reviewloop.engine.reading.dates import DateMention
from reviewloop.engine.reading.folding import fold
from reviewloop.engine.reading.headings import read_heading
from reviewloop.engine.reading.number_words import VOCABULARIES
from reviewloop.engine.reading.signs import Sign
from reviewloop.engine.reading.spans import blanked
from reviewloop.engine.reading.times import TimeMention
from reviewloop.engine.reading.tokens import Tokens
from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.reviews.draft import Draft

Mention = Amount | DateMention | TimeMention

# A bigger difference is more likely a scale, cents or a decimal mark that was read in another way than meant.
MOST_TIMES_OFF = 50
_SET_OFF_BEFORE = re.compile(r"(?:\A|\n|[^\W\d_]\.?[*_]* |[:,.!|][*_]*\s|\d |\t| - )\s*[*_]*\Z")
_SET_OFF_AFTER = re.compile(r"[*_]*(?:[.,;!]?[*_]*(?:\s*\n|\s*\Z|\t| \|)|[.,;!][*_]* (?!\d)| (?=[^\W\d_]))")
_MENTION = "\x01"
_LINE_OR_FIGURE = re.compile(rf"[\n{_MENTION}]")
_CLAUSE_ENDS = re.compile(r"[,;!?\n\t|]|\.(?!\S)")
_REACH = 200  # characters
_ONE_NUMBER = re.compile(r"[^\d{}\\]*\d(?:\d|[.,'’\s]\d)*[^\d{}\\]*")


def is_understood(mention: Mention, draft: Draft) -> bool:
    """Only spaces and stops touch it, and the words around it are known to leave it as it is."""
    text = draft.text
    before = max(mention.start - 30, 0), mention.start
    if not (_SET_OFF_BEFORE.search(text, *before) and _SET_OFF_AFTER.match(text, mention.end)):
        return False
    if isinstance(mention, Amount) and not _is_a_plain_amount(mention, draft):
        return False
    if mention.text.endswith(("Z", "z")):  # a time in UTC
        return False
    others = fold(without(draft, [*draft.amounts, *draft.dates, *draft.times], _MENTION))
    language = draft.facts.locale.alphabetic.language
    unknown = unknown_words(f"{_words_before(mention, others, draft)} {_words_after(mention, others)}", draft)
    return all(wording.LINKING.fullmatch(word) or word in weekday_names(language, "wide") for word in unknown)


def is_a_slip_of(said: Decimal, right: Decimal) -> bool:
    return right / MOST_TIMES_OFF < said < right * MOST_TIMES_OFF


def unknown_words(folded: str, draft: Draft) -> list[str]:
    """Those that neither give a value's role nor come from the input."""
    for role in (wording.INCLUSIVE, *wording.ROLES):
        folded = role.sub(" ", folded)
    in_input = {key for leaf in leaves(draft.facts.input) for key in keys_of(str(leaf))}
    in_input.update(key for name in draft.facts.input for key in keys_of(name))
    return [key for key in keys_of(folded) if in_input.isdisjoint([key, key.removesuffix("s")])]


def without(draft: Draft, mentions: Sequence[Mention], fill: str = " ") -> str:
    return blanked(draft.text, ((one.start, one.end) for one in mentions), fill)


def _words_before(mention: Mention, folded: str, draft: Draft) -> str:
    """All of its sentence since the figure before, where "you said" or "two lots of" would stand."""
    start, _ = draft.sentence_at(mention.start)
    return _LINE_OR_FIGURE.split(folded[start : mention.start])[-1]


def _words_after(mention: Mention, folded: str) -> str:
    return _CLAUSE_ENDS.split(folded[mention.end : mention.end + _REACH])[0]


def _is_a_plain_amount(amount: Amount, draft: Draft) -> bool:
    """One run of digits and a currency, with no sign, and no scale in it or in any caption."""
    locale = draft.facts.locale
    if amount.malformed or amount.sign is not Sign.PLUS or not _ONE_NUMBER.fullmatch(amount.text):
        return False
    currency = re.sub(r"\d(?:\d|[.,'’\s]\d)*", " ", amount.text)
    scales = VOCABULARIES[locale.alphabetic.language].scales
    if not read_heading(currency, locale).currencies or not scales.keys().isdisjoint(Tokens(currency).words):
        return False
    return all(read_heading(line, locale).scale == 1 for line in (currency, *draft.text.splitlines()))
