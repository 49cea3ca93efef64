"""A pipeline, and each kind of step."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from reviewloop.engine.checks.json_schema import JsonSchema, with_floats
from reviewloop.engine.errors import BadInput
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.rubrics.rubric import Identifier, LocaleTag, ModelUse
from reviewloop.engine.rubrics.schema import BadKey, Names, Part, Text

KINDS = ("value", "http", "route", "prompt", "chain", "parallel", "for_each", "orchestrate", "review")
AT_ONCE = 8

Seconds = Annotated[float, Field(gt=0, le=7 * 24 * 3600)]
Steps = Annotated[list["Step"], Field(min_length=1)]


class Prompt(ModelUse):
    instructions: Text
    shape: Annotated[JsonSchema, AfterValidator(with_floats)] | None = Field(None, alias="schema")
    tools: Names = []
    max_turns: int = Field(5, ge=1, le=20)  # replies that may call tools


class Route(ModelUse):
    choices: dict[str, Text | None] = {}
    rules: dict[str, Expression] = {}
    otherwise: Text | None = None
    instructions: Text | None = None

    @field_validator("choices", mode="before")
    @classmethod
    def _names_alone(cls, written: Any) -> Any:
        if not isinstance(written, list):
            return written
        entries = (entry if isinstance(entry, dict) else {str(entry): None} for entry in written)
        return {name: about for entry in entries for name, about in entry.items()}

    @model_validator(mode="after")
    def _has_choices(self) -> Self:
        if len(self.names) < 2:
            raise BadInput("a route needs two choices or more")
        bare = [name for name, about in self.choices.items() if about is None]
        if 0 < len(bare) < len(self.choices):
            raise BadInput(f'"{bare[0]}" reads as a choice; put a text that holds a comma in quotes')
        if self.otherwise and not self.rules:
            raise BadKey(
                "otherwise", "this goes with rules; a model's answer outside the choices is an error"
            )
        if self.choices and (strays := [name for name in self.names if name not in self.choices]):
            raise BadInput(f'"{strays[0]}" is not one of the choices')
        return self

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.choices, *self.rules, *filter(None, [self.otherwise])]))

    @property
    def asks_model(self) -> bool:
        return bool(self.choices) and not self.otherwise


class Http(Part):
    name: Text
    body: dict[str, Expression] | None = None


class ForEach(Part):
    items: Expression = Field(alias="in")
    name: Identifier = Field("item", alias="as")
    steps: Steps


class Orchestrate(ModelUse):
    instructions: Text
    max_subtasks: int = Field(5, ge=1, le=20)
    tools: Names = []  # for the subtasks
    merge: Text = "Merge the subtasks' results into one finished answer to the task."


class ReviewBy(Part):
    rubric: Identifier
    draft: Expression | None = None
    more: dict[str, Expression] = Field({}, alias="with")


class Step(Part):
    id: Identifier
    when: Expression | None = None
    optional: bool = False
    timeout_s: Seconds | None = None
    retries: int | None = Field(None, ge=0, le=10)
    at_once: int = Field(AT_ONCE, ge=1, le=100)

    value: Expression | None = None
    http: Http | None = None
    route: Route | None = None
    prompt: Prompt | None = None
    chain: Steps | None = None
    parallel: Steps | None = None
    for_each: ForEach | None = None
    orchestrate: Orchestrate | None = None
    review: ReviewBy | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in KINDS) != 1:
            raise BadInput(f"a step needs exactly one of {', '.join(KINDS)}")
        if "at_once" in self.model_fields_set and self.kind not in ("parallel", "for_each", "orchestrate"):
            raise BadKey("at_once", "this is for parallel, for_each and orchestrate")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)

    @property
    def inner(self) -> list["Step"]:
        return self.chain or self.parallel or (self.for_each.steps if self.for_each else [])

    @property
    def use(self) -> ModelUse | None:
        """The model that it asks itself, if any."""
        return (
            self.prompt or self.orchestrate or (self.route if self.route and self.route.asks_model else None)
        )

    @property
    def endpoints(self) -> list[str]:
        with_tools = self.prompt or self.orchestrate
        return [self.http.name] if self.http else with_tools.tools if with_tools else []


class Pipeline(Part):
    slug: Identifier
    name: Annotated[Text, Field(max_length=200)] | None = None
    locale: LocaleTag = "en-US"
    input: Names | None = None  # the names of its fields, so that any other name can be refused
    max_cost_usd: Decimal | None = Field(None, gt=0)
    timeout_s: Seconds | None = None
    steps: Steps
    output: Expression | None = None

    @property
    def title(self) -> str:
        return self.name or self.slug

    def all_steps(self) -> Iterator[Step]:
        stack = self.steps[::-1]
        while stack:
            yield (step := stack.pop())
            stack += step.inner[::-1]
