"""The judge, or the whole loop, on the editor's sample."""

from dataclasses import dataclass

from django.utils import timezone
from pydantic import TypeAdapter

from reviewloop.engine.loop.history import History
from reviewloop.engine.loop.steps import Stop
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest, Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.studio.models import Trial

HISTORY, STOP = TypeAdapter(History), TypeAdapter(Stop)


def judge_alone(rules: Rubric) -> Rubric:
    """In the loop, a failed code check would keep the sample from the judge."""
    judged = [criterion.model_copy(update={"severity": "blocker"}) for criterion in rules.judged]
    return rules.model_copy(update={"writer": None, "criteria": judged})


@dataclass(frozen=True)
class Tried:
    facts: Facts
    history: History
    stop: Stop | None

    @classmethod
    def of(cls, trial: Trial) -> "Tried":
        rules = parse_rubric(trial.source)
        rules = judge_alone(rules) if trial.kind == Trial.Kind.JUDGE else rules
        history = HISTORY.validate_python(trial.result.get("history", {"first_draft": trial.given["draft"]}))
        stop = STOP.validate_python(trial.result["stop"]) if "stop" in trial.result else None
        subject = Subject.new(trial.given["input"], timezone.localdate(trial.created_at))
        return cls(Facts(rules, ReviewRequest(subject, WRITER_REVISES)), history, stop)
