"""The input's fields that a rubric reads, and those of them that look misspelt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from reviewloop.conversations.turns import Reader
from reviewloop.engine.exact_json import read_plain_json
from reviewloop.engine.rubrics.conversation_fields import NOT_OF_THE_INPUT
from reviewloop.runs.models import Run, RunTexts
from reviewloop.runtime.rubric_testing.remedies import fields_of
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.outline import Outline

LATEST_INPUTS = 5
ALIKE = 0.75


def fields_read(outline: Outline) -> list[tuple[str, str]]:
    """Each with the name of the form's field whose formula reads it."""
    own = NOT_OF_THE_INPUT | {name for name, _ in outline.values}
    return [(path, at) for path, at in _paths_read(outline) if path.partition(".")[0] not in own]


def input_fields(source: str) -> list[str]:
    return list(dict.fromkeys(path for path, _ in fields_read(Outline(source))))


def misspelt(outline: Outline, fields: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A field that is not among these, and that is nearly one of them, or one that the rubric uses more."""
    known = {*fields, *(name for name, _ in outline.values)}
    read = fields_read(outline)
    uses = Counter(path for path, _ in read)
    likelier = [path for path, _ in uses.most_common()]  # of two that are read as often, the first
    of_the_draft = [(path, at) for path, at in _paths_read(outline) if path.startswith("data.")]
    for path, at in read + of_the_draft:
        if path not in known:
            used_more = likelier[: likelier.index(path)] if path in uses else []
            others = [one for one in [*known, *used_more] if not _related(one, path)]
            if near := [one for one in get_close_matches(path, others, 3, ALIKE) if _ends_alike(one, path)]:
                yield at, f"No input so far has “{path}”. Did you mean “{near[0]}”?"


def fields_at_hand(editor_state: EditorState, sample: dict[str, Any]) -> list[str]:
    """What the form offers: those of the conversation, of the draft's schema, and of the sample."""
    schema = editor_state.rules.data_shape.properties if editor_state.rules else {}
    return [
        *editor_state.conversation_fields,
        *_under_data(dict.fromkeys(schema)),
        *_fields_in(sample, editor_state.draft.sample_draft),
    ]


def fields_so_far(editor_state: EditorState) -> list[str]:
    """Those of the latest runs and test cases."""
    runs = Run.visible_to(editor_state.draft.author).filter(rubric__slug=editor_state.slug).order_by("-id")
    of_cases = editor_state.cases.reverse().values_list("input", "draft")[:LATEST_INPUTS]
    reader = Reader()
    texts = RunTexts.objects.filter(run__in=list(runs.values_list("pk", flat=True)[:LATEST_INPUTS]))
    texts = texts.only(*RunTexts.OF_THE_INPUT, "first_draft").order_by("-pk")
    of_runs = [(one.input_by(reader), one.first_draft) for one in texts]
    return [field for input, draft in [*of_runs, *of_cases] for field in _fields_in(input, draft)]


def _paths_read(outline: Outline) -> list[tuple[str, str]]:
    formulas = outline.formulas.items()
    return [(path.removeprefix("input."), at) for at, formula in formulas for path in formula.paths]


def _fields_in(input: dict[str, Any], draft: str | None) -> list[str]:
    with suppress(ValueError):
        if isinstance(data := read_plain_json(draft or ""), dict):
            return [*fields_of(input), *_under_data(data)]
    return list(fields_of(input))


def _under_data(draft: dict[str, Any]) -> list[str]:
    return [field for field in fields_of({"data": draft}) if field != "data"]


def _related(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def _ends_alike(one: str, other: str) -> bool:
    """A long common start, as in `customer.name` and `customer.city`, is no sign of a slip."""
    return bool(get_close_matches(one.rpartition(".")[2], [other.rpartition(".")[2]], 1, ALIKE))
