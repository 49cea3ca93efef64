"""Guesses from its name whether a tool changes something."""

from reviewloop.engine.reading.words import in_words, keys_of

_READS = [
    "get",
    "list",
    "search",
    "find",
    "look",
    "lookup",
    "read",
    "fetch",
    "query",
    "retrieve",
    "view",
    "show",
    "describe",
    "check",
    "calculate",
    "compute",
    "think",
    "browse",
    "count",
    "estimate",
    "verify",
    "validate",
    "inspect",
    "grep",
    "glob",
]
_WRITES = [
    "create",
    "add",
    "update",
    "set",
    "edit",
    "modify",
    "change",
    "delete",
    "remove",
    "cancel",
    "book",
    "reserve",
    "send",
    "post",
    "pay",
    "refund",
    "charge",
    "transfer",
    "issue",
    "submit",
    "place",
    "return",
    "exchange",
    "apply",
    "close",
    "write",
    "save",
    "move",
    "run",
    "execute",
    "approve",
]


def looks_like_a_change(tool: str) -> bool:
    """Its first verb decides, as in get_refund_status. A tool with no known verb may do anything."""
    words = keys_of(in_words(tool))
    verbs = [word for word in words if word in _READS or word in _WRITES]
    if "or" in words or "and" in words:  # get_or_create
        return not verbs or any(verb in _WRITES for verb in verbs)
    return not verbs or verbs[0] in _WRITES or words[-2:] in (["check", "in"], ["check", "out"])
