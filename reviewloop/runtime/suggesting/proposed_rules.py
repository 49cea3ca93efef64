"""The rules that a model proposes for a policy, and what it is told about writing them."""

from collections import Counter
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from reviewloop.engine.conversation import Message, Text, ToolResult, ToolUse
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.expressions.functions import FUNCTIONS
from reviewloop.engine.expressions.values import iso_date_in
from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.requests.conversation_input import as_input
from reviewloop.runtime.suggesting.candidates import LONGEST_ID
from reviewloop.runtime.suggesting.customers_words import CustomersWords
from reviewloop.runtime.suggesting.shapes import Shape
from reviewloop.runtime.suggesting.trying import Written

FOR_REPLIES = "replies"
MOST_JUDGED_RULES = 6  # for one section of the policy, with those that are written again
_MOST_CHOICES = 8

INSTRUCTIONS = f"""\
You turn an agent's written policy into rules that review its replies and tool calls before they take effect.
Write rules for the `sentences` in the input. The whole `policy` is there for context.
Skip a sentence that only describes something. A sentence may need a rule for each of several tools.

Each rule has:
- quote: its sentence of the policy, or up to three in a row, word for word.
- applies_to: the name of one of the `tools`, or "{FOR_REPLIES}".
- name: what must be true, in a few plain words.
- kind and rule. Use code wherever code can decide:
  - expression: `rule` is an expression that is true if the policy is kept.
  - forbids: `rule` is the phrases that may never appear, one on each line.
  - hold: `rule` is an expression that is true if a person must approve first.
  - judge: `rule` is one sentence that says what must be true, for a model to decide. \
Use it only for what needs judgement, such as whether the user agreed, \
and at most {MOST_JUDGED_RULES - 2} times. The judge sees the draft and the whole conversation.
- when: an expression that limits the rule, or "".
- message: what the agent is told when it breaks the rule.
- breach: a small made-up case that breaks the rule. `draft` is the reply, or the call's arguments as JSON. \
`earlier_calls` have their `arguments` and `result` as JSON. `other_calls` are tools' names.

An expression is a subset of Python: comparisons, arithmetic, and, or, not, in, conditionals, lists, slices \
and comprehensions. It has no dicts, lambdas or methods. Its functions are {", ".join(FUNCTIONS)}. It sees:
- data: the call's arguments, as in data.amount. draft: the text of a reply.
- calls: the earlier calls in order, each with tool, arguments, result and failed.
- other_calls: for a call, the other calls of the same reply, each with tool and arguments.
- messages: the earlier messages, each with role and text. question: the user's last message.
A missing key is an error, and a result may be an error's text. get(x, 'key', default) and get(list, -1) \
are safe on anything. sorted, min, max and < take numbers and ISO dates, but no lists. \
amounts(text) lists the money in a text. today() is the day of the review. \
hours_between(earlier, later) takes ISO dates or moments, both with a time zone or neither. For example:
all(get(c.result, 'status') == 'delivered' for c in calls if get(c.result, 'order_id') == data.order_id)

Use only the fields that `tools` shows. Each rule is tried on logged conversations and on its own breach."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class EarlierCall(_Strict):
    tool: str
    arguments: str
    result: str


class Said(_Strict):
    role: Literal["user", "assistant"]
    text: str


class Breach(_Strict):
    draft: str
    messages: list[Said]
    earlier_calls: list[EarlierCall]
    other_calls: list[str]

    def input(self) -> dict[str, Any]:
        messages = [Message(said.role, [Text(said.text)]) for said in self.messages]
        for call in self.earlier_calls:
            result = data_in(call.result, parse_float=float) or call.result
            messages.append(Message("assistant", [ToolUse(call.tool, call.arguments, [])]))
            messages.append(Message("tool", [ToolResult(result, "")]))
        return as_input(messages) | {
            "other_calls": [{"tool": tool, "arguments": {}} for tool in self.other_calls]
        }


class Rule(_Strict):
    quote: str
    applies_to: str
    name: str
    kind: Literal["expression", "forbids", "hold", "judge"]
    rule: str
    when: str
    message: str
    breach: Breach

    def as_criterion(self, quote: str) -> Written:
        id = "_".join(key for key in keys_of(self.name) if key.isascii())[:LONGEST_ID].rstrip("_")
        named = {"id": id or "policy", "name": " ".join(self.name.split()), "policy": quote}
        when = {"when": self.when} if self.when.strip() else {}
        match self.kind:
            case "expression":
                message = self.message.strip() or f"breaks this rule: {self.name}"
                return named | when | {"check": "expression", "that": self.rule, "message": message}
            case "forbids":
                phrases = [line.strip() for line in self.rule.splitlines() if line.strip()]
                return named | when | {"check": "forbids", "phrases": phrases}
            case "hold":
                that = f"({self.when}) and ({self.rule})" if when else self.rule
                return named | {"check": "expression", "that": that}
            case "judge":
                return named | when | {"judge": self.rule}


class Rules(_Strict):
    rules: list[Rule]


def outline_of(shape: Shape, customers: CustomersWords) -> Any:
    """Its fields and their types, for the model. Its only values are choices, such as "economy"."""
    if shape.fields or shape.keyed:
        keyed = {"<any key>": outline_of(shape.keyed, customers)} if shape.keyed else {}
        return {key: outline_of(inner, customers) for key, inner in shape.fields.items()} | keyed
    if shape.entry:
        return [outline_of(shape.entry, customers)]
    texts = Counter(value for value in shape.values if isinstance(value, str))
    if texts and all(map(iso_date_in, texts)):
        return "string, an ISO date or moment"
    are_choices = all(text.islower() and len(text) < 30 and not customers.found_in(text) for text in texts)
    if are_choices and 0 < len(texts) <= min(_MOST_CHOICES, texts.total() / 3):
        return f"string, such as {' or '.join(sorted(texts))}"
    return " or ".join(shape.types)
