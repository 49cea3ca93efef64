"""Words in quotation marks."""

import re

from reviewloop.engine.reading.folding import UNSPACED

# Longer than this, an opening mark has more likely lost its closing one.
_INSIDE = r"(?>(?!\n\s*\n)[^{marks}]){{1,2000}}"
_PAIRS = (("“„", "”“"), ("«", "»"), ("»", "«"), ("‚", "‘"), ("「", "」"), ("『", "』"), ("”", "”"))
_QUOTATION = re.compile(
    "|".join(
        [
            *(
                f"[{opening}]({_INSIDE.format(marks=opening + closing)}+)[{closing}]"
                for opening, closing in _PAIRS
            ),
            # Not the inches of a 6" candle, nor the apostrophes of "the '90s" and "the workers' pay".
            r'(?<![0-9A-Za-z])"(?=\S)(' + _INSIDE.format(marks='"') + '+)"',
            r"""(?<![\w'’])['‘](?=[^\W\d_])((?>[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}+)['’](?!\w)""",
        ]
    )
)
_ONE_WORD = re.compile(r"[^\s\d]+")
_THE_QUESTION = re.compile(
    r"(?i)\b(?:(?:the|your|user's) (?:question|query)|you asked)(?: is| of| about)?\W{1,6}\Z"
)


def read_quotations(text: str) -> list[tuple[int, int]]:
    """The span of each, without its marks."""
    spans = (found.span(found.lastindex or 0) for found in _QUOTATION.finditer(text))
    return [(start, end) for start, end in spans if _quotes_something(text, start, end)]


def _quotes_something(text: str, start: int, end: int) -> bool:
    """One word in marks is a term, and the question that is being answered is the asker's own."""
    words = text[start:end].strip()
    if not any(map(str.isalnum, words)) or _THE_QUESTION.search(text, max(start - 40, 0), start):
        return False
    return not _ONE_WORD.fullmatch(words) or UNSPACED.search(words) is not None
