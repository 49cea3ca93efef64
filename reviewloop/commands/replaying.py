"""`replay`: a team's first findings, from its logs and with no service."""

from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from reviewloop import library
from reviewloop.commands.local import Evaluator, in_order, report
from reviewloop.commands.terminal import json_result, remark, result
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.ledger import LedgerInMemory
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.config import current_config
from reviewloop.runtime.conversations.logged import Logged
from reviewloop.runtime.conversations.logs import lines_in, read_logs
from reviewloop.runtime.conversations.request import Piece
from reviewloop.runtime.vetting import warnings_about


class Verdict(NamedTuple):
    turn: int
    piece: Piece
    evaluation: library.Evaluation
    passed: bool

    @property
    def word(self) -> str:
        if self.passed:
            return "held" if not self.evaluation.releasable and not self.evaluation.unjudged else "passed"
        return "not judged" if self.evaluation.passed else "failed"


def replay(args: Namespace) -> int:
    current_config()
    gateway, rubrics = _rubrics_at(args.rubrics)
    for warning in dict.fromkeys(one for rubric in rubrics for one in warnings_about(rubric)):
        remark(f"Warning: {warning}")
    evaluators = {rubric.slug: Evaluator(rubric, args) for rubric in rubrics}

    def review(line: Logged | BadInput) -> list[Verdict] | BadInput:
        if isinstance(line, BadInput):
            return line
        try:
            return list(_verdicts(line, gateway, evaluators))
        except BadInput as error:
            return error.at(line.place)

    summary = _Summary(gateway)
    total = sum(1 for _ in lines_in(args.logs)) if args.logs.is_file() else None  # a pipe is read only once
    for line, verdicts in in_order(review, read_logs(str(args.logs), lines_in(args.logs)), total):
        if isinstance(verdicts, BadInput):
            summary.unread += 1
            remark(str(verdicts))
        elif isinstance(line, Logged):
            summary.add(verdicts)
            for verdict in verdicts:
                (_print_json if args.json else _print_faults)(line, verdict)
    if not summary.read:
        raise BadInput(f"{args.logs}: it holds no conversation, and no request to a model, that can be read")
    (remark if args.json else result)(str(summary))
    return 2 if summary.unread else int(summary.has_failures)


def _verdicts(line: Logged, gateway: Rubric, evaluators: Mapping[str, Evaluator]) -> Iterator[Verdict]:
    ledgers: dict[str, LedgerInMemory] = defaultdict(LedgerInMemory)
    if any(evaluator.rubric.totals for evaluator in evaluators.values()):
        for _, piece in line.pieces(gateway, date.today(), of_history=True):
            if evaluators[piece.rubric].rubric.totals:
                evaluators[piece.rubric].review(
                    piece.subject, piece.draft, ledgers[piece.rubric], judge=False
                )
    for turn, piece in line.pieces(gateway, date.today()):
        evaluator = evaluators[piece.rubric]
        evaluation = evaluator.review(piece.subject, piece.draft, ledgers[piece.rubric])
        yield Verdict(turn, piece, evaluation, evaluator.passes(evaluation))


def _print_json(line: Logged, verdict: Verdict) -> None:
    evaluation = verdict.evaluation.as_json()
    where = {"conversation": line.id, "turn": verdict.turn, "tool": verdict.piece.tool or None}
    found = {name: evaluation[name] for name in ("releasable", "findings", "errors", "unjudged")}
    json_result(
        where | {"passed": verdict.passed, **found, "rubric": verdict.piece.rubric, "place": line.place}
    )


def _print_faults(line: Logged, verdict: Verdict) -> None:
    evaluation, piece = verdict.evaluation, verdict.piece
    if evaluation.findings or evaluation.errors or verdict.word == "held":
        name = f"{line.place if line.id is None else line.id}, turn {verdict.turn} {piece.tool}".rstrip()
        report(name, verdict.word, evaluation.findings, piece.draft, evaluation.errors)


class _Summary:
    def __init__(self, gateway: Rubric) -> None:
        self.read = 0
        self.unread = 0
        self.has_failures = False
        self._gateway = gateway
        self._by_tool: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_criterion: dict[str, Counter[str]] = defaultdict(Counter)

    def add(self, verdicts: list[Verdict]) -> None:
        self.read += 1
        for verdict in verdicts:
            piece, evaluation = verdict.piece, verdict.evaluation
            self.has_failures |= not verdict.passed
            what = piece.tool or ("replies" if piece.rubric == self._gateway.slug else "users' texts")
            self._by_tool[what].update(["reviewed", verdict.word])
            for criterion, severity in {(one.criterion, one.severity) for one in evaluation.findings}:
                self._by_criterion[f"{what}: {criterion}"][
                    "failed" if severity == "blocker" else "warned"
                ] += 1
            for error in evaluation.errors:
                self._by_criterion[f"{what}: {error['criterion']}"]["errors"] += 1

    def __str__(self) -> str:
        all_told = sum(self._by_tool.values(), Counter[str]())
        passed = all_told["passed"] + all_told["held"]
        unread = f" {self.unread} line(s) could not be read." if self.unread else ""
        parts = [
            _table("By tool", self._by_tool, ["reviewed", "failed", "held"]),
            _table("By criterion", self._by_criterion, ["failed", "warned", "errors"]),
            f"{passed} of {all_told['reviewed']} passed, in {self.read} record(s).{unread}",
        ]
        return "\n" + "\n\n".join(filter(None, parts))


def _table(title: str, rows: Mapping[str, Counter[str]], columns: list[str]) -> str:
    """Those that failed most come first."""
    width = max(map(len, [title, *rows]))
    lines = [
        name.ljust(width) + "".join(f"{counts[column]:>10}" for column in columns)
        for name, counts in sorted(rows.items(), key=lambda row: (-row[1]["failed"], row[0]))
    ]
    heading = title.ljust(width) + "".join(f"{column:>10}" for column in columns)
    return "\n".join([heading, *lines]) if rows else ""


def _rubrics_at(path: Path) -> tuple[Rubric, list[Rubric]]:
    """The gateway rubric, and all that are needed. A folder's other YAML files may be anything."""
    faults: list[str] = []

    def loaded(files: Iterable[Path]) -> Iterator[Rubric]:
        for file in sorted(files):
            try:
                yield library.load_rubric(file)
            except BadInput as error:
                faults.append(str(error))

    def refusal(why: str) -> BadInput:
        return BadInput("\n".join([*faults, f"{path}: {why}"]))

    found = list(loaded(path.rglob("*.y*ml"))) if path.is_dir() else [library.load_rubric(path)]
    gateways = [rubric for rubric in found if rubric.gateway]
    if len(gateways) != 1:
        slugs = ", ".join(rubric.slug for rubric in gateways) or "none"
        raise refusal(f"one rubric with a `gateway` section is needed, and it has {slugs}")
    [gateway] = gateways
    assert gateway.gateway
    named = [slug for slug in dict.fromkeys(gateway.gateway.named_rubrics.values()) if slug != gateway.slug]
    if named and path.is_file():  # they may be beside it, or each in a folder of its name as the examples are
        folder = path.resolve().parent
        found = list(
            loaded(
                {
                    *folder.glob("*.y*ml"),
                    *(one for slug in named for one in folder.parent.glob(f"{slug}/rubric.yaml")),
                }
            )
        )
    rubrics = [gateway]
    for slug in named:
        matching = [rubric for rubric in found if rubric.slug == slug]
        if len(matching) != 1:
            raise refusal(
                f'the gateway names the rubric "{slug}", and {len(matching)} of that name were found'
            )
        rubrics += matching
    return gateway, rubrics
