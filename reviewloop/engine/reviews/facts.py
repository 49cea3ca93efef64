"""What is known about one run: its input, the rubric's values over it, its locale and its currency."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Self

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.functions import Setting
from reviewloop.engine.expressions.interpreter import evaluate
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import Lasting, as_text, leaves, truth
from reviewloop.engine.grounding.kept import exact_input
from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.locales import Locale, get_locale
from reviewloop.engine.requests.attachments import Attachment, as_names
from reviewloop.engine.requests.conversation_input import (
    GROUND_ONLY_IF_NAMED,
    abridged,
    model_written_in,
)
from reviewloop.engine.requests.item import size_of
from reviewloop.engine.requests.provenance import agreed, without
from reviewloop.engine.requests.request import REVIEW_ONLY, ReviewRequest, Reviser, Subject

if TYPE_CHECKING:
    from reviewloop.engine.rubrics.rubric import Rubric

_BYTES_OF_A_KEY = 10


@dataclass
class Facts:
    rubric: "Rubric"
    request: ReviewRequest

    @classmethod
    def to_check(cls, rubric: "Rubric", subject: Subject) -> Self:
        """For one review, which revises and releases nothing."""
        return cls(rubric, ReviewRequest(subject, REVIEW_ONLY))

    @property
    def subject(self) -> Subject:
        return self.request.subject

    @property
    def input(self) -> dict[str, Any]:
        return self.subject.input

    @property
    def today(self) -> date:
        return self.subject.today

    @property
    def files(self) -> Sequence[Attachment]:
        return self.subject.files

    @property
    def reviser(self) -> Reviser:
        return self.request.terms.reviser

    @property
    def has_writer(self) -> bool:
        """Whether anyone would write a revision."""
        if self.reviser == Reviser.WRITER:
            return self.rubric.writer is not None
        return self.reviser != Reviser.NOBODY

    @property
    def caller_writes(self) -> bool:
        return self.reviser in (Reviser.CALLER, Reviser.RELAYED_MODEL)

    def evaluate(self, expression: Expression, **extra: Any) -> Any:
        names = ChainMap(extra, self._names) if extra else self._names
        return evaluate(expression, names, Setting(self.locale, self.today))

    def sources(self, expression: Expression) -> Any:
        """As `evaluate`, for what is to vouch for a draft."""
        value = self.evaluate(expression)
        named = GROUND_ONLY_IF_NAMED & self._keys_read_by(expression)
        if named not in self._grounds:
            self._grounds[named] = self._without_model_written(named)
        grounds = self._grounds[named]
        try:
            return agreed(value, grounds.evaluate(expression)) if grounds else value
        except CheckError as error:
            raise CheckError(
                f"`{expression.source}` rests on what a model wrote, which grounds nothing"
            ) from error

    def holds(self, expression: Expression, **extra: Any) -> bool:
        return truth(self.evaluate(expression, **extra))

    def require(self, expression: Expression, **extra: Any) -> Any:
        """An expression's result, which must be something: every draft would contain an empty text."""
        value = self.evaluate(expression, **extra)
        parts = list(leaves(value))
        if not parts or any(part is None or (isinstance(part, str) and not part.strip()) for part in parts):
            raise CheckError(f"`{expression.source}` is empty")
        return value

    @cached_property
    def locale(self) -> Locale:
        default = get_locale(self.rubric.locale)
        if self.rubric.locale_from is None:
            return default
        # The values are read in the locale, so those that help to find it are read in the default one.
        setting = Setting(default, self.today)
        return get_locale(as_text(evaluate(self.rubric.locale_from, self._compute(setting), setting)).strip())

    @cached_property
    def currency(self) -> str | None:
        if self.rubric.currency_from is None:
            return self.rubric.currency
        code = as_text(self.require(self.rubric.currency_from)).strip().upper()
        if not is_currency(code):
            raise CheckError(f'"{code}" is not a currency code, such as USD or EUR')
        return code

    @cached_property
    def values(self) -> dict[str, Any]:
        """The rubric's values that have a result. The others are errors of the criteria that read them."""
        try:
            names = self._names
        except CheckError:
            return {}
        return {name: names[name] for name in self.rubric.values if not isinstance(names[name], CheckError)}

    @cached_property
    def paths(self) -> dict[int, str]:
        """The path to each part of the input and the values, by its identity, which expressions keep."""
        paths: dict[int, str] = {}
        for named in self.everything:
            _note_paths("", named, paths)
        return paths

    @cached_property
    def size(self) -> int:
        """In bytes, of the input and the files' text."""
        return size_of([abridged(self.input), self.attached])

    def is_larger_than(self, size: int) -> bool:
        """Roughly, and without reading all of a large input."""
        sizes = (len(str(leaf)) + _BYTES_OF_A_KEY for leaf in leaves([self.input, self.attached]))
        return size < 0 or any(total > size for total in accumulate(sizes))

    @cached_property
    def gathered(self) -> dict[Expression, Any]:
        """What `grounding` has made of each `sources`, which all criteria and rounds share."""
        return {}

    @property
    def everything(self) -> list[Any]:
        return [self._names["input"], self.values, {"files": self.attached}]

    @cached_property
    def attached(self) -> list[dict[str, Any]]:
        return as_names(self.files)

    def reads_files(self, expression: Expression) -> bool:
        """Whether `files` in it means the attachments. Without any, an input's own `files` goes first."""
        values = self.rubric.values
        return (
            "files" in expression.names
            and "files" not in values
            and bool(self.files or "files" not in self.input)
        )

    def _keys_read_by(self, expression: Expression) -> set[str]:
        """Itself, or through values, each of which may read those before it."""
        names, keys = set(expression.names), set(expression.keys)
        for name, value in reversed(self.rubric.values.items()):
            if name in names:
                names.update(value.names)
                keys.update(value.keys)
        return keys

    @cached_property
    def _grounds(self) -> dict[frozenset[str], "Facts | None"]:
        return {}

    def _without_model_written(self, named: frozenset[str]) -> "Facts | None":
        """A conversation shows which words are the model's, so it gets one verdict by every way in."""
        places = list(self.subject.model_written)
        if self.rubric.gateway is not None or "tool_results" in self.input:
            places += model_written_in(self.input, named)
        if not places:
            return None
        grounds = Facts.to_check(self.rubric, replace(self.subject, input=without(places, self.input)))
        grounds.locale = self.locale
        # What no model wrote is then the same object in both, which `agreed` need not walk.
        grounds._exact = without(places, self._exact)
        return grounds

    @cached_property
    def _names(self) -> dict[str, Any]:
        return self._compute(Setting(self.locale, self.today))

    @cached_property
    def _exact(self) -> Any:
        return exact_input(self.input)

    def _compute(self, setting: Setting) -> dict[str, Any]:
        whole = self._exact
        names = {"files": [], **whole, "input": whole} | ({"files": self.attached} if self.files else {})
        for name, expression in self.rubric.values.items():
            try:
                names[name] = evaluate(expression, names, setting)
            except CheckError as error:
                names[name] = CheckError(f"{name}: {error}")
        return names


def _note_paths(within: str, whole: Any, paths: dict[int, str]) -> dict[int, str]:
    for key, part in whole.items() if isinstance(whole, dict) else enumerate(whole):
        path = f"{within}{key}"
        is_its_first_place = paths.setdefault(id(part), path) == path
        if isinstance(part, Lasting):
            if is_its_first_place:
                paths |= part.once(("paths", path), partial(_note_paths, f"{path}.", part, {}))
        elif isinstance(part, (dict, list)):
            _note_paths(f"{path}.", part, paths)
    return paths
