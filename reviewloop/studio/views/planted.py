"""The errors planted in a rubric's good cases: what it caught, what it missed, and what would catch that."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewloop.core.access import Request, allow
from reviewloop.core.errors import Conflict
from reviewloop.core.forms import cleaned
from reviewloop.core.models import ADMINS
from reviewloop.engine.rubrics.rubric import ErrorKind
from reviewloop.engine.yaml_files.writing import one_line
from reviewloop.runtime.rubric_testing.calibration import KINDS, Probe, score
from reviewloop.runtime.rubric_testing.remedies import remedy_for
from reviewloop.studio import cases, drafts, outline, trials
from reviewloop.studio.editor_state import EditorState
from reviewloop.studio.models import Trial
from reviewloop.studio.proof import Examiner, Proof


class KindForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in KINDS])
    do = forms.ChoiceField(choices=[(name, name) for name in ("catch", "ignore", "count")])


@allow(ADMINS)
def planted(request: Request, slug: str) -> HttpResponse:
    editor_state = EditorState.of(slug, request.user)
    if request.method == "POST":
        _change(request, editor_state, **cleaned(KindForm(request.POST)))
        return redirect("planted", slug)
    context: dict[str, Any] = {
        "editor_state": editor_state,
        "trial": trials.latest(slug, Trial.Kind.PLANTED, by=request.user),
    }
    if editor_state.rules:
        proof = _proof(editor_state)
        rows = [_row(kind, proof) for kind in KINDS]
        context |= {"rules": editor_state.rules, "proof": proof, "rows": rows}
        context |= {
            name: sum(getattr(row["score"], name) for row in rows)
            for name in ("planted", "caught", "pending", "untested")
        }
        context["alarms"] = [one for one in proof.tested if one.probe and one.probe.false_alarm]
    return render(request, "studio/planted.html", context)


def _proof(editor_state: EditorState) -> Proof:
    return Examiner(editor_state.require_rules(), plants=True).prove(
        cases.to_test(editor_state.slug, Trial.Kind.PLANTED)
    )


def _probes(proof: Proof) -> list[Probe]:
    """Where no judge can be asked, the admin still gets to see what code lets through."""
    return proof.probes if proof.to_ask else [probe.settled() for probe in proof.probes]


def _row(kind: ErrorKind, proof: Proof) -> dict[str, Any]:
    probes = _probes(proof)
    copies = (
        (one.case, copy) for one, probe in zip(proof.tested, probes, strict=True) for copy in probe.copies
    )
    remedy = remedy_for(kind, probes)
    return {
        "kind": kind,
        "relevant": kind not in proof.rules.calibration.not_relevant,
        "score": score(kind, probes),
        "misses": [(case, copy) for case, copy in copies if copy.kind == kind and copy.missed],
        "remedy": remedy,
        "remedy_yaml": remedy and one_line(remedy.criterion),
    }


def _change(request: Request, editor_state: EditorState, kind: ErrorKind, do: str) -> None:
    if do == "catch":
        if not (remedy := remedy_for(kind, _probes(_proof(editor_state)))):
            raise Conflict("Nothing of that kind is missed any more.")
        drafts.amend(editor_state, lambda data: outline.add_criterion(data, remedy.criterion))
        messages.success(request, f"Your draft now has the criterion {remedy.criterion['id']}.")
        return
    ignored = {*editor_state.require_rules().calibration.not_relevant, kind} - (
        {kind} if do == "count" else set()
    )
    listed = [one for one in KINDS if one in ignored]
    drafts.amend(
        editor_state, lambda data: outline.put(data, ("calibration", "not_relevant"), listed or None)
    )
