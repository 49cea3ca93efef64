"""Under `screen`, each user's text is reviewed before the provider gets it, once in its conversation."""

from collections.abc import Iterable

from reviewloop.engine.requests.item import storable
from reviewloop.engine.requests.request import USER_TEXT
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.request import GatewayRequest
from reviewloop.runs.models import RELEASED, Run, Status

REMOVED = "[This message was removed, because it did not pass a review.]"


async def screen(request: GatewayRequest, caller: Caller, *, waits: bool) -> Run | None:
    """Takes what is not released out of the request. Returns the newest text's run, if that is among them."""
    texts = await caller.reading(request, lambda: _users_texts(request))
    if not texts:
        return None
    caller.may_take_long = True
    run = await caller.in_thread(_review, request, caller, texts)
    if waits:
        [run] = await caller.wait_for_people(request, [run])
    _go_by(run, texts[max(texts)], request)
    await caller.reading(request, request.leave_out_screened)
    return None if run.status in RELEASED else run


def _users_texts(request: GatewayRequest) -> dict[int, str]:
    return {at: message.text for at, message in enumerate(request.as_sent) if message.is_users_text}


def _review(request: GatewayRequest, caller: Caller, texts: dict[int, str]) -> Run:
    """In order, so that a judge sees no earlier text that was refused. Returns the newest one's run."""
    known = _screened_before(request)
    newest = max(texts)
    for position, text in texts.items():
        run = known.get(storable(text))
        # What a person rejected may be in order when it is sent anew.
        if run is None or (position == newest and run.status == Status.REJECTED):
            request.screened_out.pop(text, None)
            piece = request.user_text(position)
            run = known[storable(text)] = caller.review(request, request.rubric_of(piece), piece, USER_TEXT)
        _go_by(run, text, request)
        if _was_released_too_late(run, known.values()):
            request.screened_out[text] = REMOVED
    return known[storable(texts[newest])]


def _go_by(run: Run, text: str, request: GatewayRequest) -> None:
    """The provider gets the text as it was released, or else a note."""
    released = run.texts.output if run.status in RELEASED else None
    request.screened_out.pop(text, None)
    if released != storable(text):
        request.screened_out[text] = released or REMOVED


def _was_released_too_late(run: Run, others: Iterable[Run]) -> bool:
    """A provider refuses its model's earlier thinking if a turn before that has changed."""
    later = (other for other in others if other.pk > run.pk and other.status in RELEASED)
    return run.status == Status.APPROVED and any(other.created_at < run.updated_at for other in later)


def _screened_before(request: GatewayRequest) -> dict[str | None, Run]:
    conversation = request.belonging.likely()
    if conversation is None:
        return {}
    runs = Run.visible_to(request.user).filter(
        conversation=conversation,
        rubric__slug=request.settings.screen,
        tool="",
        call_number__gt=0,
        releases=True,
    )
    standing = runs.exclude(status=Status.CANCELLED).select_related("texts").order_by("pk")
    return {run.texts.first_draft: run for run in standing}
