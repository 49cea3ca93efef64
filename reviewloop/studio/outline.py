"""A rubric's file as the editor's form: its parts in order, and what a posted form makes of it."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from pydantic.fields import FieldInfo

from reviewloop.engine.checks import known_checks
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubrics.rubric import Criterion, Rubric, free_id, in_words, label_as_written
from reviewloop.engine.rubrics.schema import Part, listed
from reviewloop.engine.yaml_files.documents import Path, read_document
from reviewloop.engine.yaml_files.faults import Fault
from reviewloop.studio.fields import Field, bare

JUDGE = "judge"
_JUDGE_ABOUT = "A model finds that the draft breaks a rule, which you give in plain words."
TITLES = {
    JUDGE: "A rule for the judge",
    "contains": "Says these words",
    "forbids": "Avoids these words",
    "regex": "Fits a pattern",
    "length": "Has the right length",
    "json": "Is valid JSON",
    "states_amount": "States the right amount",
    "amounts_grounded": "Invents no amount",
    "amount_limit": "Stays under an amount",
    "states_date": "States the right date",
    "states_time": "States the right time",
    "dates_grounded": "Invents no date",
    "numbers_grounded": "Invents no number",
    "names_grounded": "Invents no name",
    "ids_grounded": "Invents no id",
    "quotes_grounded": "Invents no quotation",
    "fields_grounded": "Invents no field's value",
    "claims_grounded": "Claims only what the sources say",
    "links": "Has the right links",
    "citations": "Cites its sources",
    "each_section": "Has every section complete",
    "no_placeholders": "Leaves no placeholder",
    "no_chatter": "Holds only words for its reader",
    "no_pii": "Leaks no personal data",
    "running_total": "Stays within a running total",
    "no_secrets": "Leaks no key or password",
    "expression": "Meets a formula",
    "command": "Passes your own program",
    "http": "Passes your own service",
}
_OWN_LAYOUT = {"slug", "values", "criteria"}
_EXPRESSION = FieldInfo.from_annotation(Expression)


@dataclass(frozen=True)
class Group:
    path: Path
    title: str
    fields: list[Field]
    more: list[Field]  # folded away unless one is set
    about: str = ""
    label: str = ""  # a criterion's own name

    @property
    def gist(self) -> str:
        """What its first own key says, for the line that stands for it."""
        own = (field.shown for field in self.fields if field.path[-1] not in ("name", "id") and field.value)
        return ", ".join(", ".join(listed(next(own, ""))).splitlines())

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def more_in_use(self) -> bool:
        return any(field.value is not None for field in self.more)


class Outline:
    def __init__(self, source: str) -> None:
        """Raises BadInput for a file whose shape no form could show."""
        self.data = read_document(source).data
        written = _mapping(self.data or None, "the file")
        self.sections = list(_sections(Rubric, (), written))
        criteria = written.get("criteria") or []
        if not isinstance(criteria, list):
            raise BadInput("criteria must be a list")
        self.criteria = [
            _criterion(index, _mapping(one, "a criterion")) for index, one in enumerate(criteria)
        ]
        values = [*_mapping(written.get("values"), "values").items(), ("", None)]
        self.values = [
            (name, Field(("values", str(row)), _EXPRESSION, value))
            for row, (name, value) in enumerate(values)
        ]

    def read(self, posted: QueryDict) -> dict[str, Any]:
        data: dict[str, Any] = deepcopy(self.data or {})
        for group in self.sections + self.criteria:
            for field in group.fields + group.more:
                if (value := field.read(posted)) is not field.value:
                    put(data, field.path, value)
        values: dict[str, Any] = {}
        for _, field in self.values:
            name = posted.get(f"{field.name}.name", "").strip()
            value = field.read(posted)
            if name or value is not None:
                values[f"{name} again" if name in values else name] = "" if value is None else value
        if list(values.items()) != list((data.get("values") or {}).items()):
            put(data, ("values",), values or None)
        if gateway := data.get("gateway"):  # without models it is closed, and keeps its other settings
            closed: list[str] | None = [] if gateway.keys() - {"models"} else None
            put(data, ("gateway", "models"), gateway.get("models") or closed)
        return data

    @property
    def formulas(self) -> dict[str, Expression]:
        """Each one that can be read, by its field's name."""
        fields = [field for group in self.criteria + self.sections for field in group.fields + group.more]
        found = {}
        for field in [*(field for _, field in self.values), *fields]:
            if field.kind == "expression" and isinstance(field.value, str):
                with suppress(ValueError):
                    found[field.name] = Expression.parse(field.value)
        return found

    @property
    def tools(self) -> dict[str, str]:
        fields = (field for group in self.sections for field in group.more)
        return next((field.value or {} for field in fields if field.kind == "tools"), {})

    def field_at(self, path: Path) -> str:
        """The name of the field, or else of the group, that a fault belongs to."""
        if len(path) > 1 and path[0] == "values":
            return next((field.name for name, field in self.values if name == path[1]), "")
        groups = self.sections + self.criteria
        names = {field.name for group in groups for field in group.fields + group.more}
        names |= {"criteria", *(group.name for group in groups)}
        return next((name for n in range(len(path), 0, -1) if (name := ".".join(path[:n])) in names), "")

    def in_words(self, fault: Fault) -> str:
        """With its place as the form shows it."""
        places = {field.name: f"Values, {name}" for name, field in self.values}
        for group in self.sections + self.criteria:
            places[group.name] = title = group.label or group.title
            places |= {field.name: f"{title}, {field.label}" for field in group.fields + group.more}
        name = self.field_at(fault.path)
        return str(Fault(fault.path, fault.message, places.get(name, "") if name else fault.place))


def kinds_of_criteria() -> dict[str, str]:
    """Each with its title."""
    return TITLES | {name: in_words(name) for name in known_checks() if name not in TITLES}


def add_criterion(data: dict[str, Any], written: dict[str, Any]) -> int:
    """Under an id that is free. Returns its position."""
    criteria = data["criteria"] = data.get("criteria") or []
    criteria.append(written | {"id": free_id(written["id"], [one.get("id") for one in criteria if one])})
    return len(criteria) - 1


def rearrange(data: dict[str, Any], action: str, position: int) -> int:
    """Removes a criterion, or moves it up or down. Returns the position to look at next."""
    criteria = data.get("criteria") or []
    moved = criteria[position : position + 1]
    criteria[position : position + 1] = []
    position = max(position + (1 if action == "down" else -1), 0)
    criteria[position:position] = [] if action == "remove" else moved
    return min(position, len(criteria) - 1)


def _sections(part: type[Part], path: Path, written: dict[str, Any]) -> Iterator[Group]:
    inner = {key: type for key, schema in _schemas(part).items() if _is_part(type := bare(schema.annotation))}
    fields = [
        f for f in _fields(part, path, written) if f.path[-1] not in inner and f.name not in _OWN_LAYOUT
    ]
    if fields:
        yield Group(path, " by ".join(path).capitalize() or "General", [], fields)
    for key, type in inner.items():
        yield from _sections(type, (*path, key), _mapping(written.get(key), key))


def _criterion(index: int, written: dict[str, Any]) -> Group:
    path = ("criteria", str(index))
    kind = str(written.get("check") or JUDGE)
    common = {field.path[-1]: field for field in _fields(Criterion, path, written)}
    del common["check"]
    wording = common.pop(JUDGE)
    check = known_checks().get(kind)
    own = _fields(check, path, written) if check else []
    own += [wording] if kind == JUDGE or wording.value is not None else []
    common = {key: field for key, field in common.items() if all(field.name != mine.name for mine in own)}
    first = [common.pop(key) for key in ("name", "id") if key in common]
    about = (inspect.getdoc(check) or "") if check else _JUDGE_ABOUT if kind == JUDGE else ""
    label = label_as_written(written)
    return Group(path, TITLES.get(kind, in_words(kind)), first + own, list(common.values()), about, label)


def _fields(part: type[Part], path: Path, written: dict[str, Any]) -> list[Field]:
    return [Field((*path, key), schema, written.get(key)) for key, schema in _schemas(part).items()]


def _schemas(part: type[Part]) -> dict[str, FieldInfo]:
    return {schema.alias or name: schema for name, schema in part.model_fields.items()}


def _is_part(type: Any) -> bool:
    return inspect.isclass(type) and issubclass(type, Part)


def _mapping(written: Any, what: str) -> dict[str, Any]:
    if written is not None and not isinstance(written, dict):
        raise BadInput(f"{what} must be a set of keys and values")
    return written or {}


def put(data: dict[str, Any], path: Path, value: Any, part: type[Part] = Rubric) -> None:
    """Sets a key where the schema has it, or removes it along with any section that it leaves empty."""
    key = path[0]
    schemas = _schemas(part)
    if key == "criteria":
        criterion = data[key][int(path[1])] = data[key][int(path[1])] or {}
        return put(criterion, path[2:], value, Criterion)
    if len(path) > 1:
        section = data.get(key) or {}
        put(section, path[1:], value, bare(schemas[key].annotation))
        value = section or None
    if value is None:
        data.pop(key, None)
    elif key in data:
        data[key] = value
    else:
        order = list(schemas)
        entries = list(data.items())
        later = order[order.index(key) :] if key in order else []
        entries.insert(
            next((at for at, (name, _) in enumerate(entries) if name in later), len(entries)), (key, value)
        )
        data.clear()
        data.update(entries)
    return None
