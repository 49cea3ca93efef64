"""The words in whatever a dialect does not know, and the way to take such a part out of a reply."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from reviewloop.engine.conversation import Unsorted
from reviewloop.engine.requests.provenance import Place

# Under these keys, a string without a space is an id or a code.
_CODE_KEY = re.compile(
    r"(.*_)?(id|type|model|signature|token|finish_reason)|encrypted_.*"
    r"|role|object|obfuscation|provider|severity|stop_reason|service_tier|system_fingerprint"
)
_WORD = re.compile(r"[^\W_]")
_ENCODED_FILE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]*")


def words_in(value: Any, codes: Collection[str] = ()) -> str:
    """`codes` are more keys whose strings are codes."""
    found = []
    for key, text in strings_in(value):
        is_code = len(text.split(None, 1)) < 2 and (key in codes or _CODE_KEY.fullmatch(key))
        if not is_code and _WORD.search(text) and not _ENCODED_FILE.fullmatch(text):
            found.append(text)
    return "\n\n".join(found)


def unsorted(place: Place, value: Any, codes: Collection[str] = ()) -> Iterator[Unsorted]:
    """The value as one part, if it holds words."""
    named = {place[-1]: value} if isinstance(place[-1], str) else value
    if words := words_in(named, codes):
        yield Unsorted(words, place, [text for key, text in strings_in(named) if key == "name"])


def unsorted_fields(
    place: Place, fields: dict[str, Any], known: Collection[str], codes: Collection[str] = ()
) -> Iterator[Unsorted]:
    for key, value in fields.items():
        if key not in known:
            yield from unsorted([*place, key], value, codes)


def unsorted_tokens(place: Place, logprobs: Iterable[Any], text: Any) -> Iterator[Unsorted]:
    """Tokens that spell the reply add no words. Those that the model passed over do."""
    words = []
    for tokens in filter(None, logprobs):
        if (spelt := "".join(token["token"] for token in tokens)) != text:
            words.append(spelt)
        for token in tokens:
            others = (other["token"] for other in token.get("top_logprobs") or ())
            words += (other for other in others if other != token["token"])
    if words:
        yield Unsorted("\n\n".join(dict.fromkeys(words)), place)


def value_at(place: Place, message: Any) -> Any:
    for key in place:
        message = message[key]
    return message


def drop(places: Sequence[Place], message: Any) -> None:
    """The last first, so that the positions in a list still hold."""
    for *within, key in sorted(places, reverse=True):
        del value_at(within, message)[key]


def strings_in(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each with the key that it stands under. A key with a space in it is a string too."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for part in value:
            yield from strings_in(part, key)
    elif isinstance(value, dict):
        for name, part in value.items():
            if " " in name:
                yield "", name
            yield from strings_in(part, name)
