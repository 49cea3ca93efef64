"""What the logs and the policy suggest, for an admin to tick."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from reviewloop.core.access import Request, allow
from reviewloop.core.errors import OutOfDate
from reviewloop.core.forms import TextArea, cleaned
from reviewloop.core.models import ADMINS
from reviewloop.core.prices import current_prices
from reviewloop.core.sending import confirm
from reviewloop.engine.errors import BadInput
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.runs.tags import about
from reviewloop.runtime.files.limits import MAX_FILE_BYTES
from reviewloop.runtime.files.text import decode
from reviewloop.runtime.suggesting import proposing, rubric_files
from reviewloop.runtime.suggesting.policy import Policy
from reviewloop.runtime.suggesting.suggestions import Report
from reviewloop.studio import suggesting, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Trial
from reviewloop.studio.suggesting import FOUND, GIVEN, Found, Given


class LogsForm(forms.Form):
    logs = forms.FileField(
        help_text="Up to 20 MB of JSON Lines: conversations, or an export of Langfuse, LangSmith or LiteLLM."
    )
    policy = forms.FileField(
        required=False,
        label="Policy, if you have one",
        help_text="A text or markdown file. You see the price first.",
    )
    locale = forms.CharField(
        max_length=40, initial="en-US", help_text="How the replies write numbers and dates."
    )

    def read(self) -> tuple[Given, bytes]:
        """Raises BadInput."""
        given = cleaned(self)
        logs, policy = given["logs"], given["policy"]
        content = logs.read(MAX_FILE_BYTES + 1)
        suggesting.require_logs(logs.name, content, given["locale"])
        text = Policy(decode(policy.name, policy.read(MAX_FILE_BYTES))).text if policy else ""
        return Given(given["locale"], logs.name, policy=text), content


class PolicyForm(forms.Form):
    policy = TextArea(widget=forms.Textarea({"rows": 6}), label="Your written policy")


class ModelsForm(forms.Form):
    models = forms.CharField(
        required=False,
        max_length=2000,
        initial=", ".join(rubric_files.ANY_MODEL),
        label="Models that the application may call",
    )


@dataclass(frozen=True)
class _Shown:
    """The admin's latest suggestions, as the page has them."""

    trial: Trial
    found: Found
    report: Report

    @classmethod
    def in_form(cls, request: Request, slug: str) -> "_Shown":
        trial = trials.latest(slug, Trial.Kind.SUGGEST, by=request.user)
        found = FOUND.validate_python(trial.result if trial else {})
        if not (trial and found.report and request.POST.get("seen") == _state_of(trial)):
            raise OutOfDate("These suggestions have changed since you opened the page. Load it again.")
        return cls(trial, found, found.report)


@allow(ADMINS)
def suggestions(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    if request.method == "POST":
        return _keep(request, editor_state)
    trial = trials.latest(slug, Trial.Kind.SUGGEST, by=request.user)
    context: dict[str, Any] = {
        "editor_state": editor_state,
        "trial": trial,
        "logs_form": LogsForm(
            initial={"locale": trial.given["locale"] if trial else _locale_of(editor_state)}
        ),
        "conversations": len(suggesting.latest_of_each_conversation(slug, request.user)),
    }
    if trial and not trial.under_way:
        context |= _results(trial, editor_state)
    return render(request, "studio/suggestions.html", context)


@allow(ADMINS)
@require_POST
def start(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    given, content = Given(_locale_of(editor_state)), None
    if "runs" not in request.POST:
        given, content = LogsForm(request.POST, request.FILES).read()
    earlier = trials.latest(slug, Trial.Kind.SUGGEST, by=request.user)
    if earlier and earlier.calls:
        confirm(
            request, "Replace them", "Replace your suggestions?", "The model's rules for the policy go too."
        )
    gateway = read_document(editor_state.source).data.get("gateway") if editor_state.rules else None
    policy = given.policy or (earlier.given["policy"] if earlier else "")
    suggesting.start(slug, Given(given.locale, given.file, gateway, policy), content, actor=request.user)
    return redirect("suggestions", slug)


@allow(ADMINS)
@require_POST
def policy(request: Request, slug: str) -> HttpResponse:
    EditorState.of(slug, request.user)
    shown = _Shown.in_form(request, slug)
    written = Policy(cleaned(PolicyForm(request.POST))["policy"])
    if why := proposing.why_no_model():
        raise BadInput(why)
    done = shown.trial.done if suggesting.goes_on_with(written.text, shown.trial) else 0
    price = proposing.price_of(written, shown.report, current_prices(), done=done)
    confirm(
        request,
        "Ask the model",
        f"Have a model write rules for {sum(map(len, written.sections[done:])):,} sentences?",
        f"That takes up to {price.calls:,} model calls, {about(price)}.",
        "A rule for the judge is tried on a few logged turns, which go to the judge's model.",
    )
    suggesting.ask_for_rules(shown.trial, written.text, len(written.sections), actor=request.user)
    return redirect("suggestions", slug)


def _results(trial: Trial, editor_state: EditorState) -> dict[str, Any]:
    given, found = GIVEN.validate_python(trial.given), FOUND.validate_python(trial.result)
    if not found.report:
        return {}
    suggestions = suggesting.less_what_it_has(editor_state, found.suggestions)
    offered = [one for one in suggestions if not one.left_out]
    # What can do harm comes first.
    targets = sorted(found.report.targets, key=lambda target: bool(target.tool) and not target.changes)
    quotes = (one.quote for one in found.suggestions if not one.left_out)
    has_gateway = bool(editor_state.rules and editor_state.rules.gateway)
    return {
        "given": given,
        "report": found.report,
        "seen": _state_of(trial),
        "offered": len(offered),
        "targets": [(target, [one for one in offered if one.tool == target.tool]) for target in targets],
        "left_out": [one for one in suggestions if one.left_out],
        "policy_form": PolicyForm(initial={"policy": given.policy}, auto_id="written_%s"),
        "uncovered": Policy(given.policy).not_among(quotes) if trial.total else None,
        "no_model": proposing.why_no_model(),
        "models_form": None if has_gateway else ModelsForm(),
    }


def _keep(request: Request, editor_state: EditorState) -> HttpResponse:
    shown = _Shown.in_form(request, editor_state.slug)
    ticked = request.POST.getlist("keep")
    chosen = [one for one in shown.found.suggestions if one.key in ticked]
    if not (kept := rubric_files.kept(chosen, request.POST.getlist("changes"))):
        raise BadInput("Tick at least one suggestion.")
    models = cleaned(ModelsForm(request.POST))["models"].replace(",", " ").split()
    if "models" in request.POST and not models:
        raise BadInput("Name the models that the application may call, such as claude-*.")
    drafted = suggesting.keep(editor_state, shown.report, kept, models, actor=request.user)
    if drafted:
        messages.success(
            request, f"They are in your draft of {', '.join(drafted)}. Publish each to use them."
        )
        return redirect("publish", drafted[-1])
    if editor_state.current:
        messages.info(request, "The rubrics have all of these already.")
    else:
        messages.success(request, "The rubric is published. It observes, and holds nothing back.")
    return redirect("connect", editor_state.slug)


def _state_of(trial: Trial) -> str:
    return f"{trial.pk}.{trial.fence}"


def _locale_of(editor_state: EditorState) -> str:
    return editor_state.rules.locale if editor_state.rules else "en-US"
