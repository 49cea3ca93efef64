"""Handing in work: one run, a file of them, or a draft to try."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from reviewloop.core.access import Request, allow
from reviewloop.core.forms import pretty
from reviewloop.core.models import PEOPLE
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.attachments import Attachment
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import REVIEW_ONLY, Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.reviews.review import check_draft
from reviewloop.rubrics.examples import examples
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions, files, intake
from reviewloop.runs.forms import SubmitForm, TryForm, UploadForm
from reviewloop.runs.models import Batch
from reviewloop.runs.uploaded_logs import Survey, rubrics_for, survey
from reviewloop.runtime.documents.reading import read_again
from reviewloop.runtime.files.items import MAX_FILE_BYTES, read_items
from reviewloop.runtime.files.row import Row

_PREVIEWED = 5


@allow(PEOPLE)
def submit_run(request: Request) -> HttpResponse:
    context = _samples(request, takes_files=True)
    form = SubmitForm(
        request.POST or None, request.FILES or None, user=request.user, initial=context["initial"]
    )
    if form.is_valid():
        try:
            rubric = form.cleaned_data["rubric"]
            actions.require_models(rubric)
            documents = form.cleaned_data["documents"]
            if not documents and form.has_initial_subject():
                documents = list(map(read_again, context["sample_files"]))
            stored = [files.store(document, actor=request.user).attachment for document in documents]
            [run] = actions.submit(rubric, [form.submission(form.item(stored))], actor=request.user)
            return redirect(run)
        except BadInput as error:
            form.add_error(None, str(error))
    return render(request, "runs/submit.html", {"form": form, **context}, status=422 if form.errors else 200)


@allow(PEOPLE)
def upload(request: Request) -> HttpResponse:
    """Choosing a file previews it. Submitting sends it again, so nothing is stored in between."""
    form = UploadForm(request.POST or None, request.FILES or None, user=request.user)
    context: dict[str, Any] = {"form": form, "has_rubrics": Rubric.visible_to(request.user).exists()}
    if form.is_valid():
        rubric, file = form.cleaned_data["rubric"], form.cleaned_data["file"]
        try:
            content = file.read(MAX_FILE_BYTES + 1)
            try:
                rows = read_items(file.name, content, rubric=rubric.version.rules)
            except BadInput:
                if not (logs := _logs_in(file.name, content, rubric)):
                    raise
                submit = _for_logs(request, form, logs)
                context["logs"] = logs
            else:
                submit = _for_items(request, form, rows)
                context |= {
                    "rows": rows[:_PREVIEWED],
                    "count": len(rows),
                    "errors": _errors_on(rubric, rows[0].item),
                }
            if "submit" in request.POST:
                return redirect(submit())
        except BadInput as error:
            form.add_error(None, str(error))
    return render(request, "runs/upload.html#preview" if request.htmx else "runs/upload.html", context)


def _logs_in(name: str, content: bytes, rubric: Rubric) -> Survey | None:
    """A file that holds no items may be logs, which only a gateway rubric can review."""
    if rubric.version.rules.gateway is None or len(content) > MAX_FILE_BYTES:
        return None
    logs = survey(name, content, rubric.version.rules)
    return logs if logs.runs else None


def _for_logs(request: Request, form: UploadForm, logs: Survey) -> Callable[[], Batch]:
    """What submits them, once nothing stands in the way."""
    rubric, name = form.cleaned_data["rubric"], form.cleaned_data["file"].name
    for one in rubrics_for(rubric, request.user):
        actions.require_models(one, REVIEW_ONLY)
    common = form.submission(Item({}))

    def submit() -> Batch:
        if logs.faults:
            messages.warning(
                request, f"{len(logs.faults):,} line(s) were left out, the first being {logs.faults[0]}"
            )
        return intake.submit_logs(
            rubric, logs, name, actor=request.user, priority=common.priority, tags=common.tags
        )

    return submit


def _for_items(request: Request, form: UploadForm, rows: list[Row]) -> Callable[[], Batch]:
    rubric, name = form.cleaned_data["rubric"], form.cleaned_data["file"].name
    submissions = [form.submission(row.item, row.place) for row in rows]
    actions.require_runnable(rubric, submissions)
    actions.require_models(rubric)
    return lambda: intake.submit_batch(rubric, submissions, name, actor=request.user)


@allow(PEOPLE)
def try_draft(request: Request) -> HttpResponse:
    context = _samples(request, takes_files=False)
    form = TryForm(request.POST or None, user=request.user, initial=context["initial"])
    if form.is_valid() and (draft := form.cleaned_data["draft"]):
        rules = form.cleaned_data["rubric"].version.rules
        subject = Subject.new(form.cleaned_data["input"] or {}, timezone.localdate())
        review = check_draft(Facts.to_check(rules, subject), draft)
        context |= {"draft": draft, "rules": rules, "review": review}
    return render(
        request, "runs/try.html#result" if request.htmx else "runs/try.html", {"form": form, **context}
    )


def _errors_on(rubric: Rubric, item: Item) -> list[str]:
    """A misnamed column shows as a check that cannot be made."""
    review = check_draft(
        Facts.to_check(rubric.version.rules, item.subject(timezone.localdate())), item.draft or "Any text"
    )
    return list(dict.fromkeys(result.note for result in review.having(Outcome.ERRORED)))


def _samples(request: Request, *, takes_files: bool) -> dict[str, Any]:
    """The sample items of the example rubrics that are installed, and the one that the address asks for."""
    slugs = list(Rubric.visible_to(request.user).values_list("slug", flat=True))
    offered = [example for slug, example in examples().items() if slug in slugs]
    initial, attached = {"rubric": request.GET.get("rubric")}, list[Attachment]()
    for example in offered:
        for item in example.items:
            if item.reference == request.GET.get("sample"):
                input, attached = item.input if takes_files else item.input_with_files, list(item.files)
                initial = {"rubric": example.slug, "input": pretty(input), "draft": item.draft}
                initial["reference"] = item.reference
    return {"examples": offered, "initial": initial, "sample_files": attached, "has_rubrics": bool(slugs)}
