"""The input's fields that a rubric reads, and those of them that look misspelt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from reviewloop.conversations.turns import Reader
from reviewloop.runs.models import Run, RunTexts
from reviewloop.runtime.rubric_testing.remedies import fields_of
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.outline import Outline

NOT_OF_THE_INPUT = {"input", "draft", "data", "files", "true", "false", "null"}
LATEST_INPUTS = 5
ALIKE = 0.75


def fields_read(outline: Outline) -> list[tuple[str, str]]:
    """Each with the name of the form's field whose formula reads it."""
    own = NOT_OF_THE_INPUT | {name for name, _ in outline.values}
    read = ((path, at) for at, formula in outline.formulas.items() for path in formula.paths)
    return [(path, at) for path, at in read if path.partition(".")[0] not in own]


def input_fields(source: str) -> list[str]:
    return list(dict.fromkeys(path for path, _ in fields_read(Outline(source))))


def misspelt(outline: Outline, inputs: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """A field that no input has, and that is nearly one which some input has, or the rubric uses more."""
    known = {path for input in inputs for path in fields_of(input)} | {name for name, _ in outline.values}
    read = fields_read(outline)
    uses = Counter(path for path, _ in read)
    likelier = [path for path, _ in uses.most_common()]  # of two that are read as often, the first
    for path, at in read:
        if path not in known:
            others = [one for one in [*known, *likelier[: likelier.index(path)]] if not _related(one, path)]
            if near := [one for one in get_close_matches(path, others, 3, ALIKE) if _ends_alike(one, path)]:
                yield at, f"No input so far has “{path}”. Did you mean “{near[0]}”?"


def known_inputs(editor_state: EditorState) -> list[dict[str, Any]]:
    runs = Run.visible_to(editor_state.draft.author).filter(rubric__slug=editor_state.slug).order_by("-id")
    of_cases = editor_state.cases.reverse().values_list("input", flat=True)
    reader = Reader()
    texts = RunTexts.objects.filter(run__in=list(runs.values_list("pk", flat=True)[:LATEST_INPUTS]))
    of_runs = [one.input_by(reader) for one in texts.only(*RunTexts.OF_THE_INPUT).order_by("-pk")]
    return [*of_runs, *of_cases[:LATEST_INPUTS]]


def _related(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")


def _ends_alike(one: str, other: str) -> bool:
    """A long common start, as in `customer.name` and `customer.city`, is no sign of a slip."""
    return bool(get_close_matches(one.rpartition(".")[2], [other.rpartition(".")[2]], 1, ALIKE))
