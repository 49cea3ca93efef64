"""YAML that was copied from a web page or a chat is often laid out with no-break spaces."""

import re
from collections.abc import Iterator

import yaml

_ODD = "\xa0\u2000-\u200a\u202f\u3000"
_ODD_SPACE = re.compile(f"[{_ODD}]")
_SPACE = f"[ {_ODD}]"
_KEY = r"""(?:[a-z_][\w.-]*+|"[^"\n]{0,100}")"""  # an entry such as "Total: 120" is a text
_LAYOUT = re.compile(
    rf"""^ {_SPACE}*+ [\w.-]++ : {_SPACE}++
    | (?: ^ | [{{\[,] ) (?> -?{_SPACE} )*+ (?: {_KEY} : {_SPACE}++ )?
    | (?<!{_SPACE}) {_SPACE}++ (?= \r?$ | [}}\]] | \#\s )""",
    re.MULTILINE | re.VERBOSE,
)


def with_plain_layout(source: str) -> str:
    """The same offsets, with plain spaces between the parts. Within a text, each space stays as it is."""
    if not _ODD_SPACE.search(source):
        return source
    plain = _LAYOUT.sub(lambda layout: _ODD_SPACE.sub(" ", layout[0]), source)
    if not _is_yaml(plain):
        return source if _is_yaml(source) else plain
    scalars = (one for one in yaml.parse(plain, yaml.BaseLoader) if isinstance(one, yaml.ScalarEvent))
    characters = list(plain)
    for scalar in scalars:
        for start, end in _lines_of(scalar, plain):
            characters[start:end] = source[start:end]
    return "".join(characters)


def _is_yaml(source: str) -> bool:
    try:
        yaml.compose(source, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
        return False
    return True


def _lines_of(scalar: yaml.ScalarEvent, source: str) -> Iterator[tuple[int, int]]:
    """Less their indentation, which in a block is that of its first line."""
    assert scalar.start_mark and scalar.end_mark
    start = scalar.start_mark.index
    first, *others = source[start : scalar.end_mark.index].split("\n")
    is_block = scalar.style in ("|", ">")
    if not is_block:
        yield start, start + len(first)
    start += len(first) + 1
    margin = next((_indent(line) for line in others if line.strip()), 0)
    for line in others:
        yield start + (margin if is_block else _indent(line)), start + len(line)
        start += len(line) + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
