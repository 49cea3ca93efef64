"""A function from a pipeline and its stored results to where every step stands, and which are due.

Only steps that call something are stored. Values, gates, rules and the steps that hold others follow from
those, so they are worked out again each time, and resuming after a crash is the ordinary path.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Any

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.functions import Setting
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.expressions.values import describe, truth
from reviewloop.engine.pipelines import prompts
from reviewloop.engine.pipelines.scope import Scope, Value
from reviewloop.engine.pipelines.steps import ForEach, Orchestrate, Pipeline, Step
from reviewloop.engine.reading.locales import get_locale

MAX_COPIES = 200  # of one step, by all the for_each steps around it

# Expressions' results by step and role. What a step sees never changes, so one run's plans may share them.
Memo = dict[tuple[str, str], Value]


class Progress(StrEnum):
    PENDING = "pending"
    DUE = "due"
    RUNNING = "running"
    WAITING = "waiting"  # for a person
    DONE = "done"
    FAILED = "failed"
    SKIPPED = "skipped"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Record:
    """It is running, waiting, done, failed, or cancelled, which `optional` does not excuse."""

    status: Progress
    output: Any = None
    error: str = ""
    tool_results: Sequence[Any] = ()


@dataclass
class Node:
    path: str
    step: Step
    status: Progress = Progress.PENDING
    scope: Scope | None = None  # once it is reached
    value: Value = field(default_factory=Value)
    error: str = ""
    lanes: list[list["Node"]] = field(default_factory=list)  # side by side, each a chain
    before: list["Node"] = field(default_factory=list)  # an orchestrator's plan
    after: list["Node"] = field(default_factory=list)  # and its merge
    own_tool_results: Sequence[Any] = ()

    @property
    def over(self) -> bool:
        """Whether what follows it may start."""
        return self.status in (Progress.DONE, Progress.SKIPPED) or (
            self.status == Progress.FAILED and self.step.optional
        )

    @property
    def children(self) -> list["Node"]:
        return [*self.before, *(node for lane in self.lanes for node in lane), *self.after]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def causes(self) -> Iterator["Node"]:
        """The innermost steps whose failure stops this one, or will once its other branches have ended."""
        if self.step.optional:
            return
        inner = [cause for child in self.children for cause in child.causes()]
        yield from inner
        if self.status == Progress.FAILED and not inner:
            yield self


@dataclass(frozen=True)
class Plan:
    chain: list[Node]
    status: Progress
    output: Any = None
    error: str = ""

    def nodes(self) -> Iterator[Node]:
        return (node for top in self.chain for node in top.walk())

    def at(self, path: str) -> Node | None:
        return next((node for node in self.nodes() if node.path == path), None)

    @property
    def causes(self) -> list[Node]:
        return [cause for node in self.chain for cause in node.causes()]

    @property
    def checked(self) -> bool:
        """Whether the output is nothing but texts that reviews released."""
        released = [
            node.value.data for node in self.nodes() if node.step.review and node.status == Progress.DONE
        ]
        ids = {node.step.id for node in self.nodes()}  # a key that is no step's may be a model's words
        parts = [part for part in _parts(self.output, ids) if part is not None]
        return bool(parts) and all(part in released for part in parts)


def outline(pipeline: Pipeline) -> list[Node]:
    return [_unreached(step, step.id) for step in pipeline.steps]


def plan(
    pipeline: Pipeline,
    input: dict[str, Any],
    today: date,
    records: Mapping[str, Record],
    memo: Memo | None = None,
) -> Plan:
    scope = Scope(Value.of_code(input), Setting(get_locale(pipeline.locale), today))
    chain = _Planner(records, {} if memo is None else memo).chain(pipeline.steps, "", scope)
    planned = Plan(chain, _status_of([chain]))
    causes = planned.causes or [
        node for node in planned.nodes() if node.status == Progress.CANCELLED and node.error
    ]
    # No person is waited for once their work could not save the run.
    is_lost = planned.status == Progress.WAITING and causes
    if is_lost or planned.status in (Progress.FAILED, Progress.CANCELLED):
        return Plan(
            chain, Progress.FAILED, error="; ".join(f"{node.path}: {node.error}" for node in causes[:3])
        )
    if planned.status != Progress.DONE:
        return planned
    try:
        for node in chain:
            scope = _past(node, scope)
        return replace(
            planned, output=(scope.evaluate(pipeline.output) if pipeline.output else chain[-1].value).data
        )
    except CheckError as error:
        return replace(planned, status=Progress.FAILED, error=f"output: {error}")


class _Planner:
    def __init__(self, records: Mapping[str, Record], memo: Memo) -> None:
        self.records = records
        self.memo = memo
        self.begun = {
            ".".join(parts[:n])
            for parts in (path.split(".") for path in records)
            for n in range(len(parts) + 1)
        }

    def chain(
        self, steps: Sequence[Step], within: str, scope: Scope | None, parent: Step | None = None
    ) -> list[Node]:
        """With no scope, it is not to start."""
        nodes = []
        for step in steps:
            node = _unreached(_inheriting(step, parent), f"{within}.{step.id}".removeprefix("."))
            if scope:
                self._reach(node, scope)
                scope = _past(node, scope) if node.over else None
            nodes.append(node)
        return nodes

    def _reach(self, node: Node, scope: Scope) -> None:
        node.scope = scope
        step = node.step
        try:
            if step.when and not truth(self._evaluate(node, "when", step.when).data):
                for skipped in node.walk():
                    skipped.status = Progress.SKIPPED
            elif step.value:
                node.value = self._evaluate(node, "value", step.value)
                node.status = Progress.DONE
            elif step.chain or step.parallel:
                self._group(node, scope)
            elif step.for_each:
                self._for_each(node, step.for_each, scope)
            elif step.orchestrate:
                self._orchestrate(node, step.orchestrate, scope)
            elif choice := _by_rules(step, scope):
                node.status = Progress.DONE
                node.value = Value.of_code(choice)
            else:
                self._stored(node)
        except CheckError as error:
            node.status = Progress.FAILED
            node.error = str(error)
        if node.status != Progress.DONE:
            node.value = Value()

    def _evaluate(self, node: Node, role: str, expression: Expression) -> Value:
        assert node.scope
        if (node.path, role) not in self.memo:
            self.memo[node.path, role] = node.scope.evaluate(expression)
        return self.memo[node.path, role]

    def _stored(self, node: Node) -> None:
        record = self.records.get(node.path, Record(Progress.DUE))
        node.status = record.status
        node.error = record.error
        node.own_tool_results = record.tool_results
        # A route's answer is one of the admin's own words.
        node.value = (Value.of_model if node.step.prompt or node.step.review else Value.of_code)(
            record.output
        )

    def _group(self, node: Node, scope: Scope) -> None:
        step = node.step
        branches = [[branch] for branch in step.parallel] if step.parallel else [step.inner]
        self._fan_out(node, [(steps, node.path, scope) for steps in branches])
        last = {lane[-1].step.id: lane[-1].value for lane in node.lanes}
        node.value = Value.of_named(last) if step.parallel else node.lanes[0][-1].value

    def _for_each(self, node: Node, loop: ForEach, scope: Scope) -> None:
        items = self._evaluate(node, "in", loop.items)
        if not isinstance(items.data, list):
            raise CheckError(f"`{loop.items.source}` is {describe(items.data)}, not a list")
        if (copies := scope.copies * len(items.data)) > MAX_COPIES:
            raise CheckError(f"it would run {copies:,} times; the limit is {MAX_COPIES}")
        self._once_each(node, loop.steps, loop.name, items, replace(scope, copies=copies))

    def _orchestrate(self, node: Node, task: Orchestrate, scope: Scope) -> None:
        [planner] = node.before = self.chain([prompts.planner(task)], node.path, scope, node.step)
        node.status = _status_of([node.before])
        if node.status == Progress.DONE:
            subtasks = Value.of_model(planner.value.data["subtasks"])
            self._once_each(node, [prompts.subtask(task)], "subtask", subtasks, scope)
        if node.status == Progress.DONE:
            pairs = zip(subtasks.data, node.value.data, strict=True)
            done = Value.of_model([{"subtask": subtask, "result": result} for subtask, result in pairs])
            node.after = self.chain(
                [prompts.merger(task)], node.path, scope.after("subtasks", done), node.step
            )
            node.status = _status_of([node.after])
            node.value = node.after[0].value

    def _once_each(self, node: Node, steps: list[Step], name: str, items: Value, scope: Scope) -> None:
        each = enumerate(map(Value, items.data, items.grounds), 1)
        self._fan_out(node, [(steps, f"{node.path}.{n}", scope.after(name, item)) for n, item in each])
        node.value = Value.of_listed([lane[-1].value for lane in node.lanes])

    def _fan_out(self, node: Node, branches: list[tuple[list[Step], str, Scope]]) -> None:
        """Branches that have begun go on. Others begin while there is room and none has failed.

        One that waits for a person takes no room.
        """
        lanes: dict[int, list[Node]] = {}
        active = 0
        failed = False
        begun = [any(f"{within}.{step.id}" in self.begun for step in steps) for steps, within, _ in branches]
        for position in sorted(range(len(branches)), key=lambda position: not begun[position]):
            steps, within, scope = branches[position]
            lane = self.chain(steps, within, scope, node.step)
            if (
                not begun[position]
                and _status_of([lane]) == Progress.RUNNING
                and (failed or active >= node.step.at_once)
            ):
                lane = self.chain(steps, within, None, node.step)
            lanes[position] = lane
            status = _status_of([lane])
            active = active + (status == Progress.RUNNING)
            failed = failed or status in (Progress.FAILED, Progress.CANCELLED)
        node.lanes = [lanes[position] for position in range(len(branches))]
        node.status = _status_of(node.lanes)


def _status_of(lanes: list[list[Node]]) -> Progress:
    """A failure counts only once nothing is under way, so that no later step starts beside its branches."""
    open = {node.status for lane in lanes for node in lane if not node.over}
    if open & {Progress.DUE, Progress.RUNNING}:
        return Progress.RUNNING
    return next(
        (
            status
            for status in (Progress.WAITING, Progress.CANCELLED, Progress.FAILED, Progress.PENDING)
            if status in open
        ),
        Progress.DONE,
    )


def _parts(data: Any, own_keys: set[str]) -> Iterator[Any]:
    if isinstance(data, dict):
        yield from data.keys() - own_keys
    if isinstance(data, dict | list):
        parts = data.values() if isinstance(data, dict) else data
        for part in parts:
            yield from _parts(part, own_keys)
    else:
        yield data


def _past(node: Node, scope: Scope) -> Scope:
    answers = tuple(answer for part in node.walk() for answer in part.own_tool_results)
    return scope.after(node.step.id, node.value, answers)


def _by_rules(step: Step, scope: Scope) -> str | None:
    if not (route := step.route):
        return None
    choice = next((name for name, rule in route.rules.items() if scope.holds(rule)), route.otherwise)
    if not (choice or route.asks_model):
        raise CheckError("no rule is true, and there is no `otherwise`")
    return choice


def _inheriting(step: Step, parent: Step | None) -> Step:
    unset = {
        key: getattr(parent, key) for key in ("timeout_s", "retries") if parent and getattr(step, key) is None
    }
    return step.model_copy(update=unset) if any(value is not None for value in unset.values()) else step


def _unreached(step: Step, path: str) -> Node:
    def nodes(*steps: Step) -> list[Node]:
        return [_unreached(inner, f"{path}.{inner.id}") for inner in steps]

    if task := step.orchestrate:
        parts = (prompts.planner(task), prompts.subtask(task), prompts.merger(task))
        return Node(path, step, before=nodes(parts[0]), lanes=[nodes(parts[1])], after=nodes(parts[2]))
    lanes = [nodes(branch) for branch in step.inner] if step.parallel else [nodes(*step.inner)]
    return Node(path, step, lanes=lanes if step.inner else [])
