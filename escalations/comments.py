"""What colleagues say to each other about a run."""

import re

from django.db.models import QuerySet

from escalations.models import Comment, Mention
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict
from reviewloop.core.models import PEOPLE, User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text
from reviewloop.runs.actions import locked
from reviewloop.runs.models import Run

MAX_CHARACTERS = 5_000
_MENTION = re.compile(r"(?<![\w.@+-])@([\w.@+-]*\w)")  # an email address in the text mentions nobody


def add(run: Run, text: str, *, actor: User) -> Comment:
    require_text("text", text, MAX_CHARACTERS)
    if not text.strip():
        raise BadInput("The comment is empty.")
    names = {name.casefold() for name in names_in(text)}
    with writing():
        if locked(run.pk).erased_at:
            raise Conflict("This run's texts have been erased.")
        comment = Comment.objects.create(run=run, by=actor, text=text.strip())
        for person in readers_of(run):
            if person.username.casefold() in names:
                comment.mentions.create(user=person, unread=person != actor, unsent=person != actor)
        audit.record("comment.added", actor=actor, run_id=run.pk)
    return comment


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(_MENTION.findall(text)))


def readers_of(run: Run) -> QuerySet[User]:
    """Only they can be mentioned."""
    return User.active_in(PEOPLE, run.rubric.team_id)


def on(run: Run, *, reader: User) -> list[Comment]:
    """Oldest first. The reader's mentions among them now count as read."""
    comments = Comment.visible_to(reader).filter(run=run).select_related("by").order_by("pk")
    listed = list(comments.prefetch_related("mentions__user"))
    unread = [
        mention.pk
        for comment in listed
        for mention in comment.mentions.all()
        if mention.unread and mention.user_id == reader.pk
    ]
    if unread:
        with writing():
            Mention.objects.filter(pk__in=unread).update(unread=False)
    return listed


def unread_mentions(user: User) -> list[Mention]:
    mentions = Mention.visible_to(user).filter(user=user, unread=True)
    return list(mentions.select_related("comment__by", "comment__run").order_by("pk")[:100])
