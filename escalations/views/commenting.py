from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from escalations import comments
from escalations.queries import escalation_for
from escalations.views.queue import filter_query
from reviewloop.core.access import Request, allow
from reviewloop.core.forms import TextArea, cleaned
from reviewloop.core.models import PEOPLE
from reviewloop.runs.queries import run_for


class CommentForm(forms.Form):
    comment = TextArea()
    item = forms.IntegerField(required=False)  # if it was written at the desk


@allow(PEOPLE)
@require_POST
def add_comment(request: Request, uid: UUID) -> HttpResponse:
    run = run_for(request.user, uid)
    given = cleaned(CommentForm(request.POST))
    page = escalation_for(request.user, given["item"]) if given["item"] else run
    comment = comments.add(run, given["comment"], actor=request.user)
    told = {mention.user.username.casefold() for mention in comment.mentions.select_related("user")}
    if unknown := [f"@{name}" for name in comments.names_in(comment.text) if name.casefold() not in told]:
        messages.warning(
            request, f"Nobody in this team is called {' or '.join(unknown[:5])}, so they were not told."
        )
    return redirect(page.get_absolute_url() + filter_query(request))
