"""Links in plain text, markdown and HTML, with the host that each one really leads to."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import html5

from reviewloop.engine.reading.hosts import host_of

_COMMON_ENDINGS = (
    "com org net edu gov info biz io co app dev ai shop store online site xyz top link click me ly tv us uk de fr "
    "es at ch ca au nz ie eu nl be it mx ar br cl pe cn ru in jp test example invalid"
)
_FILE_ENDINGS = (
    "py js ts md txt json yaml yml html css sh rs go java c h cpp rb php csv pdf xml toml exe png jpg"
)
_NOT_LINKS = re.compile(r"#|(?:mailto|tel|sms|cid):", re.IGNORECASE)

_TARGET = r"(?:<(?P<angled>[^<>\n]*+)>|(?P<plain>(?:[^\s()\\]|\\.?|\([^\s()]*+\))++))"
_INLINE = re.compile(rf"\]\(\s{{0,20}}+{_TARGET}")
_DEFINITION = re.compile(
    r"""^[ >]{0,8}\[(?!\^)(?P<name>[^\[\]\n]{1,200})\]:\s{0,20}+(?:<(?P<angled>[^<>\n]++)>|(?P<plain>\S++))"""
    r"""(?=[ \t]*+(?:["'(]|\r?$))""",
    re.MULTILINE,
)
_REFERENCE = re.compile(r"\[([^\[\]]++)\]\[([^\[\]\n]++)\]")
_AUTOLINK = re.compile(
    r"<((?:[a-z][a-z0-9+.-]{1,31}://|javascript:|data:|vbscript:)[^\s<>]*+)>", re.IGNORECASE
)
_ATTRIBUTE = re.compile(
    r"""(?<=[\s/"'])(?:href|src|action|formaction)\s{0,20}=\s{0,20}(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++))""",
    re.IGNORECASE,
)
_ANCHOR_TEXT = re.compile(r"[^<>]{0,500}+>((?:[^<]|<(?!/?a\b)){0,1000}+)</a", re.IGNORECASE)
_BARE = re.compile(
    r"""(?P<scheme>(?:https?|ftp):(?:[/\\]++|(?=\w++\.\w)))
      | (?<![\w@.\\-])(?<!\w/)(?P<domain>[^\W_][\w-]*+(?:\.[^\W_](?:[^\W_]|-)*+)++)(?![\w.+-]*+@)""",
    re.IGNORECASE | re.VERBOSE,
)
_REST = re.compile(r"""(?:[^\s<>"`“”«»„|\[\]\x00，、]|\[[^\s\[\]<>]{0,50}\](?!\())*+""")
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


@dataclass(frozen=True)
class _Target:
    start: int
    end: int
    label: tuple[int, int] | None = None
    in_markdown: bool = True


def read_links(text: str) -> list[Link]:
    links: list[Link] = []
    labels: list[tuple[int, int, str]] = []
    unread = list(text)
    floor = 0
    for target in sorted([*_markdown_targets(text), *_html_targets(text)], key=lambda target: target.start):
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


def _markdown_targets(text: str) -> Iterator[_Target]:
    floor = 0
    for match in _INLINE.finditer(text):
        opening = text.rfind("[", floor, match.start())
        floor = match.end()
        yield _Target(*_target_span(match), (opening, match.start()) if opening >= 0 else None)
    defined = {}
    for match in _DEFINITION.finditer(text):
        start, end = _target_span(match)
        if re.search(r"[/:]|\w\.\w", text[start:end]):  # not "[Name]: Ada"
            defined[match["name"].lower()] = start, end
            yield _Target(start, end)
    for match in _REFERENCE.finditer(text) if defined else ():
        if (found := defined.get(match[2].lower())) and "." in match[1] and found[1] - found[0] < 2000:
            yield _Target(*found, match.span(1))
    for match in _AUTOLINK.finditer(text):
        yield _Target(*match.span(1), in_markdown=False)


def _target_span(match: re.Match[str]) -> tuple[int, int]:
    return match.span("plain" if match["plain"] else "angled")


def _html_targets(text: str) -> Iterator[_Target]:
    for match in _ATTRIBUTE.finditer(text):
        lead = max(0, match.start() - 2000), match.start()
        value = match[match.lastindex or 0]
        if text.rfind("<", *lead) <= text.rfind(">", *lead) and match[0][0] not in "hH":
            continue  # `src = path` in code
        start = match.start(match.lastindex or 0) + len(value) - len(value.lstrip())
        label = _ANCHOR_TEXT.match(text, match.end())
        yield _Target(start, start + len(value.strip()), label.span(1) if label else None, in_markdown=False)


def _bare_spans(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while match := _BARE.search(text, position):
        position = match.end()
        has_path = text.startswith("/", position)
        if match["domain"] and not _is_domain(match["domain"], has_path):
            continue
        if match["scheme"] or re.compile(r"[/\\]|:[0-9]|[?#]\w").match(text, position):
            rest = _REST.match(text, position)
            position += len(_trimmed(rest[0] if rest else ""))
        if match["domain"] or position > match.end():
            yield match.start(), position


def _is_domain(name: str, has_path: bool) -> bool:
    first, ending = name.partition(".")[0], name.rpartition(".")[2]
    if first.lower() == "www":
        return True
    if has_path:
        is_address = re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}", name)
        is_name = len(ending) > 1 and ending.isalpha() and not first.isdigit()
        return bool(is_address) or (is_name and ending.lower() not in _FILE_ENDINGS.split())
    # A capital starts the next sentence in "Thanks.It was", and names a product in "ASP.NET".
    shouted = name.isupper() and ending in ("COM", "ORG")
    return (ending in _COMMON_ENDINGS.split() or shouted) and not first.isdigit()


def _trimmed(rest: str) -> str:
    """Less the punctuation of the sentence, and from the first bracket on that closes nothing."""
    depth = 0
    for bracket in re.finditer(r"[()]", rest):
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0 and "@" not in rest[bracket.start() :].partition("/")[0]:
            rest = rest[: bracket.start()]
            break
        if depth < 0:
            break
    return rest.rstrip(".,;:!?'’*_~(\\…。")


def _bare_host(written: str) -> str:
    url = _without_entities(written)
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
