"""Published versions, their differences, and publishing: of a draft, or of an old version to roll back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewloop.core.access import Request, allow
from reviewloop.core.errors import Conflict, OutOfDate
from reviewloop.core.models import ADMINS
from reviewloop.core.sharing import merge_as_chosen
from reviewloop.engine.errors import BadInput
from reviewloop.engine.yaml_files import merging
from reviewloop.engine.yaml_files.documents import read_document
from reviewloop.rubrics.actions import warnings_in_service
from reviewloop.studio import drafts, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.gate import MAX_NOTE, MAX_REASON, Gate, Stopped
from reviewloop.studio.models import Trial


class PublishForm(forms.Form):
    note = forms.CharField(required=False, max_length=MAX_NOTE, label="What changed")
    reason = forms.CharField(
        required=False,
        max_length=MAX_REASON,
        label="Reason to publish anyway",
        help_text="It goes into the audit log, and stays with the version.",
    )
    seen = forms.CharField(widget=forms.HiddenInput)


@allow(ADMINS)
def version_list(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    context: dict[str, Any] = {"editor_state": editor_state}
    if current := editor_state.current:
        newest, before = (
            ("draft", current.number) if editor_state.changed else (current.number, current.number - 1)
        )
        old, new = request.GET.get("from", str(max(before, 1))), request.GET.get("to", str(newest))
        context |= {"versions": current.rubric.versions.defer("source").select_related("author")}
        context |= {
            "old": old,
            "new": new,
            **_comparison(editor_state.at_version(old), editor_state.at_version(new)),
        }
    return render(request, "studio/versions.html", context)


@allow(ADMINS)
def catch_up(request: Request, slug: str) -> HttpResponse:
    """Merges what was published meanwhile into the draft. Its page is for choosing at a clash."""
    editor_state = EditorState.of(slug, request.user)
    if not (editor_state.outdated and editor_state.current):
        return redirect("publish", slug)
    merge = merge_as_chosen(request.POST, editor_state.current.number)
    source = drafts.caught_up(editor_state, merge)
    if request.method != "POST":
        return render(request, "studio/merge.html", {"editor_state": editor_state, "clashes": merge.clashes})
    if merge.clashes:
        return redirect("catch_up", slug)
    drafts.save(editor_state, source, editor_state.current.number, seen=editor_state.draft.revision)
    messages.success(request, f"Version {editor_state.current.number} is merged into your draft.")
    return redirect("publish", slug)


@allow(ADMINS)
def export(request: Request, slug: str) -> HttpResponse:
    source = EditorState.of(slug, request.user).at_version(request.GET.get("version")).source
    disposition = {"Content-Disposition": f'attachment; filename="{slug}.yaml"'}
    return HttpResponse(source, "application/yaml; charset=utf-8", headers=disposition)


@allow(ADMINS)
def publish(request: Request, slug: str) -> HttpResponse:
    mine = EditorState.of(slug, request.user)
    back_to = request.GET.get("version")
    editor_state = mine.at_version(back_to)
    initial = {"seen": editor_state.fingerprint, "note": back_to and f"Roll back to version {back_to}"}
    form = PublishForm(request.POST or None, initial=initial)
    gate = Gate(editor_state.source) if editor_state.publishable else None
    if form.is_bound and not gate:
        raise OutOfDate("This cannot be published as it was shown: the rubric or your draft has changed.")
    if form.is_valid() and gate:
        try:
            given = form.cleaned_data
            if given["seen"] != editor_state.fingerprint:
                form = PublishForm(initial=given | {"seen": editor_state.fingerprint})
                raise Conflict(
                    "Something changed since you opened this page. Look it over, and publish again."
                )
            version, _ = gate.publish(
                given["note"], given["reason"], based_on=editor_state.based_on, actor=request.user
            )
        except Stopped:
            form.add_error("reason", "The gate objects, so publishing takes a reason.")
        except BadInput as error:
            messages.error(request, str(error))
        else:
            messages.success(request, f"Published version {version.number}.")
            return redirect("versions", slug)
    context: dict[str, Any] = {
        "editor_state": mine,
        "candidate": editor_state,
        "back_to": back_to,
        "gate": gate,
        "form": form,
    }
    if gate:
        context |= {"proof": gate.proof, "warnings": warnings_in_service(gate.rules)}
        context["trial"] = trials.latest(slug, Trial.Kind.GATE, by=request.user)
    if editor_state.current and editor_state.changed:
        context |= _comparison(editor_state.at_version(str(editor_state.current.number)), editor_state)
    return render(request, "studio/publish.html", context)


def _comparison(old: EditorState, new: EditorState) -> dict[str, Any]:
    readable = old.rules and new.rules
    changes = (
        merging.changes(read_document(old.source).data, read_document(new.source).data) if readable else []
    )
    return {"before": old.source, "after": new.source, "changes": list(changes)}
