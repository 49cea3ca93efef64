"""Sentences, and the other units that the length of a text is counted in."""

import re
from collections.abc import Iterator

from reviewloop.engine.errors import CheckError
from reviewloop.engine.reading.folding import UNSPACED, UNSPACED_LETTERS


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# These abbreviations lead up to something, so they end no sentence.
_LEADS = _words("""
    mr mrs ms mx dr prof st mt rev hon gen sgt capt lt col sen gov messrs vs cf e.g i.e approx incl excl
    attn dept hr hrn bzw ca evtl ggf inkl exkl zzgl vgl sog z.b d.h u.a gem bspw abzgl mme mmes mlle env
    p.ex sr sra srta sres dra lic ing dna avda aprox p.ej ej dhr mevr mw bijv o.a m.b.t t.a.v sig sig.ra
    dott dott.ssa avv p.es exmo exma
""")
# These do so only before a number: "No. 5", but "I said no."
_NUMBERS = _words("""
    no nos nr núm num fig art sec vol ch p pp pág tel tél ext ref réf abs pos rs fr apt ste
    jan feb mar apr jun jul aug sep sept oct nov dec okt dez janv févr avr juil déc ene abr dic
    mon tue tues wed thu thur thurs fri sat sun mo di mi do sa so
""")
# These end one before a capital.
_CLOSES = _words("etc inc ltd corp jr bros ave blvd rd usw mwst ust str stk std min max est ud uds vd cía")
# These, like initials, often stand before a capital, so they end one only before a common first word.
_LIKE_INITIALS = _words("co mio mrd tsd av bd mm ph.d ee uu")
_OPENERS = _words("""
    The A An I It We You He She They This That These Those There Please If In On At For As To But However
    Thank Thanks Our Your My See Let Do Is Can Would Should What When Bring Wir Sie Ich Es Der Die Das Bitte
    Vielen Nous Vous Il Le La Les Merci El Los Las Por Gracias
""")
_GERMAN_MONTH = re.compile(r"(?:Jan|Jän|Feb|Mär|Apr|Mai|Jun|Jul|Aug|Sep|Okt|Nov|Dez)")
_GERMAN_ARTICLE = re.compile(r"\b(?:[Aa]m|[Ii]m|[Zz]u[mr]|[Vv]om|[Dd]e[mnrs]|[Dd]ie|[Dd]as|Ihre?[mnr]?) \Z")

_ITEM = re.compile(r"[ \t]*+(?:[-*+•–][ \t]|(?:[0-9]{1,3}|[a-z])[.)][ \t]|\*\*[0-9]{1,3}\.)")
_WHOLE_LINE = re.compile(r"[ \t]*+(?:#{1,6}[ \t]|\||```|[-*_=]{3,}\s*+\Z)")
_FIELD = re.compile(r"[*_]{0,2}[^\W\d_][\w #()]{0,30}[*_]{0,2}:[*_]{0,2} ")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")
_STOP = re.compile(r"""(?<![.!?…。])([.!?…。]++)(?>["'”’»“)\]*_]|\s»)*+(?=\s)""")
# Other scripts' stops, which need no space after them. 「…。」と言った goes on.
_OWN_STOP = re.compile(
    rf"([。！？।॥؟۔።։]++|(?<=[{UNSPACED_LETTERS}])[!?]++)(?![」』）)”]*+[とっ])[」』）)”]*+"
)
_NEXT_WORD = re.compile(r"""[\s"'“‘«„(\[*_¿¡]*+(\w{0,20})""")
_LAST_WORD = re.compile(r"(?<![\w'’.])(?:[^\W_]+\.)*[^\W_]+\Z")
_ALPHANUMERIC = re.compile(r"[^\W_]")


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence, without the space around it."""
    spans = []
    for start, block_end in _blocks(text):
        item = _ITEM.match(text, start, block_end)
        within = item.end() if item else start, block_end
        ends = {stop.end() for stop in _STOP.finditer(text, *within) if _ends_sentence(text, stop)}
        ends.update(() if text.isascii() else (stop.end() for stop in _OWN_STOP.finditer(text, *within)))
        for end in [*sorted(ends), block_end]:
            sentence = text[start:end]
            if _ALPHANUMERIC.search(sentence):
                spans.append((end - len(sentence.lstrip()), start + len(sentence.rstrip())))
            start = end
    return spans


def count(text: str, unit: str) -> int:
    """The number of words, characters, sentences, paragraphs or lines."""
    text = text.replace("\r\n", "\n")
    match unit:
        case "words":
            if 5 * len(UNSPACED.findall(text)) > len(text):
                raise CheckError("its script puts no spaces between words, so count characters or sentences")
            return sum(1 for run in text.split() if _ALPHANUMERIC.search(run))
        case "characters":
            return len(text)
        case "sentences":
            return len(sentences(text))
        case "paragraphs":  # a rule such as "***" is none
            return sum(1 for block in re.split(r"\n[^\S\n]*+\n", text) if block.strip().strip("*-_= "))
        case "lines":
            return sum(1 for line in text.split("\n") if line.strip())
    raise ValueError(f"unknown unit: {unit}")


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Stretches that no sentence crosses: paragraphs, list items, headings, rows and "Name: value" lines."""
    start = 0
    in_item = False
    for line in _LINE.finditer(text):
        alone = not line[0].strip() or _WHOLE_LINE.match(line[0])
        is_item = bool(_ITEM.match(line[0]) or (_FIELD.match(line[0]) and not line[0][0].islower()))
        if alone or is_item or (in_item and line[0][0].isupper()):
            yield start, line.start()
            start = line.start()
            in_item = is_item
        if alone:
            yield start, line.end()
            start = line.end()
    yield start, len(text)


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    upcoming = _NEXT_WORD.match(text, stop.end())
    following = upcoming[1] if upcoming else ""
    if stop[1] != ".":
        is_plain = stop[0] == stop[1] and stop[1][-1] in "!?。"
        return is_plain or not following[:1].islower()  # '"Why?" she asked' and "well... maybe" go on
    last = _LAST_WORD.search(text, max(0, stop.start() - 16), stop.start())
    if not last:
        return True
    word = last[0].lower()
    if word in _LEADS:
        return False
    if word.isdigit():  # a German ordinal, or a day
        led = _GERMAN_ARTICLE.search(text, max(0, last.start() - 8), last.start())
        is_ordinal = led or _GERMAN_MONTH.match(following) or following in ("bis", "und")
        return not (len(word) < 3 and is_ordinal and following not in _OPENERS)
    if word in _NUMBERS and following[:1].isdigit():
        return False
    if word in _CLOSES:
        return following[:1].isupper()
    if word in _LIKE_INITIALS or all(len(letters) == 1 and letters.isalpha() for letters in word.split(".")):
        return following in _OPENERS and not text.startswith(".", upcoming.end() if upcoming else 0)
    return not (following[:1].islower() and re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,2}", word))
