"""Gaps that the writer left for someone else to fill."""

from collections.abc import Iterator

import regex

from reviewloop.engine.checks.base import Check, shorten
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding

_CANDIDATE = regex.compile(
    r"""
      (?<! [^\W_] \]? ) \[ (?P<square> [^\[\]\n]{2,80}? ) \\? \] (?! \( | \[\d+\] )   # not an index or a link
    | </? (?:draft|values|findings|sent|reviewer_note) (?:-[0-9a-f]{12})? >  # a prompt's fences, copied
    | < (?P<angle> \p{L} [\w\ ,.'’-]{1,60} ) >
    | \{\{ [^{}\n]{1,80} \}\}
    | \$? \{ [\p{L}_] [\w.\ ]{0,40} \}
    | (?<![^\W_]) (?P<word> TODO | TBD | FIXME | PLACEHOLDER | (?:YOUR|INSERT)(?:_[A-Z\d]+)+ ) (?![^\W_])
    | \b [Ll]orem\ [Ii]psum \b
    | [$€£] \ ? X{1,9} (?:[.,]X{2,3})* \b
    | \b (?: XX/XX/X{2,4} | MM/DD/YY(?:YY)? | DD/MM/YY(?:YY)? ) \b
    """,
    regex.VERBOSE,
)
# Every candidate holds one of these, and most drafts hold none.
_SIGNS = ("[", "<", "{", "X", "TODO", "TBD", "PLACEHOLDER", "YOUR_", "INSERT_", "orem ", "/YY")
_LINK_DEFINITION = regex.compile(r"\[([^\[\]\n]{2,80})\]: *<?(?:https?:|/)")
_ASKS = regex.compile(
    r"\b(your|insert|enter|name|date|link|url|address|company|customer|amount|total|number|phone|email|here"
    r"|ihre?|datum|einfügen|votre|nom|insérer|su|tu|nombre|fecha|insertar|uw|naam|nome|seu|sua)\b",
    regex.IGNORECASE,
)
_ONLY_WORDS = regex.compile(r"\p{L}[\p{L} _'’/,#.-]+")
# Bracketed words that are meant to be there.
_TAGS = regex.compile(
    r"sic|ok|urgent|important|external|action required|reminder|update|note|warning|info|error|done|draft"
    r"|low|medium|high|critical|optional|required|redacted|emphasis added|paid|overdue"
    r"|((true|false|null),? ?)+",
    regex.IGNORECASE,
)
_HTML = frozenset({"address", "link"})


class NoPlaceholders(Check):
    """`[Your Name]`, `{{total}}`, `<insert link>`, `TODO` or the like is left in."""

    FORBIDS = True

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        if not any(sign in draft.text for sign in _SIGNS):
            return
        defined = set(_LINK_DEFINITION.findall(draft.text)[:500])
        for found in _CANDIDATE.finditer(draft.text):
            label = any(draft.text.startswith(f"[{name}]", found.end()) for name in defined)
            if found["square"] not in defined and not label and _is_gap(found, facts):
                said = shorten(found[0])
                fix = f"Replace {said} with the real value, or remove it."
                yield Finding(f"leaves the placeholder {said} in", fix, *found.span())


def _is_gap(found: regex.Match[str], facts: Facts) -> bool:
    if words := found["square"]:
        if '"' in words or "://" in words or "@" in words or _TAGS.fullmatch(words):
            return False
        return bool(_ASKS.search(words.replace("_", " ")) or _ONLY_WORDS.fullmatch(words))
    if words := found["angle"]:
        return words not in _HTML and bool(_ASKS.search(words.replace("_", " ")))
    if found["word"] == "TODO" and facts.locale.language in ("es", "pt"):  # where it means "all"
        return found.string.startswith(":", found.end())
    return True
