"""A rubric: what to write, how to check it and when to give up."""

import keyword
import re
from collections.abc import Container, Iterable
from decimal import Decimal
from email.utils import parseaddr
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import chain, count
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from reviewloop.engine.checks import BUILT_IN, known_checks
from reviewloop.engine.checks.base import Check, SlowCheck
from reviewloop.engine.checks.claims import ClaimsGrounded
from reviewloop.engine.checks.json_schema import Json, JsonSchema
from reviewloop.engine.checks.running_total import RunningTotal
from reviewloop.engine.data.shapes import Shape, shape_of
from reviewloop.engine.errors import BadInput, CheckError, suggest
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.reading.currencies import is_currency
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.reviews.results import PSEUDO_CRITERIA, SCHEMA, Severity
from reviewloop.engine.rubrics.schema import (
    AT_COMMAS,
    BadKey,
    Names,
    Part,
    Text,
    Texts,
    listed,
    names_in,
    refuse_unknown_keys,
)


def _identifier(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", text):
        raise BadInput("use up to 64 letters, digits, - and _, starting with a letter or digit")
    return text


def known_locale(tag: str) -> str:
    try:
        get_locale(tag)
    except CheckError as error:
        raise BadInput(str(error)) from None
    return tag


LocaleTag = Annotated[Text, AfterValidator(known_locale)]
Identifier = Annotated[Text, AfterValidator(_identifier)]
ModelName = Annotated[Text, Field(max_length=200)]
ErrorKind = Literal[
    "wrong_amount",
    "wrong_date",
    "missing_date",
    "wrong_time",
    "missing_link",
    "wrong_link",
    "changed_number",
    "changed_field",
    "swapped_name",
    "stale_citation",
    "invented_discount",
    "invented_sentence",
    "placeholder",
    "leaked_chatter",
    "rude_tone",
]

# The texts under the fields are their help in the editor's form.


class ModelUse(Part):
    model: ModelName | None = None
    """Empty for the installation's default."""
    max_tokens: int = Field(16_000, ge=1, le=128_000)
    """Thinking counts toward it."""
    effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None


class Writer(ModelUse):
    instructions: Text
    """What to write. Without a writer, drafts are checked once and never revised."""
    angles: Annotated[Texts, Field(max_length=5)] = []
    """One first draft is written from each."""

    @field_validator("angles")
    @classmethod
    def _distinct(cls, angles: list[str]) -> list[str]:
        if len(set(angles)) < len(angles):
            raise BadInput("two angles are the same")
        return angles


class Judge(ModelUse):
    cross_review: bool = False
    """A second judge tries to refute each finding."""
    cross_review_model: ModelName | None = None
    diff_against: Expression | None = None
    """The text that the draft is a change to."""


class Bounds(Part):
    max_rounds: int = Field(3, ge=1, le=10)
    """Drafts in all, the first included."""
    patience: int = Field(1, ge=1, le=10)
    """Rounds in a row without a better draft."""
    mend: bool = False
    """Code corrects a wrong amount, date, time or link where only one reading is possible."""
    max_cost_usd: Decimal | None = Field(None, gt=0)
    timeout_s: float = Field(900, gt=0, le=7 * 24 * 3600)

    def budget_is_spent(self, costs: Iterable[Decimal | None]) -> bool:
        """A call of unknown price may have cost anything."""
        budget = self.max_cost_usd
        return budget is not None and sum(budget if cost is None else cost for cost in costs) >= budget


class ReviewRules(Part):
    due_in_minutes: float = Field(240, gt=0, le=365 * 24 * 60)
    when_overdue: Literal["wait", "reject"] = "wait"
    """With reject, an item that nobody has decided by its due time is rejected."""
    hold_when: Expression | None = None
    """A passed draft still waits for a person if this is true."""
    two_approvals_when: Expression | None = None
    """If this is true, a person's release needs a second approval by someone else."""
    audit_rate: float = Field(0, ge=0, le=1)
    """The share of passed or observed runs that a person looks at afterwards, from 0 to 1."""
    audit_reviewers: int = Field(1, ge=1, le=10)
    """How many people answer each audit. None sees another's answer."""
    four_eyes: bool = False
    """Whoever edited a text, or mended its input, cannot release it."""
    reject_reasons: Texts = ["Wrong facts", "Wrong tone", "Should not be sent", "Duplicate"]
    summary: Text | None = None
    """A line for the desk that says what a JSON draft would do, as in `Refund ${data.amount}`."""


def _mailbox(text: str) -> str:
    if not re.fullmatch(r"[^\s@]+@[^\s@]+", parseaddr(text)[1]) or len(text.splitlines()) > 1:
        raise BadInput(f'"{text}" is not an email address')
    return text


Mailbox = Annotated[Text, AfterValidator(_mailbox)]


class Email(Part):
    to: Expression
    subject: Text
    """May name the input's fields, as in `Invoice {number}`."""
    sender: Mailbox | None = Field(None, alias="from")
    reply_to: Mailbox | None = None


class Deliver(Part):
    email: Email


class Gateway(Part):
    models: Annotated[list[Text], BeforeValidator(listed), Field(max_length=100), AT_COMMAS]
    """Those that callers may spend the service's key on. `*` is a wildcard. Empty for no gateway."""
    mode: Literal["enforce", "observe"] = "enforce"
    """To observe is to pass each reply on unchanged, and review it afterwards."""
    provider: Text | None = None
    """One of the configuration file's providers. Empty for the service's own key."""
    stream: Literal["whole", "sentences"] = "whole"
    """With sentences, a stream carries each sentence as soon as it has passed."""
    fallback: Text | None = None
    """The answer when nothing is released. Without one, that is an error."""
    wait_for_person_s: float = Field(0, ge=0, le=3600)
    """How long an answer waits for a person, after an escalation."""
    holding: Text | None = None
    """A sentence that a stream carries when it starts to wait for a person."""
    tools: dict[Text, Identifier] = {}
    """The rubric that reviews a tool's calls. In a tool's name, `*` is a wildcard."""
    answer_tools: Names = ["final_result*"]
    """Tools whose arguments are the reply itself, and are reviewed as its draft."""
    revise_calls: bool = False
    """The model is told why a listed call was refused, and goes on."""
    late_approval: Literal["webhook", "resume"] = "webhook"
    """With resume, a call that is approved after its caller left is kept for it, for a day."""
    screen: Identifier | None = None
    """The rubric that reviews each user's text, before the provider gets it."""

    @field_validator("tools")
    @classmethod
    def _one_name_each(cls, tools: dict[str, str]) -> dict[str, str]:
        return {name: tools.get(name, slug) for names, slug in tools.items() for name in names_in([names])}

    @property
    def named_rubrics(self) -> dict[str, str]:
        """By the key that names each."""
        of_tools = {f"tools.{tool}": slug for tool, slug in self.tools.items()}
        return of_tools | ({"screen": self.screen} if self.screen else {})

    def keys_naming(self, slug: str) -> list[str]:
        return [key for key, named in self.named_rubrics.items() if named == slug]

    def allows(self, model: str) -> bool:
        return any(matches(model, pattern) for pattern in self.models)

    def rubric_for(self, tool: str) -> str | None:
        """The tool's own name goes first, and then the patterns in their order."""
        matching = (slug for pattern, slug in self.tools.items() if matches(tool, pattern))
        return self.tools.get(tool) or next(matching, None)

    def is_answer_tool(self, tool: str) -> bool:
        return any(matches(tool, pattern) for pattern in self.answer_tools)


def matches(name: str, pattern: str) -> bool:
    """Only `*` is special."""
    return fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


class Calibration(Part):
    not_relevant: Annotated[list[ErrorKind], BeforeValidator(listed)] = []
    """Kinds of planted error that this rubric need not catch."""


class Criterion(Part):
    id: Identifier
    """Charts count by it, so keep it from version to version."""
    name: Annotated[Text, Field(max_length=200)] | None = None
    check: Check | None = None
    judge: Text | None = None
    """What must be true of the draft, in plain words."""
    severity: Severity = "blocker"
    """A warning is recorded, and holds nothing back."""
    weight: Decimal = Field(Decimal(1), gt=0, le=1_000_000)
    when: Expression | None = None
    """The criterion is skipped if this is false."""
    on_fail: Literal["revise", "escalate"] = "revise"
    overridable: bool = True
    """If not, nobody can release a text while this fails or has no verdict."""
    final_only: bool = False
    """It does not apply to an interim remark, such as the text beside a tool call."""
    fix: Text | None = None
    """Replaces the finding's own repair hint."""
    policy: Text | None = None
    """The words of your policy that it enforces. They are a note, and change no verdict."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, written: Any) -> Any:
        """A check's own fields stand beside the criterion's in the file. This parts them."""
        if not isinstance(written, dict):
            return written
        if written.get("check") is None:
            if "check" not in written and "judge" not in written:
                refuse_unknown_keys(written, cls.keys().union(*(c.keys() for c in known_checks().values())))
                raise BadInput('a criterion needs either "check" or "judge"')
            refuse_unknown_keys(written, cls.keys())
            return written
        name, checks = str(written["check"]), known_checks()
        if name not in checks:
            raise BadKey("check", f'unknown check "{name}"{suggest(name, checks)}')
        own = checks[name].keys()
        refuse_unknown_keys(written, cls.keys() | own)
        fields = {key: value for key, value in written.items() if key in own}
        check = checks[name].model_validate(fields, context={"criterion": str(written.get("id")).strip()})
        return {key: value for key, value in written.items() if key not in own} | {"check": check}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.check is None) == (self.judge is None):
            raise BadInput('a criterion needs either "check" or "judge", and not both')
        if self.on_fail == "escalate" and self.severity == "warning":
            raise BadKey("on_fail", "only a blocker can escalate")
        if not self.overridable and self.severity == "warning":
            raise BadKey("overridable", "a warning holds nothing back, so make it a blocker")
        return self

    @property
    def label(self) -> str:
        return self.name or in_words(self.id)

    @property
    def is_interim(self) -> bool:
        """Whether it applies to a text that is not the final reply."""
        return not self.final_only and (self.check is None or self.check.interim_part() is not None)

    @property
    def claims(self) -> ClaimsGrounded | None:
        return self.check if type(self.check) is ClaimsGrounded else None

    @property
    def asks_judge(self) -> bool:
        return self.judge is not None or bool(self.claims and self.claims.by == "judge")

    @property
    def slow_check(self) -> bool:
        return isinstance(self.check, SlowCheck) and not self.asks_judge

    @property
    def slow(self) -> bool:
        return self.judge is not None or isinstance(self.check, SlowCheck)


def held_to(schema: dict[str, Any] | None) -> Criterion:
    """A rubric's `schema` is one more criterion, so that all which holds for those holds for it."""
    return Criterion.model_construct(
        id=SCHEMA, name=PSEUDO_CRITERIA[SCHEMA], check=Json.model_construct(shape=schema)
    )


class Rubric(Part):
    slug: Identifier
    name: Annotated[Text, Field(max_length=200)] | None = None
    format: Literal["text", "markdown", "html", "json"] = "text"
    """How drafts are written. Checks read what the reader would see."""
    shape: JsonSchema | None = Field(None, alias="schema")
    """A JSON Schema, for the format json. The writer is held to it, and the desk's form follows it."""
    locale: LocaleTag = "en-US"
    """How drafts write numbers and dates."""
    locale_from: Expression | None = None
    """Takes the locale from each input."""
    currency: Text | None = None
    """Such as USD. An amount in another currency never matches."""
    currency_from: Expression | None = None
    """Takes the currency from each input."""
    context: str | None = None
    """Shown to the writer and the judge."""
    writer: Writer | None = None
    judge: Judge = Judge()
    loop: Bounds = Bounds()
    review: ReviewRules = ReviewRules()
    deliver: Deliver | None = None
    gateway: Gateway | None = None
    calibration: Calibration = Calibration()
    values: dict[str, Expression] = {}
    criteria: list[Criterion] = Field(max_length=200)

    @field_validator("judge", "loop", "review", "calibration", "values", mode="before")
    @classmethod
    def _heading_alone(cls, written: Any) -> Any:
        return {} if written is None else written

    @field_validator("gateway")
    @classmethod
    def _closed_without_models(cls, gateway: Gateway | None) -> Gateway | None:
        """Its other settings may stay in the file, for when it is opened."""
        return gateway if gateway and gateway.models else None

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str | None) -> str | None:
        if code and not is_currency(code.upper()):
            raise BadInput(f'"{code}" is not a currency code, such as USD or EUR')
        return code and code.upper()

    @field_validator("shape")
    @classmethod
    def _only_for_json(cls, shape: dict[str, Any] | None, info: ValidationInfo) -> dict[str, Any] | None:
        if shape is not None and info.data.get("format", "json") != "json":
            raise BadInput("a schema needs `format: json`")
        return shape

    @field_validator("values")
    @classmethod
    def _usable_names(cls, values: dict[str, Expression]) -> dict[str, Expression]:
        for name in values:
            if not name.isidentifier() or keyword.iskeyword(name) or name in ("input", "draft"):
                raise BadKey(name, f'an expression could not read a value named "{name}"')
        return values

    @field_validator("criteria")
    @classmethod
    def _distinct_with_a_blocker(cls, criteria: list[Criterion], info: ValidationInfo) -> list[Criterion]:
        if (shape := info.data.get("shape")) is not None:
            criteria = [*criteria, held_to(shape)]  # last, so that the others keep their places in the file
        ids = [criterion.id for criterion in criteria]
        for position, id in enumerate(ids):
            if id in ids[:position]:
                raise BadKey(position, f'two criteria have the id "{id}"')
        if all(criterion.severity == "warning" for criterion in criteria):
            raise BadInput("a rubric needs at least one blocker, or it would release anything")
        return criteria

    @field_validator("criteria")
    @classmethod
    def _in_a_language_they_read(cls, criteria: list[Criterion], info: ValidationInfo) -> list[Criterion]:
        language = get_locale(info.data.get("locale", "en")).language
        for position, criterion in enumerate(criteria):
            if criterion.check and (why := criterion.check.why_unread(language)):
                usable = [name for name, one in BUILT_IN.items() if language in (one.LANGUAGES or [language])]
                raise BadKey(position, f"{why}. These checks would work: {', '.join(usable)}")
        return criteria

    @property
    def title(self) -> str:
        return self.name or self.slug

    @cached_property
    def by_id(self) -> dict[str, Criterion]:
        return {criterion.id: criterion for criterion in self.criteria}

    @cached_property
    def data_shape(self) -> Shape:
        """By its `schema`, or else by that of a `json` check."""
        checks = (one.check for one in reversed(self.criteria) if isinstance(one.check, Json))
        return shape_of(next((check.shape for check in checks if check.shape), None))

    def label_of(self, id: str) -> str:
        return self.by_id[id].label if id in self.by_id else PSEUDO_CRITERIA.get(id, in_words(id))

    @property
    def reviews_interim_text(self) -> bool:
        return self.review.hold_when is not None or any(one.is_interim for one in self.criteria)

    @property
    def entailed(self) -> list[Criterion]:
        """Those that need the entailment model."""
        return [criterion for criterion in self.criteria if criterion.claims and criterion.slow_check]

    @property
    def totals(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if isinstance(criterion.check, RunningTotal)]

    @property
    def judged(self) -> list[Criterion]:
        return [criterion for criterion in self.criteria if criterion.asks_judge]

    def asks_judge(self, id: str) -> bool:
        return id in self.by_id and self.by_id[id].asks_judge


def in_words(id: str) -> str:
    """Such as "No discount", for no_discount."""
    words = id.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def free_id(wish: str, taken: Container[object]) -> str:
    return next(id for id in chain([wish], (f"{wish}_{n}" for n in count(2))) if id not in taken)


def asks_judge_as_written(criterion: dict[str, Any]) -> bool:
    """For a file whose plug-ins may be missing, so that it cannot be parsed."""
    check = BUILT_IN.get(str(criterion.get("check")))
    unvalidated = check.model_construct(**criterion) if check else None
    return Criterion.model_construct(id="", judge=criterion.get("judge"), check=unvalidated).asks_judge


def gateway_as_written(written: dict[str, Any]) -> Gateway | None:
    """For a file whose plug-ins may be missing, or that has faults elsewhere."""
    try:
        gateway = Gateway.model_validate(written.get("gateway"))
    except ValidationError:
        return None
    return gateway if gateway.models else None


def label_as_written(criterion: dict[str, Any]) -> str:
    """For a file that may have faults. The `name` of a `command` or an `http` check is of what it calls."""
    check = BUILT_IN.get(str(criterion.get("check")))
    name = None if check and "name" in check.model_fields else criterion.get("name")
    return str(name or in_words(str(criterion.get("id") or "")))
