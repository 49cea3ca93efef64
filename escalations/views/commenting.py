from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from escalations import comments
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import TextArea, cleaned
from reviewloop.core.models import PEOPLE
from reviewloop.runs.queries import run_for


class CommentForm(forms.Form):
    comment = TextArea()
    back = forms.CharField(required=False)  # the page that it was written on


@allow(PEOPLE)
@require_POST
def add_comment(request: Request, uid: UUID) -> HttpResponse:
    run = run_for(request.user, uid)
    given = cleaned(CommentForm(request.POST))
    comment = comments.add(run, given["comment"], actor=request.user)
    told = {mention.user.username.casefold() for mention in comment.mentions.select_related("user")}
    if unknown := [f"@{name}" for name in comments.names_in(comment.text) if name.casefold() not in told]:
        messages.warning(
            request, f"Not told, since no person in this team has that name: {', '.join(unknown[:5])}"
        )
    is_ours = given["back"].startswith("/") and url_has_allowed_host_and_scheme(given["back"], None)
    return redirect(given["back"] if is_ours else run)
