"""Where a person's texts are stored. Erasure and retention both work from this list.

A test fails when a model has a text or JSON field that is neither here nor declared free of personal data.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, Model, Q

from escalations.models import Comment, Decision, Disagreement, Label, SavedEdit, Verdicts
from reviewloop.conversations.models import ProviderId, Turn
from reviewloop.delivery.models import Attempt
from reviewloop.pipelines.models import IN_REVIEW, PipelineRun, StepRun, StepStatus
from reviewloop.runs.models import (
    Batch,
    File,
    FileContent,
    FilePage,
    Finding,
    Intake,
    Result,
    Round,
    Run,
    RunTexts,
    SearchEntry,
)
from reviewloop.studio.models import Answer, Case, Change, Logs, RubricDraft, Trial


@dataclass(frozen=True)
class Place:
    model: type[Model]
    via: str  # the way from its rows to their owner's id
    blanks: dict[str, Any] | None = None  # what its fields become. Without them, the rows go
    only: Q = field(default_factory=Q)


def _nulls(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names)


_FAILED_ATTEMPT: dict[str, Any] = {"blanks": {"outcome": "erased"}, "only": Q(succeeded=False)}

PLACES: dict[type[Model], list[Place]] = {
    Run: [
        Place(
            Run,
            "pk",
            {"stop_detail": "", "waiting_for": ""} | _nulls("reference", "conversation", "request_key"),
        ),
        Place(
            RunTexts,
            "run",
            {"own_input": {}, "metadata": {}}
            | _nulls("opening", "turn", "amended")
            | _nulls(
                "first_draft", "sent_back", "output", "streamed", "model_written", "feedback", "offered"
            ),
        ),
        Place(Round, "run", {"draft": ""}),
        Place(SearchEntry, "run"),
        Place(Result, "run", {"note": "", "evidence": None}),
        Place(
            Finding,
            "run",
            {"detail": "erased", "fix": ""}
            | _nulls("start", "end", "field", "replacement", "quote", "second_opinion"),
        ),
        Place(Decision, "run", {"reason": ""} | _nulls("text", "input_patch", "input_replaced")),
        Place(Label, "run", {"detail": ""}),
        Place(Comment, "run"),
        Place(Disagreement, "run", only=Q(settled_by=None)),
        Place(SavedEdit, "escalation__run"),
        Place(Verdicts, "run"),
        Place(Change, "run"),
        Place(Trial, "learned_from"),
        Place(Attempt, "delivery__run", **_FAILED_ATTEMPT),
    ],
    PipelineRun: [
        Place(
            PipelineRun, "pk", {"reference": None, "input": {}, "output": None, "metadata": {}, "error": ""}
        ),
        Place(StepRun, "pipeline_run", {"output": None, "error": "", "tool_results": [], "progress": {}}),
        # Or a review that outlives its failed pipeline run would bring its text back.
        Place(StepRun, "pipeline_run", {"status": StepStatus.CANCELLED}, only=Q(status__in=IN_REVIEW)),
        Place(Attempt, "delivery__event__pipeline_run_id", **_FAILED_ATTEMPT),
    ],
    ProviderId: [
        Place(
            ProviderId,
            "pk",
            {"is_erased": True} | _nulls("reference", "conversation", "opening", "turn", "stand_in"),
        )
    ],
    Turn: [Place(Turn, "pk")],  # once no run, no id and no later turn needs it
    Batch: [Place(Batch, "pk", {"name": ""}), Place(Intake, "batch")],
    Case: [Place(Answer, "case"), Place(Case, "pk")],
    File: [Place(FilePage, "file"), Place(FileContent, "file"), Place(File, "pk")],
    # With a new revision, an editor that is still open cannot save its copy back.
    RubricDraft: [
        Place(
            RubricDraft,
            "pk",
            {"sample_input": "", "sample_draft": "", "window": "", "revision": F("revision") + 1},
        )
    ],
    Trial: [Place(Logs, "trial"), Place(Trial, "pk")],
}

# The other fields, by why they hold no customer's text.
FREE_OF_PERSONAL_DATA = {
    "An admin's configuration": {
        "rubrics.Rubric": "slug name",
        "core.Team": "slug",
        "rubrics.RubricVersion": "note waiver source",
        "pipelines.Pipeline": "slug name",
        "pipelines.PipelineVersion": "note source",
        "studio.RubricDraft": "slug source copied",
        "core.ModelPrice": "model",
        "delivery.Webhook": "url secret old_secret events",
        "runs.Round": "angle",
        "escalations.Decision": "listed_reason",
    },
    "The team's own accounts": {
        "core.User": "password username first_name last_name email identity",
        "core.Token": "digest hint name rubrics teams",
    },
    "Ids, codes, counts and digests": {
        "core.AuditEvent": "action subject rubric",
        "core.Event": "type state",
        "core.SentForm": "key content led_to",
        "core.Mark": "name",
        "core.WorkerSeen": "name",
        "runs.IdempotencyKey": "key body_digest",
        "runs.Run": "stop_reason stuck_at stalled_by trace reviser tool",
        "runs.GatewayNote": "name",
        "runs.TotalShare": "criterion key",
        "conversations.ProviderId": "digest",
        "pipelines.PipelineRun": "trace",
        "runs.Round": "stage by",
        "runs.Result": "criterion severity outcome",
        "runs.Finding": "criterion severity",
        "runs.ModelCall": "role model",
        "escalations.Decision": "status overridden unjudged overruled fields_changed verdicts",
        "escalations.Cause": "criteria stop_reason",
        "escalations.Escalation": "stop_reason",
        "escalations.Label": "criterion",
        "pipelines.StepRun": "path",
        "delivery.Delivery": "notice",
        "trends.Entry": "writer judge tool counts",
        "trends.Rollup": "writer judge tool counts",
        "trends.Alert": "criterion",
    },
    "Said of many items at once. The reason is dropped once it is in their decisions": {
        "escalations.Bulk": "reason refusal"
    },
    "Tags, which the docs ask to keep clean": {
        "runs.Tag": "name",
        "trends.Entry": "tags",
        "trends.Rollup": "tag",
        "trends.Watch": "detectors",
        "trends.Alert": "trait",
    },
}


def erase_texts(owner: type[Model], ids: Collection[int | str]) -> None:
    """Within a transaction."""
    for place in PLACES[owner]:
        rows = place.model._default_manager.filter(place.only, **{f"{place.via}__in": ids})
        if place.blanks is None:
            rows.delete()
        else:
            rows.update(**place.blanks)
