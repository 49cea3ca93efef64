"""Words in quotation marks."""

import re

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


def read_quotations(text: str) -> list[tuple[int, int]]:
    """The span of each, without its marks."""
    spans = (found.span(found.lastindex or 0) for found in _QUOTATION.finditer(text))
    return [(start, end) for start, end in spans if any(map(str.isalnum, text[start:end]))]
