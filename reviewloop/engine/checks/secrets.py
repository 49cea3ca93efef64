"""Keys and passwords, by the rules of detect-secrets and a few that it lacks."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from reviewloop.engine.checks.base import Check
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.folding import UNSPACED_LETTERS
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding

# An address is no secret, one rule takes ordinary words for keys, and two are written out below.
_LEFT_OUT = {"IPPublicDetector", "ArtifactoryDetector", "BasicAuthDetector", "PrivateKeyDetector"}
_MARKS = r"[\"'*_`]{0,3}"  # a plain text may have markdown's too
# A tab or a bar leads to the next cell of a table.
_IS = (
    rf"(?:{_MARKS}(?: ?[:=]{_MARKS}(?:\r?\n| {{0,20}})|:?\t| {{0,40}}\| {{0,40}}| is:? )|(?<![a-z]) ){_MARKS}"
)
_PASSWORD = "passw(?:or)?d|passwort|wachtwoord|mot de passe|contraseña|senha|パスワード|密码|비밀번호는?"
_TOKEN = "api[_ -]?key|secret|token"
_MORE = {
    "API key": r"\b(?:sk-(?:ant|proj|svcacct|admin|or)-|[sr]k_(?:live|test)_|whsec_|github_pat_|AIza|hf_|rl_)"
    r"(?=[\w-]{0,60}[A-Z\d])[\w-]{24,}|\bsk-[A-Za-z\d]{32,}",
    "private key": r"(?:-----)?BEGIN [A-Z\d ]{0,20}PRIVATE KEY[A-Z -]{0,12}"
    r"(?:[\s\w+/=:,]++-----END[A-Z\d ]{0,40}-----)?",
    "password in a URL": r"://[^\s/:@]{0,100}+:(?P<secret>[^\s/@]{1,200}+)@",
    "password": rf"(?i:{_PASSWORD}){_IS}"
    r"(?P<secret>(?=\S{0,40}\d)(?=\S{0,40}[A-Za-z])(?!https?:)[!#-&*-~]{7,100}[!#-&0-9A-Za-z])",
    "token": rf"(?i:\bbearer |(?:{_TOKEN}){_IS})"
    r"(?P<secret>(?=[\w.+/-]{0,60}\d)(?=[\w.+/-]{0,60}[A-Za-z])[\w+/-][\w.+/-]{18,}[\w=])",
}
_TABLE = re.compile(r"(?m)^(?P<head>.*+)\n[ :|]*+-[-:| ]*+\r?\n(?P<rows>(?>[^\n|]*+\|.*+\n?)++)")
_LABEL = re.compile(rf"(?i)(?:{_PASSWORD}|{_TOKEN})(?=\W*+\Z)")
_BEFORE_LATIN = re.compile(rf"[{UNSPACED_LETTERS}](?=[A-Za-z])")  # where no space parts a word from a key
_STAND_IN = re.compile(r"(?i)x{5}|\*{3}|your[_-]|\A(?:password|pass|secret)\Z|[<{$]")
_WINDOW = 4000  # characters searched at a time, since some rules take quadratic time


class NoSecrets(Check):
    """An API key, a token, a private key or a password in a URL appears."""

    FORBIDS = True
    READS = "written"

    sources: Expression | None = None
    """What may appear, such as a publishable key."""

    def find(self, draft: Draft, facts: Facts) -> Iterator[Finding]:
        allowed = Sources.of(facts, self.sources).all if self.sources else []
        taken = bytearray(len(draft.text))
        readings = [draft] if draft.seen is draft else [draft.seen, draft]
        for reading in readings:
            for kind, start, end in _secrets_in(reading.text):
                first, last = reading.as_written(start, end)
                if not any(taken[first:last]) and not any(
                    reading.text[start:end] in source.text for source in allowed
                ):
                    # It does not repeat the secret, since findings are logged, mailed and shown to models.
                    yield Finding(f"gives away a secret: {kind}", "Remove the secret.", first, last)
                taken[first:last] = b"\1" * (last - first)


def _secrets_in(text: str) -> Iterator[tuple[str, int, int]]:
    yield from _by_the_rules(text)
    for label, start, cell in _under_a_label(text):
        shift = start - len(label)
        yield from ((kind, first + shift, last + shift) for kind, first, last in _by_the_rules(label + cell))


def _under_a_label(text: str) -> Iterator[tuple[str, int, str]]:
    """Each cell of a table whose column is headed "Password" or the like, with that label and its offset."""
    for table in _TABLE.finditer(text) if "|" in text else ():
        labels = [_LABEL.search(heading) for heading in table["head"].split("|")]
        for row in re.finditer(r".+", table["rows"]) if any(labels) else ():
            start = table.start("rows") + row.start()
            for label, cell in zip(labels, row[0].split("|"), strict=False):
                if label:
                    yield f"{label[0]}:", start, cell
                start += len(cell) + 1


def _by_the_rules(text: str) -> Iterator[tuple[str, int, int]]:
    text = _BEFORE_LATIN.sub(" ", text)
    for kind, rule in _rules():
        for start in range(0, len(text), _WINDOW // 2):
            for found in rule.finditer(text, start, start + _WINDOW):
                group = "secret" if "secret" in rule.groupindex else 0
                if not _STAND_IN.search(found[group]):
                    yield kind, *found.span(group)


@cache
def _rules() -> list[tuple[str, re.Pattern[str]]]:
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class  # slow to import

    detectors: list[Any] = [*get_mapping_from_secret_type_to_class().values()]
    detectors = [one for one in detectors if one.__name__ not in _LEFT_OUT]
    theirs = [(one.secret_type, rule) for one in detectors for rule in getattr(one, "denylist", ())]
    return [*((kind, re.compile(rule, re.ASCII)) for kind, rule in _MORE.items()), *theirs]
