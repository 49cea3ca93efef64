"""Form fields made from a schema. Each shows a value of the file, and reads what was typed back into one."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import count, takewhile
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django.http import QueryDict
from pydantic.fields import FieldInfo

from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubrics.schema import AT_COMMAS, listed, names_in
from reviewloop.engine.yaml_files.documents import Path, plain_value, read_document
from reviewloop.engine.yaml_files.writing import as_yaml

_KINDS = {
    Expression: "expression",
    bool: "flag",
    str: "text",
    int: "number",
    float: "number",
    Decimal: "number",
}
_PROSE = {"context", "instructions", "judge"}
_TOOLS = ("gateway", "tools")
_SCREEN = ("gateway", "screen")


def bare(annotation: Any) -> Any:
    """The type itself, less its being optional and its validators."""
    origin = get_origin(annotation)
    parts = [part for part in get_args(annotation) if part is not NoneType]
    return (
        bare(parts[0])
        if origin is Annotated or (origin in (Union, UnionType) and len(parts) == 1)
        else annotation
    )


def _has(annotation: Any, mark: object) -> bool:
    return annotation is mark or any(_has(part, mark) for part in get_args(annotation))


@dataclass(frozen=True)
class Field:
    path: Path
    schema: FieldInfo
    value: Any  # None if the file leaves it out

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def label(self) -> str:
        return re.sub("_s$", ", in seconds", self.path[-1]).replace("_", " ").capitalize()

    @property
    def default(self) -> Any:
        return None if self.schema.is_required() else self.schema.get_default(call_default_factory=True)

    @cached_property
    def kind(self) -> str:
        type = bare(self.schema.annotation)
        if self.path == _TOOLS and _is_table(self.value):
            return "tools"
        if self.path == _SCREEN:
            return "rubric"
        if get_origin(type) is list:
            return "choices" if self._listed else "lines" if bare(get_args(type)[0]) is str else "yaml"
        if self._listed:
            return "choice"
        return "prose" if self.path[-1] in _PROSE and type is str else _KINDS.get(type, "yaml")

    @property
    def choices(self) -> list[str]:
        """A wrong one that the file has is among them, so that it can be seen and put right."""
        blank = [""] if self.kind == "choice" and self.default is None else []
        return list(dict.fromkeys([*blank, *self._listed, *listed(self.shown)]))

    @property
    def placeholder(self) -> str:
        return _as_typed(self.default, self.kind) if self.default else ""

    @property
    def tall(self) -> bool:
        return self.kind in ("prose", "lines", "yaml", "tools") or "\n" in self.shown

    @property
    def shown(self) -> Any:
        chosen = self.default if self.value is None else self.value
        match self.kind:
            case "flag":
                return "on" if chosen is True else ""
            case "choices":
                return [str(one) for one in listed(chosen or [])]
        return _as_typed(chosen if self.kind == "choice" else self.value, self.kind)

    def read(self, posted: QueryDict) -> Any:
        """The file's next value. One that was not touched stays exactly as it was written."""
        typed = posted.get(self.name, "").replace("\r\n", "\n")
        if self.kind == "tools":
            return self._read_tools(posted)
        if self.kind == "choices":
            ticked = posted.getlist(self.name)
            return (
                self.value if set(ticked) == set(self.shown) else None if ticked == self.default else ticked
            )
        if typed == self.shown:
            return self.value
        value = _from_typed(typed, self.kind)
        if value and _has(self.schema.rebuild_annotation(), AT_COMMAS):
            return names_in(value)
        return None if self.kind in ("flag", "choice") and value == self.default else value

    def _read_tools(self, posted: QueryDict) -> Any:
        """Each row posts its tool's name, since the tools that were seen may have changed meanwhile."""
        rows = list(takewhile(posted.__contains__, (f"{self.name}.{row}" for row in count())))
        chosen = (row for row in rows if posted[row])
        tools = {name: posted[row] for row in chosen for name in names_in([posted.get(f"{row}.name", "")])}
        untouched = not rows or list(tools.items()) == list((self.value or {}).items())
        return self.value if untouched else tools or None

    @property
    def _listed(self) -> tuple[str, ...]:
        type = bare(self.schema.annotation)
        type = bare(get_args(type)[0]) if get_origin(type) is list else type
        return tuple(map(str, get_args(type))) if get_origin(type) is Literal else ()


def _is_table(value: Any) -> bool:
    """Anything else is shown as YAML, so that it can be seen and put right."""
    if isinstance(value, dict):
        return all(isinstance(one, str) for one in [*value, *value.values()])
    return value is None


def _as_typed(value: Any, kind: str) -> str:
    if value is None or isinstance(value, str):
        return (value or "").replace("\r\n", "\n").replace("\r", "\n")
    if kind == "yaml" or isinstance(value, dict):
        return as_yaml(value)
    if isinstance(value, list):
        entries = [_as_typed(entry, kind) for entry in value]
        return "\n".join(entries) if kind == "lines" else f"[{', '.join(entries)}]"
    return str(value)


def _from_typed(typed: str, kind: str) -> Any:
    if kind == "flag":
        return bool(typed)
    if not typed.strip():
        return None
    if kind == "lines":
        return [line for line in typed.split("\n") if line.strip()]
    if kind == "yaml":
        try:
            return read_document(typed).data
        except BadInput:  # kept as text, which the schema then refuses at this field
            return typed
    number = plain_value(typed.strip())
    return number if kind in ("number", "expression") and type(number) in (int, Decimal) else typed
