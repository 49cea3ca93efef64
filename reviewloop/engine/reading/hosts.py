"""The host that a browser takes from a URL, which is not always the one that `urllib` takes."""

import re
import unicodedata
from urllib.parse import unquote

_IGNORED = re.compile(r"[\t\r\n]|\A[\x00- ]+")
# Web schemes take any number of slashes, either way round.
_AUTHORITY = re.compile(
    r"(?:(?:https?|ftp|wss?):[/\\]*|[a-z][a-z0-9+.-]*://|[/\\]{2,})([^/\\?#]*)", re.IGNORECASE
)
_SCRIPT = re.compile(r"(?:javascript|vbscript|data):", re.IGNORECASE)
_INVISIBLE = re.compile("[\xad\u034f\u200b\u2060\u2064\ufe00-\ufe0f\ufeff]")
_LONGEST_LABEL = 63


def host_of(url: str) -> str:
    """In lower-case ASCII, or empty for a relative URL or a script."""
    url = _IGNORED.sub("", url)
    authority = None if _SCRIPT.match(url) else _AUTHORITY.match(url)
    if not authority:
        return ""
    address = authority[1].rpartition("@")[2]
    host = address[: address.find("]") + 1] if address.startswith("[") else address.partition(":")[0]
    host = unicodedata.normalize("NFKC", _INVISIBLE.sub("", unquote(host))).lower().replace("。", ".")
    return ".".join(map(_ascii_label, host.removesuffix(".").split(".")))


def _ascii_label(label: str) -> str:
    # Python's "idna" codec follows the rules of 2003, under which "straße" would pass for "strasse".
    return label if label.isascii() else "xn--" + label[: _LONGEST_LABEL + 1].encode("punycode").decode()
