"""The fields of a JSON text, each with where it stands."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

from reviewloop.engine.exact_json import data_in, unfenced

Path = tuple[str | int, ...]
ANY_KEY = "*"

_TOKEN = re.compile(r'"(?>[^"\\]|\\.)*+"|[{}\[\]]|[^\s"{}\[\],:]+')


class Field(NamedTuple):
    path: Path
    value: Any
    start: int
    end: int

    @property
    def name(self) -> str:
        return dotted(self.path)

    @property
    def holds_others(self) -> bool:
        return isinstance(self.value, dict | list)


class Fields:
    """Empty for a text that is no JSON object or list."""

    def __init__(self, text: str) -> None:
        self.data = data_in(text)
        self.all = list[Field]()
        if self.data is not None:
            self._walk(_TOKEN.finditer(text, *unfenced(text)))
        self.by_path = {field.path: field for field in self.all}
        self._by_name = {field.name: field for field in reversed(self.all)}

    @property
    def values(self) -> list[Field]:
        return [field for field in self.all if not field.holds_others]

    def named(self, name: str | None) -> Field | None:
        return self._by_name.get(name) if name else None

    def at(self, offset: int) -> Field | None:
        """The single value that this offset lies in."""
        index = bisect_right(self.all, offset, key=lambda field: field.start) - 1
        if index < 0 or self.all[index].holds_others or offset >= self.all[index].end:
            return None
        return self.all[index]

    def _walk(self, tokens: Iterator[re.Match[str]]) -> None:
        """The text is valid, so its tokens follow its data. Nesting may be too deep for recursion."""
        unclosed: list[tuple[int, Iterator[tuple[str | int, Any]]]] = []
        path: Path = ()
        value: Any = self.data
        while True:
            self.all.append(Field(path, value, *next(tokens).span()))
            if isinstance(value, dict | list):
                unclosed.append((len(self.all) - 1, iter(parts_of(value))))
            while unclosed and (following := next(unclosed[-1][1], None)) is None:
                index, _ = unclosed.pop()
                self.all[index] = self.all[index]._replace(end=next(tokens).end())
            if not unclosed:
                return
            assert following
            key, value = following
            path = (*self.all[unclosed[-1][0]].path, key)
            if isinstance(key, str):
                next(tokens)


def parts_of(value: Any) -> list[tuple[str | int, Any]]:
    return list(value.items() if isinstance(value, dict) else enumerate(value))


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def path_of(name: str) -> Path:
    """Where there is no data to go by, digits are a position in a list."""
    return tuple(int(key) if re.fullmatch(r"\d{1,6}", key) else key for key in name.split("."))


def lies_under(path: Path, pattern: str) -> bool:
    """`lines.*.amount` has each line's amount under it, and `lines` has all of the lines."""
    wanted = pattern.split(".")
    keys = dotted(path).split(".")
    return len(keys) >= len(wanted) and all(
        one in (ANY_KEY, key) for one, key in zip(wanted, keys, strict=False)
    )


def as_written(value: Any) -> str:
    """A single value, as JSON has it."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool | None) else str(value)
