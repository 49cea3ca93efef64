"""What an English sentence claims, less its markup and what it says about its sources.

No source says "according to passage 2" or "the article does not give a price", so a model would doubt both.
"""

import re

_KIND = r"(?:passage|article|text|context|source|document|excerpt|information|transcript|summary)s?"
_WHICH = r"(?:given|provided|available|above|news|original|first|second|third|last|two|three)"
_NUMBERS = r"\ \d{1,2}(?:(?:,|,?\ and|\ &)\ (?:passage\ )?\d{1,2}){0,9}\b"
_SOURCE = rf"""(?:
    (?:the|this|these|both|all)\ (?:{_WHICH}\ ){{0,2}}{_KIND}(?:{_NUMBERS})?
        (?:\ (?:you\ )?(?:provided|given|shared))?(?:\ in\ the\ (?:{_WHICH}\ )?{_KIND})?
  | {_WHICH}\ {_KIND} | {_KIND}{_NUMBERS}
)\b"""
_SAYS = r"""(?:say|state|mention|note|suggest|indicate|explain|describe|discuss|highlight|report|provide
    |list|add|conclude|emphasi[sz]e|explore|focus|recommend|show|cover|outline|detail|cite|give)(?:e?s)?\b"""
_TELLS = r"(?:mention|provid|specif|state|sa[iy]|give|contain|includ|address|cover|discuss|expla|detail|list)"
_NOT = r"(?:\ not|n['’]t)\ (?:\w+ly\ )?"
_UNABLE = r"""(?:(?:\A|[,:(]\ ?|\b(?:i|we|it)(?:\ am|\ is|\ are|['’]\w\w?)\ )
    (?:unable|not\ possible|impossible|difficult)\ to | \b(?:i|we)\ can(?:not|['’]t))"""
_FLAGS = re.IGNORECASE | re.VERBOSE

_MARKUP = re.compile(r"[*`]+|(?<!\w)_+|(?<!_)_++(?!\w)|\[\^?\d{1,3}\]")
_FRAME = re.compile(
    rf"""\((?:[a-z]+\ ){{0,3}}{_SOURCE}\)
      | (?:,\ )?\b(?:according\ to|based\ (?:\w+ly\ )?on|as\ (?:per|\w+\ (?:in|by)))\ {_SOURCE},?
      | (?:\A(?:in|from)\ )?\b{_SOURCE}(?:,\ it)?\ (?:also\ |do(?:es)?\ |\w+ly\ )?{_SAYS}(?:\ (?:that|on)\b)?
      | \A(?:in\ |from\ )?{_SOURCE}[,:]
    """,
    _FLAGS,
)
_LINK = re.compile(
    r"""\A(?:(?:however|therefore|additionally|furthermore|moreover|overall|finally|also|so|ultimately
            |in\ (?:summary|short|conclusion|addition)|to\ (?:summari[sz]e|sum\ up)),
        | (?:please\ )?note\ that | it(?:\ is|['’]s)\ (?:worth\ noting|important\ to\ note)\ that
        | it\ (?:appears|seems)\ that | the\ answer(?:\ to\ (?:the|your)\ question)?\ is:? | \s
    )+""",
    _FLAGS,
)
_CLAUSE = re.compile(r"(?i)(?=[,;] (?:but|so|although|though|however)\b)")
_HEDGE = re.compile(
    rf"""\b(?:{_SOURCE}\ (?:do|does|did){_NOT} | (?:none|neither)\ of\ {_SOURCE})
      | \b(?:it|they)\ (?:also\ )?do(?:es)?{_NOT}(?:mention|specify|say|explain|\w+\ (?:\w+\ )?information)\b
      | (?:{_NOT}{_TELLS}|\ no\ (?:\w+\ )?(?:mention|information|details))[^,;]{{0,200}}\b{_SOURCE}
      | {_UNABLE}\ (?:\w+ly\ )?
        (?:answer|determine|say|(?:give|provide)\ (?:\w+\ ){{0,4}}(?:answer|solution))\b
    """,
    _FLAGS,
)
_LABEL = re.compile(r"[^\W\d_][^\s:]*(?: [^\s:]+){0,4}: (?=(?:\S+ ){4})")
_HEADING = re.compile(
    r"""^(?:\#{1,6}\ .+ | \*\*[^*\n]*[^*\n.!]\*\*[ \r]*$ | \|.+(?=\n[| :]*---))
      | <h[1-6]\b.{0,300}?</h[1-6]>""",
    re.MULTILINE | re.VERBOSE,
)


def claim_in(sentence: str) -> str:
    """Empty if the sentence only says what its sources lack."""
    plain = " ".join(_MARKUP.sub("", sentence).split())
    said = "".join(clause for clause in _CLAUSE.split(plain) if not _HEDGE.search(clause))
    claim = _LINK.sub("", _FRAME.sub("", _LINK.sub("", said)))
    claim = re.sub(r" +(?=[ .,])", "", claim).strip(" ,;")
    return claim if any(map(str.isalnum, claim)) else ""


def label_of(claim: str) -> str:
    """The few words and the colon that lead up to a statement, if any do."""
    return label[0] if (label := _LABEL.match(claim)) else ""


def headings_in(written: str) -> list[tuple[int, int]]:
    """Also a line in bold, and the first row of a table."""
    return [heading.span() for heading in _HEADING.finditer(written)]
