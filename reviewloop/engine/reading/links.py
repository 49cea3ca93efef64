"""Links in plain text, markdown and HTML, with the host that each one really leads to."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import html5

from reviewloop.engine.reading.folding import UNSPACED_LETTERS
from reviewloop.engine.reading.hosts import host_of
from reviewloop.engine.reading.link_markup import find_targets

_COMMON_ENDING = re.compile(
    "(?i:com|org)|net|edu|gov|info|biz|io|co|app|dev|ai|shop|store|online|site|xyz|top|link|click|me|ly|tv"
    "|us|uk|de|fr|es|at|ch|ca|au|nz|ie|eu|nl|be|it|mx|ar|br|cl|pe|cn|ru|in|jp|test|example|invalid"
)
_FILE_ENDING = re.compile(
    "py|js|ts|md|txt|json|ya?ml|html|css|sh|rs|go|java|cpp|rb|php|csv|pdf|xml|toml|exe|png|jpg", re.IGNORECASE
)
_NOT_LINKS = re.compile(r"#|(?:mailto|tel|sms|cid):", re.IGNORECASE)

_INSIDE_A_LINK = re.compile(r"[.:]\S+")  # quick to find, so that most words are never looked at
_BARE = re.compile(
    r"""(?P<scheme>(?:https?|ftp):(?:[/\\]++|(?=\w++\.\w)))
      | (?<![\w@\\-])(?<!\w[./])
        (?P<domain>[^\W_][\w-]*+(?>\.[^\W_](?>[^\W_]|-)*+)++)(?![\w.+-]{0,64}+@|\()""",
    re.IGNORECASE | re.VERBOSE,
)
# What follows the host. Nothing but a space hides an "@", since the true host comes after it.
_REST = re.compile(
    r"""(?:[^\s/\\<?\#\x00]{0,300}@)?
    (?> (?!,https?:) [^\s<>"`“”«»„|()\[\]\x00，、—–]
      | [—–] (?=[\w-]{0,63}\.\w)
      | \( [^\s()]{0,300}+ \)
      | \[ [^\s\[\]<>]{0,50}+ \] (?!\()
    )*+""",
    re.VERBOSE,
)
# Japanese and Chinese go on without a space. Within a host, such letters could lead elsewhere.
_WORDS_AFTER_PATH = re.compile(
    rf"\A([^/]*+/.*?(?<![/=]))(?<![{UNSPACED_LETTERS}])[{UNSPACED_LETTERS}。「」（）].*"
)
_BEYOND_HOST = re.compile(r"[/\\]|:[0-9]|[?#]\w")
_BEFORE_LATIN = re.compile(rf"[{UNSPACED_LETTERS}](?=https?:|www\.)")
_PUNCTUATION = ".,;:!?'’*_~\\…。"
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|(\w{1,32};))")


@dataclass(frozen=True)
class Link:
    """`text` is the target as written. `host` is in lower-case ASCII, and empty if the target has none.

    `is_label` marks a URL that is only the visible text of a link to somewhere else.
    """

    start: int
    end: int
    text: str
    host: str
    is_label: bool = False

    @property
    def url(self) -> str:
        """The target with HTML entities and markdown escapes undone."""
        return _unescaped(self.text)


def read_links(text: str) -> list[Link]:
    links: list[Link] = []
    labels: list[tuple[int, int, str]] = []
    targets = find_targets(text)
    unread = list(text) if targets else [text]
    floor = 0
    for target in targets:
        written = text[target.start : target.end]
        if target.label:
            labels.append((*target.label, _unescaped(written)))
        if target.start < floor:
            continue
        floor = target.end
        unread[target.start : target.end] = "\0" * len(written)
        url = _unescaped(written) if target.in_markdown else _without_entities(written)
        if url.strip() and not _NOT_LINKS.match(url.strip()):
            links.append(Link(target.start, target.end, written, _marked_up_host(written, url)))
    labels.sort(reverse=True)
    for start, end in _bare_spans("".join(unread)):
        while labels and labels[-1][1] <= start:
            labels.pop()
        written = text[start:end]
        is_label = bool(labels) and labels[-1][0] <= start
        if not (
            is_label and labels[-1][2] == _unescaped(written)
        ):  # a label that repeats its target adds nothing
            links.append(Link(start, end, written, _bare_host(written), is_label))
    return sorted(links, key=lambda link: link.start)


def _bare_spans(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    spaced = text if text.isascii() else _BEFORE_LATIN.sub(" ", text)
    for hint in _INSIDE_A_LINK.finditer(text):
        position = max(position, text.rfind(" ", position, hint.start()))
        while match := _BARE.search(spaced, position, hint.end()):
            position = match.end()
            has_path = text.startswith("/", position)
            if match["domain"] and not _is_domain(match["domain"], has_path):
                continue
            if match["scheme"] or _BEYOND_HOST.match(text, position):
                rest = _REST.match(text, position)
                position += len(_WORDS_AFTER_PATH.sub(r"\1", rest[0]).rstrip(_PUNCTUATION) if rest else "")
            if match["domain"] or position > match.end():
                yield match.start(), position
        position = max(position, hint.end())


def _is_domain(name: str, has_path: bool) -> bool:
    first = name.partition(".")[0]
    ending = name.rpartition(".")[2]
    if first.lower() == "www":
        return True
    if has_path:
        is_address = re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}", name)
        is_name = len(ending) > 1 and ending.isalpha() and not first.isdigit()
        return bool(is_address) or (is_name and not _FILE_ENDING.fullmatch(ending))
    # A capital starts the next sentence in "Thanks.It was", and names a product in "ASP.NET".
    return bool(_COMMON_ENDING.fullmatch(ending)) and not first.isdigit()


def _bare_host(written: str) -> str:
    url = _without_entities(re.sub(r"\\(?=[._-])", "", written))  # markdown shows "a\.b" as "a.b"
    return host_of(url if re.match(r"(?i)(?:https?|ftp):", url) else f"//{url}")


def _marked_up_host(written: str, url: str) -> str:
    # A relative target has no host, but its writer meant one by "evil.test/pay".
    bare = _BARE.match(url)
    if bare and bare["domain"] and _is_domain(bare["domain"], url.startswith("/", bare.end())):
        return host_of(f"//{url}")
    return host_of(url)


def _unescaped(written: str) -> str:
    return _without_entities(_ESCAPE.sub(r"\1", written))


def _without_entities(written: str) -> str:
    """Unlike `html.unescape`, this leaves the "&copy" of "?a=1&copy=2" alone, as browsers do."""
    return _ENTITY.sub(
        lambda match: html5.get(match[1], match[0]) if match[1] else html.unescape(match[0]), written
    )
