"""A run's state in plain words."""

from reviewloop.engine.data.fields import path_of
from reviewloop.engine.loop.history import StopReason
from reviewloop.runs.display.plain import plain_error
from reviewloop.runs.models import Run, Status

STOP_LABELS = {
    StopReason.CANCELLED: "Cancelled",
    StopReason.INTERNAL_ERROR: "Internal error",
    StopReason.REFUSED: "Writer refused",
    StopReason.MODEL_ERROR: "Model error",
    StopReason.CHECK_ERROR: "Check error",
    StopReason.JUDGE_ERROR: "Judge error",
    StopReason.PASSED: "Passed",
    StopReason.NEEDS_HUMAN: "Needs a person",
    StopReason.AGENT_TOLD: "Agent was told",
    StopReason.NO_PROGRESS: "No progress",
    StopReason.MAX_ROUNDS: "Out of rounds",
    StopReason.BUDGET: "Out of budget",
    StopReason.TIMEOUT: "Out of time",
}
_WHY = {
    StopReason.CANCELLED: "Someone cancelled this run.",
    StopReason.INTERNAL_ERROR: "Workers died three times on this run, so it was not tried again.",
    StopReason.REFUSED: "The writer refused to write this.",
    StopReason.MODEL_ERROR: "The writer's model could not be used.",
    StopReason.CHECK_ERROR: "A check could not be made, so this draft is unchecked.",
    StopReason.JUDGE_ERROR: "The judge gave no verdict, so this draft is unjudged.",
    StopReason.PASSED: "Every blocking criterion passed.",
    StopReason.NEEDS_HUMAN: "It failed a criterion that always goes to a person.",
    StopReason.AGENT_TOLD: "This call was refused. The agent was told why, and went on.",
    StopReason.NO_PROGRESS: "The writer's revisions stopped getting better.",
    StopReason.MAX_ROUNDS: "The writer used all its rounds and findings remain.",
    StopReason.BUDGET: "The run reached its cost limit before a draft passed.",
    StopReason.TIMEOUT: "The run's time ran out before a draft passed.",
}


def why_it_stopped(run: Run) -> str:
    if run.stop_reason == StopReason.PASSED and run.stop_detail:
        return "It passed, but is held for a person."
    if run.stop_reason == StopReason.CANCELLED and run.stop_detail:
        return "It was cancelled."
    if run.status == Status.OBSERVED and not run.best_round:
        return "This went to its reader unchanged, and was lost before it could be reviewed."
    if run.status == Status.OBSERVED:
        return "This went to its reader unchanged, and was reviewed afterwards."
    if run.stop_reason == StopReason.INTERNAL_ERROR and run.stop_detail:
        return "Its review was cut short."
    if run.stop_reason == StopReason.NO_PROGRESS and run.tool:
        return "This call was refused. The agent was told why, and did not settle it."
    if run.stop_reason == StopReason.MAX_ROUNDS and run.is_users_text:
        return "The user wrote this. It failed its review, so the model was not shown it."
    if run.stop_reason == StopReason.MAX_ROUNDS and run.tool:
        return "This call failed its review, and only a person can change it."
    if run.stop_reason == StopReason.MAX_ROUNDS and not run.through_gateway and not run.facts().has_writer:
        return "It failed its review, and this rubric has no writer to revise it."
    return _WHY[StopReason(run.stop_reason)] if run.stop_reason else ""


def plain_stop_detail(run: Run) -> str:
    detail, rules = run.stop_detail, run.version.rules
    name, _, error = detail.partition(": ")
    if run.stop_reason in (StopReason.CHECK_ERROR, StopReason.JUDGE_ERROR) and error:
        return f"{rules.label_of(name)}: {plain_error(error)}"
    if name == "hold_when":
        return f"Whether it needs a person could not be checked: {plain_error(error)}"
    if name == "two_approvals_when":
        return f"Whether it needs two approvals could not be checked: {plain_error(error)}"
    asked_by = {"a person": rules.review.hold_when, "two approvals": rules.review.two_approvals_when}
    for what, rule in asked_by.items():
        if rule and detail.startswith(f"`{rule.source}`"):
            read = (rules.data_shape.labels(path_of(path.removeprefix("data."))) for path in rule.paths)
            names = ", ".join(dict.fromkeys(read))
            return f"The rubric asks for {what} here." + (names and f" Its rule looks at: {names}.")
    return "The rubric asks for a second look at changes." if detail.startswith("`four_eyes`") else detail
