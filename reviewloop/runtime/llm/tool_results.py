"""A tool's result as data, however a framework has wrapped it."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from reviewloop.engine.conversation import ToolResult
from reviewloop.engine.exact_json import read_plain_json

_LONGEST_LITERAL = 200_000  # Python's parser takes far more memory than JSON's
_DECIMAL = re.compile(r"Decimal\('(-?[\d.]+)'\)")
_OF_AN_MCP_RESULT = {
    "content",
    "structuredContent",
    "structured_content",
    "isError",
    "is_error",
    "_meta",
    "meta",
}
_OF_A_TEXT_PART = {"type", "text", "id", "annotations", "_meta", "meta"}


def texts_in(content: Any) -> list[str]:
    """In each API, and in MCP, content is a text or a list of parts."""
    if isinstance(content, str):
        return [content]
    return [part["text"] for part in content or () if part.get("type") == "text"]


def result_of(call_id: object, texts: Sequence[str], *, failed: object = False) -> ToolResult:
    """An MCP result says itself whether its call failed."""
    wrapper = (
        _parsed("".join(texts)) if any("sError" in text or "is_error" in text for text in texts) else None
    )
    if isinstance(wrapper, dict) and wrapper.keys() <= _OF_AN_MCP_RESULT:
        failed = failed or wrapper.get("isError") or wrapper.get("is_error")
    return ToolResult(result_in(texts), str(call_id or ""), bool(failed))


def result_in(texts: Sequence[str]) -> Any:
    """Several parts are the pieces of one value, or a value each, or the lines of a text."""
    if len(texts) == 1:
        return _unwrapped(texts[0])
    if isinstance(whole := _unwrapped("".join(texts)), dict | list):
        return whole
    values = list(map(_unwrapped, texts))
    return "\n".join(texts) if values == list(texts) else values


def _unwrapped(text: str) -> Any:
    value = _parsed(text)
    if isinstance(value, str):  # it may have been encoded twice
        inner = None if value == text else _unwrapped(value)
        return inner if isinstance(inner, dict | list) else value
    content = value
    if isinstance(value, dict) and value.keys() <= _OF_AN_MCP_RESULT:
        if isinstance(structured := value.get("structuredContent") or value.get("structured_content"), dict):
            return structured
        content = value.get("content")
    parts = content if isinstance(content, list) else [content]
    return result_in(texts_in(parts)) if parts and all(map(_is_text_part, parts)) else value


def _is_text_part(part: Any) -> bool:
    if not isinstance(part, dict) or not part.keys() <= _OF_A_TEXT_PART:
        return False
    return part.get("type") == "text" and isinstance(part.get("text"), str)


def _parsed(text: str) -> Any:
    """As JSON, or as Python prints a dict or a list. Any other text stays one."""
    with suppress(ValueError):
        return read_plain_json(text)
    if text.startswith(("{", "[")) and len(text) <= _LONGEST_LITERAL:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return read_plain_json(json.dumps(ast.literal_eval(_DECIMAL.sub(r"\1", text))))
    return text
